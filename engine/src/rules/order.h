// What a side can ask for, and why it may be refused.
#pragma once

#include "rules/hex.h"

// In the order of ORDER_KINDS in scenarios/src/schema.ts. Beside each, the fields that it reads.
typedef enum {
  ORDER_MOVE,       // unit, to
  ORDER_ATTACK,     // unit, to, to_layer
  ORDER_SUPPLY,     // unit
  ORDER_MERGE,      // unit, to: absorbs the partner on that hex
  ORDER_SPLIT,      // unit, to, strength: to the partner on that hex, or else to a new unit
  ORDER_DISBAND,    // unit
  ORDER_EMBARK_SEA, // unit, to
  ORDER_DEBARK_SEA, // unit, to
  ORDER_EMBARK_AIR, // unit
  ORDER_DEBARK_AIR, // unit
  ORDER_DROP,       // unit, to
  ORDER_BOMB,       // unit
  ORDER_PURCHASE,   // type, transport (or NONE); the nation is the type's
  ORDER_REFUND,     // id
  ORDER_DEPLOY,     // id, to, to_layer
  ORDER_REDEPLOY,   // unit, to, to_layer: LAYER_AIR puts a ground unit aboard an air transport
  ORDER_END_TURN,
  ORDER_KINDS,
} OrderKind;

extern const char *const ORDER_NAMES[ORDER_KINDS];

// Any values are safe to submit. The rules need the layers that the kind reads: view_resolve fills
// in those left as LAYER_ANY.
typedef struct {
  OrderKind kind;
  Hex unit; // with `layer`, where the acting unit stands
  Layer layer;
  Hex to;
  Layer to_layer;
  int strength;
  int id; // of a unit in reserve
  int type, transport;
} Order;

// An order of this kind with every other field unset.
static inline Order order_of(OrderKind kind) {
  return (Order){kind, NONE, LAYER_ANY, NONE, LAYER_ANY, 0, NONE, NONE, NONE};
}

static inline bool order_has_unit(OrderKind kind) {
  return kind <= ORDER_BOMB || kind == ORDER_REDEPLOY;
}

static inline bool order_has_to_layer(OrderKind kind) {
  return kind == ORDER_ATTACK || kind == ORDER_DEPLOY || kind == ORDER_REDEPLOY;
}

bool order_has_to(OrderKind kind);

// Compares only the fields that the kind reads.
bool order_equal(const Order *a, const Order *b);

// No refusal depends on a hidden unit, unless it is next to a unit with spotting 0.
typedef enum {
  ACCEPTED,
  REFUSED_GAME_OVER,
  REFUSED_NOT_YOUR_TURN,
  REFUSED_FORBIDDEN,
  REFUSED_WRONG_PHASE,
  REFUSED_OFF_MAP,
  REFUSED_NO_UNIT,
  REFUSED_AMBIGUOUS_LAYER,
  REFUSED_ALREADY_ACTED,
  REFUSED_NO_MOVEMENT,
  REFUSED_UNREACHABLE,
  REFUSED_NO_ATTACKS,
  REFUSED_NO_AMMO,
  REFUSED_NO_TARGET,
  REFUSED_OUT_OF_RANGE,
  REFUSED_CANNOT_HARM,
  REFUSED_BAD_WEATHER,
  REFUSED_NO_SUPPLY,
  REFUSED_NOTHING_LACKING,
  REFUSED_NOT_CAPABLE,
  REFUSED_NO_PARTNER,
  REFUSED_BAD_STRENGTH,
  REFUSED_BAD_HEX,
  REFUSED_NO_TRANSPORT,
  REFUSED_NOT_FOR_SALE,
  REFUSED_NO_PRESTIGE,
  REFUSED_UNIT_LIMIT,
  REFUSED_NO_RESERVE,
  REFUSED_NOT_DUE,
  REFUSED_NOT_REFUNDABLE,
  REFUSALS,
} Refusal;

// The stable code, such as "out_of_range", and the cause as a clause with no full stop.
const char *refusal_code(Refusal refusal);
const char *refusal_cause(Refusal refusal);
