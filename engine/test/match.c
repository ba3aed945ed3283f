// A game for the tests to play, with short ways to name its hexes, units and orders.
#include "match/scenario_json.h"
#include "test.h"

Match match_new(json_t *json, const char *player, int seed) {
  ScenarioError error;
  Match match = {.scenario = scenario_from_json(json, &error)};
  json_decref(json);
  if (!match.scenario) test_fail(__FILE__, __LINE__, error.text);
  match.state = state_new(match.scenario);
  match.game = (Game){.state = match.state, .dice = {.seed = seed}};
  for (int side = 0; side < match.scenario->side_count; side++) {
    match.views[side] = view_new(match.scenario, side);
    match.players[side] = player_new(player, match.scenario, side, seed);
  }
  game_start(&match.game);
  return match;
}

void match_free(Match *match) {
  for (int side = 0; side < MAX_SIDES; side++) {
    view_free(match->views[side]);
    player_free(match->players[side]);
  }
  state_free(match->state);
  scenario_free(match->scenario);
}

View *match_view(const Match *match) {
  view_update(match->views[match->state->side], match->state);
  return match->views[match->state->side];
}

Order match_next_order(const Match *match) {
  return player_next(match->players[match->state->side], match_view(match));
}

void match_play(Match *match, Order order) {
  CHECK_INT(game_play(&match->game, &order), ACCEPTED);
}

void match_end_turn(Match *match) {
  match_play(match, order_of(ORDER_END_TURN));
}

Hex match_hex(const Match *match, int x, int y) {
  return hex_at(&match->scenario->map, x, y);
}

Unit *match_unit(const Match *match, int x, int y) {
  Unit *unit = state_unit_at(match->state, match_hex(match, x, y), LAYER_GROUND);
  return unit ? unit : state_unit_at(match->state, match_hex(match, x, y), LAYER_AIR);
}

Order match_order(const Match *match, OrderKind kind, int x, int y, int to_x, int to_y) {
  Order order = unit_order(match_unit(match, x, y), kind, match_hex(match, to_x, to_y));
  const Unit *target = match_unit(match, to_x, to_y);
  order.to_layer = target ? (Layer)target->layer : LAYER_GROUND;
  return order;
}

typedef struct {
  const Map *map;
  void (*visit)(void *context, const Order *order);
  void *context;
} Visitor;

static void each_destination(const Visitor *visitor, Order order) {
  if (!order_has_to(order.kind)) {
    visitor->visit(visitor->context, &order);
    return;
  }
  int columns = order.kind == ORDER_SPLIT ? 2 : visitor->map->width < 100 ? 100 : 8;
  int x = order.unit == NONE ? 0 : hex_x(visitor->map, order.unit);
  bool anywhere = order.kind == ORDER_DEPLOY || order.kind == ORDER_REDEPLOY;
  for (order.to = NONE; order.to <= visitor->map->size; order.to++) {
    if (!anywhere && order.to != NONE && abs(hex_x(visitor->map, order.to) - x) > columns) continue;
    for (int layer = 0; layer < (order_has_to_layer(order.kind) ? LAYERS : 1); layer++) {
      order.to_layer = (Layer)layer;
      visitor->visit(visitor->context, &order);
    }
  }
}

static void each_for_unit(const Visitor *visitor, const Unit *unit) {
  for (OrderKind kind = 0; kind < ORDER_KINDS; kind++) {
    if (!order_has_unit(kind)) continue;
    Order order = unit_order(unit, kind, NONE);
    for (; order.strength <= (kind == ORDER_SPLIT ? 10 : 0); order.strength++)
      each_destination(visitor, order);
  }
}

void match_each_order(const View *view, void (*visit)(void *context, const Order *order),
                      void *context) {
  const Scenario *scenario = view_scenario(view);
  Visitor visitor = {&scenario->map, visit, context};
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref))
    each_for_unit(&visitor, view_friend(view, ref));
  for (const Unit *unit = view_next_reserve(view, NULL); unit; unit = view_next_reserve(view, unit))
    for (OrderKind kind = ORDER_REFUND; kind <= ORDER_DEPLOY; kind++) {
      Order order = order_of(kind);
      order.id = unit->id;
      each_destination(&visitor, order);
    }
  Order order = order_of(ORDER_PURCHASE);
  for (order.type = NONE; order.type <= scenario->type_count; order.type++)
    for (order.transport = NONE; order.transport <= scenario->type_count; order.transport++)
      visit(context, &order);
  each_destination(&visitor, order_of(ORDER_END_TURN));
}
