#include "operations/trial.h"

#include "operations/players.h"

enum { FORGETS_ONE_IN = 20 };

typedef struct {
  int depth;  // NONE for the solver
  int misled; // an outlook, or NONE
  bool forgets;
  uint64_t seed;
} Habits;

Trial *trial_new(const Scenario *scenario) {
  Trial *trial = allocate(1, sizeof *trial);
  trial->solver = solver_new(scenario);
  trial->lookahead = lookahead_new(&trial->solver->sweeper);
  sandbox_init(&trial->sandbox, scenario);
  for (int side = 0; side < 2; side++)
    trial->views[side] = view_new(&trial->sandbox.scenario, side);
  trial->branch = operation_branch(scenario);
  trial->start = position_of(&trial->solver->sweeper.formations, trial->sandbox.blank);
  return trial;
}

void trial_free(Trial *trial) {
  for (int side = 0; side < 2; side++) view_free(trial->views[side]);
  sandbox_release(&trial->sandbox);
  lookahead_free(trial->lookahead);
  solver_free(trial->solver);
  free(trial);
}

const State *trial_begin(Trial *trial) {
  const Formations *all = &trial->solver->sweeper.formations;
  trial->games++;
  sandbox_follow(&trial->sandbox, all->scenario, trial->branch);
  sandbox_begin(&trial->sandbox, all, trial->start, trial->turn);
  return trial->sandbox.game.state;
}

View *trial_view(Trial *trial, const State *state) {
  view_update(trial->views[state->side], state);
  return trial->views[state->side];
}

void trial_play(Trial *trial, Game *game, Order order) {
  for (game_play(game, &order); !game->state->outcome && game->state->side != PLANNING_SIDE;
       game_play(game, &order))
    order = timetable_order(trial_view(trial, game->state));
}

bool trial_player_wins(Trial *trial, Player *player, uint64_t seed) {
  const State *state = trial_begin(trial);
  player_reset(player, seed);
  while (!state->outcome)
    trial_play(trial, &trial->sandbox.game, player_next(player, trial_view(trial, state)));
  return state->outcome->winner == PLANNING_SIDE;
}

// What a solver believes on a turn. The weather of the next turn is always shown.
static Branch belief_of(const Trial *trial, int misled, int turn) {
  const Operation *operation = trial->sandbox.scenario.operation;
  Branch belief = operation_told(operation, trial->branch, turn);
  if (misled == NONE || belief.of[misled] == NONE) return belief;
  const Outlook *outlook = &operation->outlooks[misled];
  for (int i = 0; i < outlook->length && outlook->from + i <= turn + 1; i++)
    if (outlook->weathers[0][i] != outlook->weathers[1][i]) return belief;
  belief.of[misled] ^= 1;
  return belief;
}

static bool wins(Trial *trial, Habits habits) {
  const Formations *all = &trial->solver->sweeper.formations;
  const State *state = trial_begin(trial);
  trial->lookahead->looks_again = 0;
  trial->easy_turns = 0;
  while (!state->outcome) {
    int turn = state->turn;
    Position position = position_of(all, state);
    // A solver has failed once it cannot be sure of winning. A look-ahead knows the weather.
    Branch known = habits.depth == NONE ? belief_of(trial, NONE, turn) : trial->branch;
    if (habits.misled == NONE && !solver_wins(trial->solver, position, turn, known)) return false;
    if (turn >= trial->lookahead->looks_again && turn + habits.depth >= all->scenario->turns)
      return true; // it sees to the end
    trial->easy_turns += solver_wins(trial->solver, position, turn + MOST_SPARE_TURNS + 1, known);
    TurnPlan plan =
        habits.depth == NONE
            ? solver_plan(trial->solver, position, turn, belief_of(trial, habits.misled, turn))
            : lookahead_plan(trial->lookahead, position, turn, trial->branch, habits.depth);
    for (int i = 0; i < plan.count; i++) {
      bool forgotten = habits.forgets && mix(mix(habits.seed, turn), i) % FORGETS_ONE_IN == 0;
      if (!forgotten && plan_order_fits(trial_view(trial, state), &plan.orders[i]))
        trial_play(trial, &trial->sandbox.game, plan.orders[i]);
    }
    trial_play(trial, &trial->sandbox.game, order_of(ORDER_END_TURN));
  }
  return state->outcome->winner == PLANNING_SIDE;
}

bool trial_forgetful_wins(Trial *trial, uint64_t seed) {
  return wins(trial, (Habits){NONE, NONE, true, seed});
}

bool trial_misled_wins(Trial *trial, int outlook) {
  return wins(trial, (Habits){NONE, outlook, false, 0});
}

bool trial_lookahead_wins(Trial *trial, int depth) {
  return wins(trial, (Habits){depth, NONE, false, 0});
}

int trial_horizon(Trial *trial, int most) {
  int depth = 1;
  while (depth <= most && !trial_lookahead_wins(trial, depth))
    depth += depth < 8 ? 1 : depth < 12 ? 2 : 4;
  return depth;
}
