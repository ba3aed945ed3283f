#include "match/order_json.h"

#include <limits.h>

#include "match/input.h"

typedef enum {
  FIELD_UNIT,
  FIELD_LAYER,
  FIELD_ID,
  FIELD_TO,
  FIELD_TO_LAYER,
  FIELD_TARGET,
  FIELD_TARGET_LAYER,
  FIELD_STRENGTH,
  FIELD_UNIT_TYPE,
  FIELD_TRANSPORT,
  FIELDS,
} Field;

#define HEX_SHAPE "a hex [x, y] of two whole numbers"
#define LAYER_SHAPE "\"ground\" or \"air\""

static const struct {
  const char *name, *shape;
  bool optional;
} FIELD_FACTS[FIELDS] = {
    [FIELD_UNIT] = {"unit", HEX_SHAPE, false},
    [FIELD_LAYER] = {"layer", LAYER_SHAPE, true},
    [FIELD_ID] = {"id", "the number of a unit in reserve", false},
    [FIELD_TO] = {"to", HEX_SHAPE, false},
    [FIELD_TO_LAYER] = {"to_layer", LAYER_SHAPE, true},
    [FIELD_TARGET] = {"target", HEX_SHAPE, false},
    [FIELD_TARGET_LAYER] = {"target_layer", LAYER_SHAPE, true},
    [FIELD_STRENGTH] = {"strength", "a whole number", false},
    [FIELD_UNIT_TYPE] = {"unit_type", "the id of a unit type, as a string", false},
    [FIELD_TRANSPORT] = {"transport", "the id of a unit type, as a string", true},
};

enum {
  WITH_UNIT = 1 << FIELD_UNIT | 1 << FIELD_LAYER,
  WITH_TO = 1 << FIELD_TO,
  WITH_PLACE = 1 << FIELD_TO | 1 << FIELD_TO_LAYER,
  WITH_TARGET = 1 << FIELD_TARGET | 1 << FIELD_TARGET_LAYER,
};

static const unsigned KIND_FIELDS[ORDER_KINDS] = {
    [ORDER_MOVE] = WITH_UNIT | WITH_TO,
    [ORDER_ATTACK] = WITH_UNIT | WITH_TARGET,
    [ORDER_SUPPLY] = WITH_UNIT,
    [ORDER_MERGE] = WITH_UNIT | WITH_TARGET,
    [ORDER_SPLIT] = WITH_UNIT | WITH_TO | 1 << FIELD_STRENGTH,
    [ORDER_DISBAND] = WITH_UNIT,
    [ORDER_EMBARK_SEA] = WITH_UNIT | WITH_TO,
    [ORDER_DEBARK_SEA] = WITH_UNIT | WITH_TO,
    [ORDER_EMBARK_AIR] = WITH_UNIT,
    [ORDER_DEBARK_AIR] = WITH_UNIT,
    [ORDER_DROP] = WITH_UNIT | WITH_TO,
    [ORDER_BOMB] = WITH_UNIT,
    [ORDER_PURCHASE] = 1 << FIELD_UNIT_TYPE | 1 << FIELD_TRANSPORT,
    [ORDER_REFUND] = 1 << FIELD_ID,
    [ORDER_DEPLOY] = 1 << FIELD_ID | WITH_PLACE,
    [ORDER_REDEPLOY] = WITH_UNIT | WITH_PLACE,
};

static bool has_field(OrderKind kind, int field) {
  return KIND_FIELDS[kind] >> field & 1;
}

static bool read_layer(const json_t *json, Layer *layer) {
  if (!json_is_string(json)) return false;
  *layer = name_index(LAYER_WORDS, LAYERS, json_string_value(json));
  return *layer != LAYER_ANY;
}

static bool read_int(const json_t *json, int *value) {
  int64_t number;
  if (!whole_number_from_json(json, INT_MIN, INT_MAX, &number)) return false;
  *value = (int)number;
  return true;
}

// An unknown id becomes a type past the last, since NONE would mean "no transport".
static bool read_type(const Scenario *scenario, const json_t *json, int *type) {
  if (!json_is_string(json)) return false;
  *type = scenario_find_type(scenario, json_string_value(json));
  if (*type == NONE) *type = scenario->type_count;
  return true;
}

