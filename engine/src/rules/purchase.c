// Purchases and refunds.
#include "rules/purchase.h"

#include <string.h>

#include "rules/roster.h"

static bool is_sold(const Scenario *scenario, int side, const UnitType *type) {
  if (type->nation == NONE || type->cost <= 0 || !type->available) return false;
  const Nation *nation = &scenario->nations[type->nation];
  return nation->side == side && nation->buys;
}

bool purchase_is_offered(const Scenario *scenario, int side, int type) {
  const UnitType *offer = &scenario->types[type];
  return is_sold(scenario, side, offer) && scenario->classes[offer->unit_class].sale == SALE_NORMAL;
}

bool purchase_is_transport_for(const Scenario *scenario, int side, int transport,
                               const UnitType *type) {
  if (transport < 0 || transport >= scenario->type_count) return false;
  const UnitType *offer = &scenario->types[transport];
  return type->profile.flags & UNIT_GROUND_TRSP_OK && offer->nation == type->nation &&
         offer->unit_class == scenario->transport_class && is_sold(scenario, side, offer);
}

int purchase_price(const Scenario *scenario, int type, int transport) {
  return scenario->types[type].cost + (transport == NONE ? 0 : scenario->types[transport].cost);
}

Refusal purchase_check(const State *state, int type, int transport) {
  const Scenario *scenario = state->scenario;
  const SideState *side = &state->sides[state->side];
  if (!scenario->options.purchase) return REFUSED_FORBIDDEN;
  if (type < 0 || type >= scenario->type_count || !purchase_is_offered(scenario, state->side, type))
    return REFUSED_NOT_FOR_SALE;
  if (transport != NONE &&
      !purchase_is_transport_for(scenario, state->side, transport, &scenario->types[type]))
    return REFUSED_NOT_FOR_SALE;
  int limit = scenario->sides[state->side].unit_limit;
  if ((limit > 0 && side->units >= limit) || side->entries >= MAX_SIDE_UNITS)
    return REFUSED_UNIT_LIMIT;
  return purchase_price(scenario, type, transport) <= side->prestige ? ACCEPTED
                                                                     : REFUSED_NO_PRESTIGE;
}

static void report(Game *game, EventKind kind, const Unit *unit, int price) {
  if (!game->sink) return;
  Event event = event_of(kind, unit, NULL);
  event.prestige = price;
  event_emit(game->sink, &event);
}

void purchase_unit(Game *game, int type, int transport) {
  State *state = game->state;
  const Scenario *scenario = state->scenario;
  Unit unit = unit_make(scenario, &(UnitSetup){
                                      .type = type,
                                      .nation = scenario->types[type].nation,
                                      .transport = transport,
                                      .tag = NONE,
                                      .hex = NONE,
                                      .delay = state->turn + 1,
                                      .strength = 10,
                                  });
  unit.bought = true;
  int price = purchase_price(scenario, type, transport);
  state->sides[state->side].prestige -= price;
  report(game, EVENT_PURCHASE, state_add_reserve(state, &unit), price);
}

Unit *purchase_find_reserve(const State *state, int id) {
  for (Unit *unit = state->reserve; unit < state->reserve + state->reserve_count; unit++)
    if (unit->id == id && unit->side == state->side) return unit;
  return NULL;
}

Unit purchase_take_reserve(State *state, Unit *unit) {
  Unit taken = *unit;
  memmove(unit, unit + 1, (state->reserve + --state->reserve_count - unit) * sizeof *unit);
  state->sides[taken.side].units--;
  state->sides[taken.side].entries--;
  return taken;
}

Refusal purchase_check_refund(const State *state, const Unit *unit) {
  return unit->bought && unit->due > state->turn ? ACCEPTED : REFUSED_NOT_REFUNDABLE;
}

void purchase_refund(Game *game, Unit *unit) {
  State *state = game->state;
  Unit refunded = purchase_take_reserve(state, unit);
  int price = purchase_price(state->scenario, refunded.type, refunded.transport);
  roster_gain_prestige(state, state->side, price);
  report(game, EVENT_REFUND, &refunded, price);
}

void purchase_end_turn(State *state) {
  if (state->reserve_count == 0) return;
  Unit *held = reallocate(NULL, state->reserve_count, sizeof *held);
  int kept = 0, held_count = 0;
  for (const Unit *unit = state->reserve; unit < state->reserve + state->reserve_count; unit++)
    if (unit->side == state->side && unit->due <= state->turn)
      held[held_count++] = *unit;
    else
      state->reserve[kept++] = *unit;
  memcpy(state->reserve + kept, held, held_count * sizeof *held);
  free(held);
}
