// The names of orders and refusals.
#include "rules/order.h"

const char *const ORDER_NAMES[ORDER_KINDS] = {
    "move",       "attack",     "supply",     "merge",      "split",    "disband",
    "embark_sea", "debark_sea", "embark_air", "debark_air", "drop",     "bomb",
    "purchase",   "refund",     "deploy",     "redeploy",   "end_turn",
};

static const struct {
  const char *code, *cause;
} REFUSAL_TEXTS[REFUSALS] = {
    [ACCEPTED] = {"accepted", "the order is legal"},
    [REFUSED_GAME_OVER] = {"game_over", "the game is over"},
    [REFUSED_NOT_YOUR_TURN] = {"not_your_turn", "another side is to move"},
    [REFUSED_FORBIDDEN] = {"forbidden_order", "the scenario does not allow this kind of order"},
    [REFUSED_WRONG_PHASE] = {"wrong_phase", "the deployment turn allows only deploy, redeploy and "
                                            "end_turn, and no other turn allows redeploy"},
    [REFUSED_OFF_MAP] = {"off_map", "the hex is off the map or on its border"},
    [REFUSED_NO_UNIT] = {"no_unit", "none of your units stands there"},
    [REFUSED_AMBIGUOUS_LAYER] = {"ambiguous_layer",
                                 "both the ground and the air unit on that hex could be meant"},
    [REFUSED_ALREADY_ACTED] = {"already_acted",
                               "this order needs a unit that has not yet acted in this turn"},
    [REFUSED_NO_MOVEMENT] = {"no_movement", "the unit has no movement left in this turn"},
    [REFUSED_UNREACHABLE] = {"unreachable", "the unit cannot end a move on that hex"},
    [REFUSED_NO_ATTACKS] = {"no_attacks", "the unit has no attack left in this turn"},
    [REFUSED_NO_AMMO] = {"no_ammo", "the unit has no ammunition"},
    [REFUSED_NO_TARGET] = {"no_target", "you see no hostile target there"},
    [REFUSED_OUT_OF_RANGE] = {"out_of_range", "the target is out of the unit's range"},
    [REFUSED_CANNOT_HARM] = {"cannot_harm", "the unit cannot attack that kind of target"},
    [REFUSED_BAD_WEATHER] = {"bad_weather", "this weather allows no attack by or on aircraft"},
    [REFUSED_NO_SUPPLY] = {"no_supply", "no supply reaches the unit"},
    [REFUSED_NOTHING_LACKING] = {"nothing_lacking", "the unit has full ammunition and fuel"},
    [REFUSED_NOT_CAPABLE] = {"not_capable",
                             "a unit of this type, carried as it is, cannot do that"},
    [REFUSED_NO_PARTNER] =
        {"no_partner",
         "no neighbouring friend of the same kind there, with a joint strength of at most 13"},
    [REFUSED_BAD_STRENGTH] =
        {"bad_strength",
         "a split gives away 1 to 9 points, at least 4 for a new unit, and keeps at least 4"},
    [REFUSED_BAD_HEX] = {"bad_hex", "that hex does not allow this order"},
    [REFUSED_NO_TRANSPORT] = {"no_transport", "no such transport is free"},
    [REFUSED_NOT_FOR_SALE] = {"not_for_sale",
                              "your side cannot buy that type, or not with that transport"},
    [REFUSED_NO_PRESTIGE] = {"no_prestige", "it costs more prestige than you have"},
    [REFUSED_UNIT_LIMIT] = {"unit_limit", "your side has as many units as it may"},
    [REFUSED_NO_RESERVE] = {"no_reserve", "none of your units in reserve has that id"},
    [REFUSED_NOT_DUE] = {"not_due", "the unit cannot be deployed before a later turn"},
    [REFUSED_NOT_REFUNDABLE] = {"not_refundable",
                                "only a unit bought in this turn can be refunded"},
};

const char *refusal_code(Refusal refusal) {
  return REFUSAL_TEXTS[refusal].code;
}
const char *refusal_cause(Refusal refusal) {
  return REFUSAL_TEXTS[refusal].cause;
}

bool order_has_to(OrderKind kind) {
  switch (kind) {
  case ORDER_MOVE:
  case ORDER_MERGE:
  case ORDER_SPLIT:
  case ORDER_EMBARK_SEA:
  case ORDER_DEBARK_SEA:
  case ORDER_DROP: return true;
  default: return order_has_to_layer(kind);
  }
}

bool order_equal(const Order *a, const Order *b) {
  OrderKind kind = a->kind;
  if (kind != b->kind) return false;
  if (order_has_unit(kind) && (a->unit != b->unit || a->layer != b->layer)) return false;
  if (order_has_to(kind) && a->to != b->to) return false;
  if (order_has_to_layer(kind) && a->to_layer != b->to_layer) return false;
  switch (kind) {
  case ORDER_SPLIT: return a->strength == b->strength;
  case ORDER_PURCHASE: return a->type == b->type && a->transport == b->transport;
  case ORDER_REFUND:
  case ORDER_DEPLOY: return a->id == b->id;
  default: return true;
  }
}
