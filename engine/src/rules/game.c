// Checks an order, and hands it to the rule that it belongs to.
#include "rules/game.h"

#include "rules/attack.h"
#include "rules/deploy.h"
#include "rules/move.h"
#include "rules/purchase.h"
#include "rules/regroup.h"
#include "rules/supply.h"
#include "rules/transport.h"
#include "rules/turn.h"
#include "rules/victory.h"

Refusal game_check_kind(const State *state, OrderKind kind) {
  if (state->outcome) return REFUSED_GAME_OVER;
  if (kind == ORDER_END_TURN) return ACCEPTED;
  if ((unsigned)kind >= ORDER_KINDS || state->scenario->forbidden_orders >> kind & 1)
    return REFUSED_FORBIDDEN;
  if (kind != ORDER_DEPLOY && state->deployment != (kind == ORDER_REDEPLOY))
    return REFUSED_WRONG_PHASE;
  return ACCEPTED;
}

// Finds the unit that an order is for, on the map or in reserve, if its kind has one.
static Refusal find_unit(const State *state, const Order *order, Unit **unit) {
  if (order->kind == ORDER_REFUND || order->kind == ORDER_DEPLOY) {
    *unit = purchase_find_reserve(state, order->id);
    return *unit ? ACCEPTED : REFUSED_NO_RESERVE;
  }
  if (!order_has_unit(order->kind)) return ACCEPTED;
  if (!hex_is_inner(&state->scenario->map, order->unit)) return REFUSED_OFF_MAP;
  if (order->layer != LAYER_GROUND && order->layer != LAYER_AIR) return REFUSED_NO_UNIT;
  *unit = state_unit_at(state, order->unit, order->layer);
  return *unit && (*unit)->side == state->side ? ACCEPTED : REFUSED_NO_UNIT;
}

static Refusal check(const State *state, const Order *order, Unit **found) {
  Refusal refusal = game_check_kind(state, order->kind);
  if (!refusal) refusal = find_unit(state, order, found);
  if (refusal) return refusal;
  if (order_has_to(order->kind) && !hex_is_inner(&state->scenario->map, order->to))
    return REFUSED_OFF_MAP;
  const Unit *unit = *found;
  switch (order->kind) {
  case ORDER_MOVE: return move_check(state, unit, order->to);
  case ORDER_ATTACK: return attack_check(state, unit, order->to, order->to_layer);
  case ORDER_SUPPLY: return supply_check(state, unit);
  case ORDER_MERGE: return regroup_check_merge(state, unit, order->to);
  case ORDER_SPLIT: return regroup_check_split(state, unit, order->strength, order->to);
  case ORDER_DISBAND: return unit->fresh ? ACCEPTED : REFUSED_ALREADY_ACTED;
  case ORDER_BOMB: return attack_check_bomb(state, unit);
  case ORDER_PURCHASE: return purchase_check(state, order->type, order->transport);
  case ORDER_REFUND: return purchase_check_refund(state, unit);
  case ORDER_DEPLOY:
  case ORDER_REDEPLOY: return deploy_check(state, unit, order->to, order->to_layer);
  case ORDER_END_TURN: return ACCEPTED;
  default: return transport_check(state, unit, order->kind, order->to);
  }
}

Refusal game_check(const State *state, const Order *order) {
  Unit *unit = NULL;
  return check(state, order, &unit);
}

static void move(Game *game, Unit *unit, Hex to) {
  Unit *ambusher = move_unit(game, unit, to, EVENT_MOVE);
  if (ambusher) attack_ambusher(game, unit, ambusher);
}

// Carries out an order that was just checked. Returns the unit to release, or NULL.
static Unit *carry_out(Game *game, const Order *order, Unit *unit) {
  switch (order->kind) {
  case ORDER_MOVE: move(game, unit, order->to); break;
  case ORDER_ATTACK:
    attack_unit(game, unit, state_unit_at(game->state, order->to, order->to_layer));
    break;
  case ORDER_SUPPLY: supply_unit(game, unit, false); break;
  case ORDER_MERGE: regroup_merge(game, unit, order->to); break;
  case ORDER_SPLIT: return regroup_split(game, unit, order->strength, order->to);
  case ORDER_DISBAND: regroup_disband(game, unit); break;
  case ORDER_BOMB: attack_bomb(game, unit); break;
  case ORDER_PURCHASE: purchase_unit(game, order->type, order->transport); break;
  case ORDER_REFUND: purchase_refund(game, unit); return NULL;
  case ORDER_DEPLOY:
  case ORDER_REDEPLOY: return deploy_unit(game, unit, order->to, order->to_layer);
  case ORDER_END_TURN: turn_end(game); break;
  default: transport_apply(game, unit, order->kind, order->to);
  }
  return unit;
}

// The unit that it finds stays where it is while the order is carried out.
static Refusal prepare(State *state, const Order *order, Unit **unit) {
  if (order->kind == ORDER_SPLIT) state_make_room(state);
  return check(state, order, unit);
}

Refusal game_apply(Game *game, const Order *order) {
  Unit *unit = NULL;
  Refusal refusal = prepare(game->state, order, &unit);
  if (!refusal) carry_out(game, order, unit);
  return refusal;
}

void game_release(Game *game, UnitRef ref) {
  victory_release(game, &game->state->units[ref]);
}

void game_start(Game *game) {
  turn_begin(game, 0);
}

void game_next_turn(Game *game) {
  turn_begin(game, game->state->side + 1);
}

// A unit can stand on a hostile flag without an order of its own, after a retreat.
static void play_end_turn(Game *game) {
  State *state = game->state;
  for (UnitRef ref = 0; ref < state->unit_count && !state->deployment; ref++)
    if (state->units[ref].side == state->side) game_release(game, ref);
  if (!state->outcome) turn_end(game);
  victory_check_units(game);
  if (!state->outcome) game_next_turn(game);
}

Refusal game_play(Game *game, const Order *order) {
  Unit *unit = NULL;
  Refusal refusal = prepare(game->state, order, &unit);
  if (refusal) return refusal;
  if (order->kind == ORDER_END_TURN) {
    play_end_turn(game);
    return ACCEPTED;
  }
  Unit *placed = carry_out(game, order, unit);
  if (order->kind == ORDER_SPLIT) victory_release(game, unit);
  if (placed && !game->state->deployment) victory_release(game, placed);
  victory_check_units(game);
  return ACCEPTED;
}
