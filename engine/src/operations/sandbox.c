#include "operations/sandbox.h"

#include "operations/players.h"

void sandbox_init(Sandbox *sandbox, const Scenario *scenario) {
  *sandbox = (Sandbox){.scenario = *scenario};
  sandbox->scenario.turn_weather = sandbox->weather;
  sandbox->scenario.turn_limit = scenario->turns;
  sandbox_follow(sandbox, scenario, operation_branch(scenario));
  sandbox->blank = state_new(&sandbox->scenario);
  sandbox->game.state = state_new(&sandbox->scenario);
  for (int side = 0; side < 2; side++) sandbox->views[side] = view_new(&sandbox->scenario, side);
}

void sandbox_release(Sandbox *sandbox) {
  for (int side = 0; side < 2; side++) view_free(sandbox->views[side]);
  state_free(sandbox->blank);
  state_free(sandbox->game.state);
}

void sandbox_follow(Sandbox *sandbox, const Scenario *scenario, Branch branch) {
  for (int turn = 0; turn < scenario->turns; turn++)
    sandbox->weather[turn] = operation_weather(scenario, branch, turn);
}

State *sandbox_start(Sandbox *sandbox) {
  state_copy(sandbox->game.state, sandbox->blank);
  game_start(&sandbox->game);
  return sandbox->game.state;
}

View *sandbox_view(Sandbox *sandbox, const State *state) {
  view_update(sandbox->views[state->side], state);
  return sandbox->views[state->side];
}

void sandbox_play(Sandbox *sandbox, Game *game, Order order) {
  for (game_play(game, &order); !game->state->outcome && game->state->side != PLANNING_SIDE;
       game_play(game, &order))
    order = timetable_order(sandbox_view(sandbox, game->state));
}

void sandbox_play_turn(Sandbox *sandbox, TurnPlan plan, unsigned forgotten) {
  Game *game = &sandbox->game;
  for (int i = 0; i < plan.count; i++)
    if (!(forgotten >> i & 1) &&
        plan_order_fits(sandbox_view(sandbox, game->state), &plan.orders[i]))
      sandbox_play(sandbox, game, plan.orders[i]);
  sandbox_play(sandbox, game, order_of(ORDER_END_TURN));
}

bool sandbox_player_wins(Sandbox *sandbox, Player *player, uint64_t seed) {
  const State *state = sandbox->game.state;
  player_reset(player, seed);
  while (!state->outcome)
    sandbox_play(sandbox, &sandbox->game, player_next(player, sandbox_view(sandbox, state)));
  return state->outcome->winner == PLANNING_SIDE;
}
