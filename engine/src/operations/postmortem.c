#include "operations/postmortem.h"

#include "view/options.h"

enum { AUDITED_GAMES = 4, STRAYS_ONE_IN = 5 };

static Branch told_by(const Trial *trial, const State *state) {
  return operation_told(state->scenario->operation, trial->branch, state->turn);
}

// For a game that is over, or at the start of a turn. What cannot be numbered is not called lost.
static bool is_winning(Trial *trial, const State *state, Branch known) {
  if (state->outcome) return state->outcome->winner == PLANNING_SIDE;
  Position position = position_of(&trial->solver->sweeper.formations, state);
  return position.formation == NONE || solver_wins(trial->solver, position, state->turn, known);
}

// For any moment of the planning side's turn.
static bool can_still_win(Trial *trial, const State *state, int depth) {
  Branch known = told_by(trial, state);
  if (state->outcome) return is_winning(trial, state, known);
  Options options = {0};
  view_all_options(trial_view(trial, state), &options);
  Game game = {.state = state_new(state->scenario)};
  bool wins = false;
  for (int i = options.count; i-- > 0 && !wins;) {
    Order order = options.items[i].order;
    state_copy(game.state, state);
    trial_play(trial, &game, order);
    wins = order.kind == ORDER_END_TURN
               ? is_winning(trial, game.state, known)
               : depth < MAX_TURN_ORDERS && can_still_win(trial, game.state, depth + 1);
  }
  state_free(game.state);
  options_release(&options);
  return wins;
}

// Plays the solver's turn, and adds it to `line`.
static int play_winning_turn(Trial *trial, Game *game, Order *line) {
  const State *state = game->state;
  Position position = position_of(&trial->solver->sweeper.formations, state);
  TurnPlan plan = solver_plan(trial->solver, position, state->turn, told_by(trial, state));
  int count = 0;
  for (int i = 0; i <= plan.count && !state->outcome; i++) {
    line[count] = i < plan.count ? plan.orders[i] : order_of(ORDER_END_TURN);
    if (plan_order_fits(trial_view(trial, state), &line[count]))
      trial_play(trial, game, line[count++]);
  }
  return count;
}

// Leaves `before` at the start of the turn in which the win was lost.
static bool find_turn(Postmortem *found, Trial *trial, State *before, const Order *orders,
                      int count) {
  Game game = {.state = state_new(before->scenario)};
  game_start(&game);
  bool lost = false;
  for (int next = 0;
       next < count && !lost && is_winning(trial, game.state, told_by(trial, game.state));) {
    state_copy(before, game.state);
    found->turn = before->turn;
    found->begin = next;
    while (next < count && !game.state->outcome && game.state->turn == before->turn) {
      if (game.state->side == PLANNING_SIDE) found->end = next;
      game_play(&game, &orders[next++]);
    }
    lost = (game.state->outcome || game.state->turn > before->turn) &&
           !is_winning(trial, game.state, told_by(trial, before));
  }
  state_free(game.state);
  return lost;
}

bool postmortem_of(Postmortem *found, const Scenario *scenario, const Order *orders, int count) {
  Trial *trial = trial_new(scenario);
  sandbox_follow(&trial->sandbox, scenario, trial->branch);
  State *before = trial->sandbox.game.state;
  bool lost = find_turn(found, trial, before, orders, count);
  if (lost) {
    Game game = {.state = state_new(before->scenario)};
    state_copy(game.state, before);
    for (found->fatal = found->begin; found->fatal < found->end; found->fatal++) {
      game_play(&game, &orders[found->fatal]);
      if (!can_still_win(trial, game.state, 0)) break;
    }
    state_copy(game.state, before);
    for (found->line_count = 0; !game.state->outcome;)
      found->line_count += play_winning_turn(trial, &game, found->line + found->line_count);
    state_free(game.state);
  }
  trial_free(trial);
  return lost;
}

Audit postmortem_audit(Trial *trial, uint64_t seed) {
  Audit audit = {0, 0};
  Game *game = &trial->sandbox.game;
  Player *stray = player_new("random", &trial->sandbox.scenario, PLANNING_SIDE, 0);
  for (int i = 0; i < AUDITED_GAMES; i++) {
    player_reset(stray, mix(seed, i));
    for (const State *state = trial_begin(trial); !state->outcome;) {
      bool winning = is_winning(trial, state, told_by(trial, state));
      audit.positions++;
      audit.misjudged += winning != can_still_win(trial, state, 0);
      if (!winning) break;
      int turn = state->turn;
      if (mix(mix(seed, i), turn) % STRAYS_ONE_IN != 0)
        play_winning_turn(trial, game, (Order[MAX_TURN_ORDERS + 1]){0});
      while (!state->outcome && state->turn == turn)
        trial_play(trial, game, player_next(stray, trial_view(trial, state)));
    }
  }
  player_free(stray);
  return audit;
}
