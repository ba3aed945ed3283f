#include "operations/postmortem.h"

#include "operations/planner.h"
#include "operations/players.h"
#include "operations/sandbox.h"
#include "view/options.h"

enum { STRAYS_ONE_IN = 5 };

typedef struct {
  Sandbox sandbox;
  Planner *planner;
} Inquest;

static Branch told_by(const State *state) {
  return operation_told(state->scenario->operation, operation_branch(state->scenario), state->turn);
}

static bool is_winning(Inquest *inquest, const State *state, Branch known) {
  if (state->outcome) return state->outcome->winner == PLANNING_SIDE;
  return planner_wins(inquest->planner, state, known);
}

static bool can_still_win(Inquest *inquest, const State *state, int depth);

static bool some_order_wins(Inquest *inquest, const State *state, int depth) {
  Options options = {0};
  view_all_options(sandbox_view(&inquest->sandbox, state), &options);
  Game game = {.state = state_new(state->scenario)};
  bool wins = false;
  for (int i = options.count; i-- > 0 && !wins;) {
    Order order = options.items[i].order;
    state_copy(game.state, state);
    sandbox_play(&inquest->sandbox, &game, order);
    wins = order.kind == ORDER_END_TURN
               ? is_winning(inquest, game.state, told_by(state))
               : depth < MAX_TURN_ORDERS && can_still_win(inquest, game.state, depth + 1);
  }
  state_free(game.state);
  options_release(&options);
  return wins;
}

// For any moment of the planning side's turn.
static bool can_still_win(Inquest *inquest, const State *state, int depth) {
  return state->outcome || state->scenario->operation->is_offensive
             ? is_winning(inquest, state, told_by(state))
             : some_order_wins(inquest, state, depth);
}

// Plays the solver's turn, and adds it to `line`.
static int play_winning_turn(Inquest *inquest, Game *game, Order *line) {
  const State *state = game->state;
  TurnPlan plan = planner_turn(inquest->planner, state, told_by(state));
  int count = 0;
  for (int i = 0; i <= plan.count && !state->outcome; i++) {
    line[count] = i < plan.count ? plan.orders[i] : order_of(ORDER_END_TURN);
    if (plan_order_fits(sandbox_view(&inquest->sandbox, state), &line[count]))
      sandbox_play(&inquest->sandbox, game, line[count++]);
  }
  return count;
}

// Finds the turn in which the win was lost, or else turn `last`, and leaves `before` at its start.
static bool find_turn(Postmortem *found, Inquest *inquest, State *before, const Order *orders,
                      int count, int last) {
  Game *game = &inquest->sandbox.game;
  const State *state = sandbox_start(&inquest->sandbox);
  for (int next = 0;
       next < count && !state->outcome && is_winning(inquest, state, told_by(state));) {
    state_copy(before, state);
    found->turn = before->turn;
    found->begin = next;
    while (next < count && !state->outcome && state->turn == before->turn) {
      if (state->side == PLANNING_SIDE) found->end = next;
      game_play(game, &orders[next++]);
    }
    if ((state->outcome || state->turn > before->turn) &&
        (before->turn == last || !is_winning(inquest, state, told_by(before))))
      return true;
  }
  return false;
}

static bool find_line(Postmortem *found, Inquest *inquest, const State *before) {
  Game *game = &inquest->sandbox.game;
  state_copy(game->state, before);
  for (found->line_count = 0; !game->state->outcome;)
    found->line_count += play_winning_turn(inquest, game, found->line + found->line_count);
  return game->state->outcome->winner == PLANNING_SIDE;
}

bool postmortem_of(Postmortem *found, const Scenario *scenario, const Order *orders, int count) {
  Inquest inquest = {.planner = planner_new(scenario)};
  sandbox_init(&inquest.sandbox, scenario);
  State *before = state_new(&inquest.sandbox.scenario);
  bool lost = find_turn(found, &inquest, before, orders, count, NONE);
  // Where columns were in each other's way, the last turn that the solver wins from is earlier.
  while (lost && !find_line(found, &inquest, before))
    lost = found->turn > 0 && find_turn(found, &inquest, before, orders, count, found->turn - 1);
  if (lost) {
    Game game = {.state = before};
    for (found->fatal = found->begin; found->fatal < found->end; found->fatal++) {
      game_play(&game, &orders[found->fatal]);
      if (!can_still_win(&inquest, before, 0)) break;
    }
  }
  state_free(before);
  sandbox_release(&inquest.sandbox);
  planner_free(inquest.planner);
  return lost;
}

Audit postmortem_audit(const Scenario *scenario, uint64_t seed) {
  Audit audit = {0, 0};
  Inquest inquest = {.planner = planner_new(scenario)};
  Sandbox *sandbox = &inquest.sandbox;
  sandbox_init(sandbox, scenario);
  Player *stray = player_new("random", &sandbox->scenario, PLANNING_SIDE, seed);
  for (const State *state = sandbox_start(sandbox); !state->outcome;) {
    bool winning = is_winning(&inquest, state, told_by(state));
    audit.positions++;
    audit.misjudged += winning != some_order_wins(&inquest, state, 0);
    if (!winning) break;
    int turn = state->turn;
    // An offensive seldom survives straying, so it first gets some way.
    bool strays = mix(seed, turn) % STRAYS_ONE_IN == 0 && turn >= (int)(seed % scenario->turns) / 2;
    if (!strays) play_winning_turn(&inquest, &sandbox->game, (Order[MAX_TURN_ORDERS + 1]){0});
    while (!state->outcome && state->turn == turn)
      sandbox_play(sandbox, &sandbox->game, player_next(stray, sandbox_view(sandbox, state)));
  }
  player_free(stray);
  sandbox_release(sandbox);
  planner_free(inquest.planner);
  return audit;
}