static bool read_field(Order *order, const Scenario *scenario, Field field, const json_t *json) {
  switch (field) {
  case FIELD_UNIT: return hex_from_json(&scenario->map, json, &order->unit);
  case FIELD_LAYER: return read_layer(json, &order->layer);
  case FIELD_ID: return read_int(json, &order->id);
  case FIELD_TO:
  case FIELD_TARGET: return hex_from_json(&scenario->map, json, &order->to);
  case FIELD_TO_LAYER:
  case FIELD_TARGET_LAYER: return read_layer(json, &order->to_layer);
  case FIELD_STRENGTH: return read_int(json, &order->strength);
  case FIELD_UNIT_TYPE: return read_type(scenario, json, &order->type);
  default: return read_type(scenario, json, &order->transport);
  }
}

static bool refuse_kind(const json_t *type, Fault *fault) {
  if (json_is_string(type))
    fail(fault, "bad_action", "Unknown order type \"%.60s\".", json_string_value(type));
  else
    fail(fault, "bad_action", "An order is an object with a string \"type\".");
  for (int kind = 0; kind < ORDER_KINDS; kind++)
    fail(fault, fault->code, "%s%s %s%s", fault->message, kind == 0 ? " The types are" : ",",
         ORDER_NAMES[kind], kind + 1 == ORDER_KINDS ? "." : "");
  return false;
}

static bool takes_key(OrderKind kind, const char *key) {
  for (int field = 0; field < FIELDS; field++)
    if (has_field(kind, field) && strcmp(key, FIELD_FACTS[field].name) == 0) return true;
  return strcmp(key, "type") == 0;
}

static bool refuse_key(OrderKind kind, const char *key, Fault *fault) {
  fail(fault, "bad_action", "%s has no field \"%.60s\". Its fields are type", ORDER_NAMES[kind],
       key);
  for (int field = 0; field < FIELDS; field++)
    if (has_field(kind, field))
      fail(fault, fault->code, "%s, %s%s", fault->message, FIELD_FACTS[field].name,
           FIELD_FACTS[field].optional ? " (optional)" : "");
  return fail(fault, fault->code, "%s.", fault->message);
}

// A null stands for a field that is left out, as many languages and models write it.
bool order_from_json(Order *order, const Scenario *scenario, json_t *json, Fault *fault) {
  const json_t *type = json_object_get(json, "type");
  int kind =
      json_is_string(type) ? name_index(ORDER_NAMES, ORDER_KINDS, json_string_value(type)) : NONE;
  if (kind == NONE) return refuse_kind(type, fault);
  *order = order_of(kind);

  const char *key;
  json_t *value;
  json_object_foreach(json, key, value) {
    if (!json_is_null(value) && !takes_key(kind, key)) return refuse_key(kind, key, fault);
  }
  for (int field = 0; field < FIELDS; field++) {
    if (!has_field(kind, field)) continue;
    value = json_object_get(json, FIELD_FACTS[field].name);
    if (FIELD_FACTS[field].optional && (!value || json_is_null(value))) continue;
    if (!read_field(order, scenario, field, value))
      return fail(fault, "bad_action", "In %s, \"%s\" must be %s.", ORDER_NAMES[kind],
                  FIELD_FACTS[field].name, FIELD_FACTS[field].shape);
  }
  return true;
}

static void write_field(Text *out, const Scenario *scenario, const Order *order, Field field) {
  const char *key = FIELD_FACTS[field].name;
  switch (field) {
  case FIELD_UNIT: put_hex(out, key, &scenario->map, order->unit); break;
  case FIELD_LAYER: put_layer(out, key, order->layer); break;
  case FIELD_ID: put_int(out, key, order->id); break;
  case FIELD_TO:
  case FIELD_TARGET: put_hex(out, key, &scenario->map, order->to); break;
  case FIELD_TO_LAYER:
  case FIELD_TARGET_LAYER:
    if (order->to_layer != LAYER_ANY) put_layer(out, key, order->to_layer);
    break;
  case FIELD_STRENGTH: put_int(out, key, order->strength); break;
  case FIELD_UNIT_TYPE: put_string(out, key, scenario->types[order->type].id); break;
  default:
    if (order->transport != NONE) put_string(out, key, scenario->types[order->transport].id);
  }
}

void order_write(Text *out, const char *key, const Scenario *scenario, const Order *order) {
  Nest action = put_object(out, key);
  put_string(out, "type", ORDER_NAMES[order->kind]);
  for (int field = 0; field < FIELDS; field++)
    if (has_field(order->kind, field)) write_field(out, scenario, order, field);
  put_end(out, action);
}
