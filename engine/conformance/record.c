// Turns the values of a trace into ours.
#include <string.h>

#include "replay.h"
#include "rules/purchase.h"

bool record_is(const json_t *record, const char *key, const char *value) {
  const char *text = json_string_value(json_object_get(record, key));
  return text && strcmp(text, value) == 0;
}

int record_int(const json_t *record, const char *key) {
  return (int)json_integer_value(json_object_get(record, key));
}

int item_int(const json_t *list, size_t index) {
  return (int)json_integer_value(json_array_get(list, index));
}

static const char *text_of(const json_t *json) {
  return json_is_string(json) ? json_string_value(json) : "";
}

const char *item_text(const json_t *list, size_t index) {
  return text_of(json_array_get(list, index));
}

Hex record_hex(const Replay *replay, const json_t *place) {
  return place ? hex_at(&replay->scenario->map, item_int(place, 0), item_int(place, 1)) : NONE;
}

static Layer layer_of(const char *name) {
  return strcmp(name, "air") == 0 ? LAYER_AIR : LAYER_GROUND;
}

// The importer names a later type with the same id ID#2.
static bool is_namesake(const UnitType *type, const char *id, int nation) {
  size_t length = strlen(id);
  return type->nation == nation && strcspn(type->id, "#") == length &&
         memcmp(type->id, id, length) == 0;
}

int record_type(const Replay *replay, const char *id, int nation) {
  const Scenario *scenario = replay->scenario;
  for (int i = 0; i < scenario->type_count; i++)
    if (is_namesake(&scenario->types[i], id, nation)) return i;
  return scenario_find_type(scenario, id);
}

// One nation can sell two types with one id, and then only the price tells which was bought.
static void read_purchase(const Replay *replay, const json_t *action, Order *order) {
  const Scenario *scenario = replay->scenario;
  const State *state = replay->game.state;
  const char *id = text_of(json_object_get(action, "type"));
  int nation = scenario_find_nation(scenario, text_of(json_object_get(action, "nation")));
  order->type = record_type(replay, id, nation);
  order->transport = record_type(replay, text_of(json_object_get(action, "trsp")), nation);
  const json_t *sides = json_object_get(json_object_get(action, "d"), "sides");
  int paid = state->sides[state->side].prestige - item_int(json_array_get(sides, state->side), 0);
  for (int i = scenario->type_count; i-- > 0;)
    if (is_namesake(&scenario->types[i], id, nation) &&
        purchase_price(scenario, i, order->transport) == paid)
      order->type = i;
}

Unit *record_unit(const Replay *replay, int id) {
  const State *state = replay->game.state;
  for (int i = 0; i < state->unit_count + state->reserve_count; i++) {
    Unit *unit = i < state->unit_count ? &state->units[i] : &state->reserve[i - state->unit_count];
    if (replay->trace_ids[unit->id] == id + 1) return unit;
  }
  return NULL;
}

Order record_order(const Replay *replay, const json_t *action) {
  int kind = name_index(ORDER_NAMES, ORDER_KINDS, text_of(json_object_get(action, "a")));
  if (kind == NONE)
    replay_fail(replay, "the kind of action", json_incref(json_object_get(action, "a")), NULL);
  const json_t *place = json_object_get(action, "u"), *target = json_object_get(action, "target");
  Order order = order_of((OrderKind)kind);
  order.unit = record_hex(replay, place);
  order.layer = layer_of(item_text(place, 2));
  order.to = record_hex(replay, target ? target : json_object_get(action, "to"));
  order.to_layer =
      layer_of(target ? item_text(target, 2) : text_of(json_object_get(action, "layer")));
  order.strength = record_int(action, "strength");
  if (kind == ORDER_PURCHASE) read_purchase(replay, action, &order);
  const Unit *unit = kind == ORDER_DEPLOY || kind == ORDER_REFUND
                         ? record_unit(replay, record_int(action, "id"))
                         : NULL;
  if (unit) {
    order.id = unit->id;
    order.to_layer = (Layer)unit->layer;
  }
  return order;
}
