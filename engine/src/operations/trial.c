#include "operations/trial.h"

enum { BEAM_LINES_A_GAME = 2 };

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
  trial->branch = operation_branch(scenario);
  trial->start = position_of(&trial->solver->sweeper.formations, trial->sandbox.blank);
  return trial;
}

void trial_free(Trial *trial) {
  sandbox_release(&trial->sandbox);
  beam_free(trial->beam);
  lookahead_free(trial->lookahead);
  solver_free(trial->solver);
  free(trial);
}

const State *trial_begin(Trial *trial) {
  const Formations *all = &trial->solver->sweeper.formations;
  trial->work++;
  sandbox_follow(&trial->sandbox, all->scenario, trial->branch);
  sandbox_begin(&trial->sandbox, all, trial->start, trial->turn);
  return trial->sandbox.game.state;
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

// Leaves out each order whose bit is set in `forgotten`.
static Played play_turn(Trial *trial, Position position, int turn, TurnPlan plan,
                        unsigned forgotten) {
  const Formations *all = &trial->solver->sweeper.formations;
  Game *game = &trial->sandbox.game;
  sandbox_begin(&trial->sandbox, all, position, turn);
  sandbox_play_turn(&trial->sandbox, plan, forgotten);
  Position next = position_of(all, game->state);
  const Outcome *outcome = game->state->outcome;
  return (Played){0, next, (int8_t)plan.count, outcome || next.formation == NONE,
                  outcome && outcome->winner == PLANNING_SIDE};
}

static Played solver_turn(Trial *trial, Position position, int turn, Branch belief,
                          unsigned forgotten) {
  uint64_t key = mix(mix(position.formation, position.taken), (uint64_t)turn << 8 | forgotten);
  for (int i = 0; i < MAX_OUTLOOKS; i++) key = mix(key, belief.of[i]);
  Played *played = &trial->remembered[key % COUNT_OF(trial->remembered)];
  if (played->key != key) {
    TurnPlan plan = solver_plan(trial->solver, position, turn, belief);
    *played = play_turn(trial, position, turn, plan, forgotten);
    played->key = key;
  }
  return *played;
}

static Played habitual_turn(Trial *trial, Position position, int turn, Habits habits) {
  if (habits.depth != NONE) {
    TurnPlan plan = lookahead_plan(trial->lookahead, position, turn, trial->branch, habits.depth);
    return play_turn(trial, position, turn, plan, 0);
  }
  Branch belief = belief_of(trial, habits.misled, turn);
  Played played = solver_turn(trial, position, turn, belief, 0);
  unsigned forgotten = habits.forgets ? forgotten_orders(habits.seed, turn, played.orders) : 0;
  return forgotten ? solver_turn(trial, position, turn, belief, forgotten) : played;
}

static bool wins(Trial *trial, Habits habits) {
  const Scenario *scenario = trial->solver->sweeper.formations.scenario;
  sandbox_follow(&trial->sandbox, scenario, trial->branch);
  trial->work++;
  trial->lookahead->looks_again = 0;
  Played played = {.next = trial->start};
  for (int turn = trial->turn; !played.over; turn++) {
    // The umpire ends a game that is not sure, but a horizon is found as if the weather were known.
    Branch known = habits.depth <= NEAREST_FIRST ? belief_of(trial, NONE, turn - 1) : trial->branch;
    if (habits.misled == NONE && !solver_wins(trial->solver, played.next, turn, known))
      return false;
    if (turn >= trial->lookahead->looks_again && turn + habits.depth >= scenario->turns)
      return true; // it sees to the end
    played = habitual_turn(trial, played.next, turn, habits);
  }
  return played.won;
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

bool trial_beam_wins(Trial *trial, int width) {
  for (int lines = min_int(1, width), last = 0; lines > last;
       last = lines, lines = min_int(width, 4 * lines)) {
    if (!trial->beam) trial->beam = beam_new(trial->lookahead);
    trial->work += lines / BEAM_LINES_A_GAME;
    if (beam_wins(trial->beam, trial->start, trial->turn, trial->branch, lines)) return true;
  }
  return false;
}

int trial_horizon(Trial *trial, int most) {
  int depth = 1;
  while (depth <= most && !trial_lookahead_wins(trial, depth)) depth = lookahead_deeper(depth);
  return depth;
}
