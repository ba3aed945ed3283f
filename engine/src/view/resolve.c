// Works out the layers that an order leaves out.
#include "rules/deploy.h"
#include "rules/purchase.h"
#include "rules/regroup.h"
#include "view/lens.h"
#include "view/options.h"

static const Unit *own_unit_at(const View *view, Hex hex, Layer layer) {
  if (!hex_is_inner(&view->scenario->map, hex) || (unsigned)layer >= LAYERS) return NULL;
  const Unit *unit = state_unit_at(view->state, hex, layer);
  return unit && unit->side == view->side ? unit : NULL;
}

static bool has_enemy_at(const View *view, Hex hex, Layer layer) {
  UnitRef ref = hex_is_inner(&view->scenario->map, hex) ? view_unit_at(view, hex, layer) : NONE;
  return ref != NONE && !view_friend(view, ref);
}

typedef Refusal Resolver(const View *view, Order *order);

// With two units to choose from, the one that makes the order legal is meant.
static Refusal choose_layer(const View *view, Order *order, Layer *layer, bool ground, bool air,
                            Resolver *next) {
  *layer = air ? LAYER_AIR : LAYER_GROUND;
  if (!ground || !air) return next(view, order);
  Order original = *order;
  Refusal in_air = next(view, order);
  Order aloft = *order;
  *order = original;
  *layer = LAYER_GROUND;
  Refusal on_ground = next(view, order);
  if (in_air && in_air != REFUSED_AMBIGUOUS_LAYER) return on_ground;
  if (!on_ground || on_ground == REFUSED_AMBIGUOUS_LAYER) return REFUSED_AMBIGUOUS_LAYER;
  *order = aloft;
  return in_air;
}

static Refusal check(const View *view, Order *order) {
  return game_check(view->state, order);
}

// The rules choose the partner on a hex, so a layer that is given must be that unit's.
static Refusal check_partner_layer(const View *view, Order *order) {
  Refusal refusal = check(view, order);
  if (refusal) return refusal;
  const Unit *unit = own_unit_at(view, order->unit, order->layer);
  int strength = order->kind == ORDER_SPLIT ? order->strength : unit->strength;
  const Unit *partner = regroup_partner(view->state, unit, strength, order->to);
  return (Layer)(partner ? partner : unit)->layer == order->to_layer ? ACCEPTED
                                                                     : REFUSED_NO_PARTNER;
}

static Refusal resolve_destination(const View *view, Order *order) {
  if ((order->kind == ORDER_MERGE || order->kind == ORDER_SPLIT) && order->to_layer != LAYER_ANY)
    return check_partner_layer(view, order);
  if (!order_has_to_layer(order->kind) || order->to_layer != LAYER_ANY) return check(view, order);
  if (order->kind == ORDER_ATTACK)
    return choose_layer(view, order, &order->to_layer, has_enemy_at(view, order->to, LAYER_GROUND),
                        has_enemy_at(view, order->to, LAYER_AIR), check);
  const Unit *unit = order->kind == ORDER_DEPLOY ? purchase_find_reserve(view->state, order->id)
                                                 : own_unit_at(view, order->unit, order->layer);
  if (unit) order->to_layer = deploy_usual_layer(view->state, unit);
  return check(view, order);
}

Refusal view_resolve(const View *view, Order *order) {
  if (!view->to_move) return view->state->outcome ? REFUSED_GAME_OVER : REFUSED_NOT_YOUR_TURN;
  if (!order_has_unit(order->kind) || order->layer != LAYER_ANY)
    return resolve_destination(view, order);
  return choose_layer(view, order, &order->layer, own_unit_at(view, order->unit, LAYER_GROUND),
                      own_unit_at(view, order->unit, LAYER_AIR), resolve_destination);
}
