// Deployment centres, and the zone of the deployment turn.
#include "rules/deploy.h"

#include <string.h>

#include "rules/purchase.h"
#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/supply.h"
#include "rules/transport.h"
#include "rules/turn.h"
#include "rules/zone.h"

static bool is_movable(const State *state, const Unit *unit) {
  return unit->side == state->side && !(unit->own.flags & UNIT_SWIMMING) && unit->own.movement > 0;
}

static void mark_default_zone(State *state) {
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (is_movable(state, unit)) hexset_add(state->deployment_zone, unit->hex);
  sight_mark_flags(state, state->side, state->deployment_zone);
}

void deploy_begin_turn(State *state) {
  const Side *side = &state->scenario->sides[state->side];
  size_t words = hexset_words(&state->scenario->map);
  memset(state->deployment_zone, 0, words * sizeof(uint64_t));
  for (int i = 0; i < side->zone_count; i++) hexset_add(state->deployment_zone, side->zone[i]);
  if (side->default_zone) mark_default_zone(state);
  for (size_t i = 0; i < words; i++) state->seen[i] |= state->deployment_zone[i];
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    unit->liftable = is_movable(state, unit) && hexset_has(state->deployment_zone, unit->hex);
  roster_move_liftable_last(state);
}

void deploy_end_turn(State *state) {
  roster_move_liftable_last(state);
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->liftable) turn_ready_unit(state, unit);
    unit->liftable = false;
  }
}

bool deploy_is_center(const State *state, const Unit *unit, Hex hex) {
  const Profile *profile = unit_profile(state->scenario, unit);
  bool flies = profile->flags & UNIT_FLYING;
  if (flies && supply_has_carrier(state, unit, hex)) return true;
  const Flag *flag = state_flag_at(state, hex);
  return flag_is_friendly(state->scenario, flag, unit->side) && flag->nation == unit->nation &&
         flag->wait == 0 && state_is_passable(state, profile, hex) &&
         (!flies || state_terrain_flags(state, hex) & TERRAIN_SUPPLY_AIR);
}

static bool is_near_center(const State *state, const Unit *unit, Hex hex) {
  const int *steps = hex_steps(&state->scenario->map, hex);
  for (int d = 0; d < DIRECTIONS; d++)
    if (deploy_is_center(state, unit, hex + steps[d])) return true;
  return deploy_is_center(state, unit, hex);
}

Layer deploy_usual_layer(const State *state, const Unit *unit) {
  if (!state->deployment) return (Layer)unit->layer;
  return unit->own.flags & UNIT_FLYING ? LAYER_AIR : LAYER_GROUND;
}

// Lifting a unit frees the transport that it is aboard.
bool deploy_can_fly_in(const State *state, const Unit *unit, Hex hex) {
  const Scenario *scenario = state->scenario;
  bool has_transport =
      transport_is_free(state, unit->side, POOL_AIR) ||
      (unit->carriage == AIRBORNE && scenario->sides[unit->side].pools[POOL_AIR].type != NONE);
  return state->deployment && has_transport && unit->own.flags & UNIT_AIR_TRSP_OK &&
         !(unit_has_ground_transport(unit) &&
           scenario->types[unit->transport].profile.flags & UNIT_TRANSPORTER) &&
         (unit->own.flags & UNIT_PARACHUTE || state_terrain_flags(state, hex) & TERRAIN_SUPPLY_AIR);
}

static bool allows(const State *state, const Unit *unit, Hex hex) {
  if (state->deployment) return hexset_has(state->deployment_zone, hex);
  return (unit->layer == LAYER_AIR || state_is_passable(state, &unit->own, hex)) &&
         is_near_center(state, unit, hex);
}

Refusal deploy_check(const State *state, const Unit *unit, Hex to, Layer layer) {
  if (unit->hex != NONE && !unit->liftable) return REFUSED_NOT_CAPABLE;
  if (unit->due > state->turn) return REFUSED_NOT_DUE;
  if (!allows(state, unit, to)) return REFUSED_BAD_HEX;
  if (layer != deploy_usual_layer(state, unit) &&
      !(layer == LAYER_AIR && deploy_can_fly_in(state, unit, to)))
    return REFUSED_BAD_HEX;
  const Unit *occupant = state_unit_at(state, to, layer);
  return !occupant || occupant == unit ? ACCEPTED : REFUSED_BAD_HEX;
}

bool deploy_embarks(const State *state, const Unit *unit, Hex to, Layer layer) {
  const Scenario *scenario = state->scenario;
  if (!profile_is_land(&unit->own) || (unit_is_embarked(unit) && !state->deployment)) return false;
  if (layer == LAYER_AIR) return true;
  int ship = scenario->sides[unit->side].pools[POOL_SEA].type;
  return ship != NONE && state_is_passable(state, &scenario->types[ship].profile, to) &&
         (unit->carriage == AT_SEA || transport_is_free(state, unit->side, POOL_SEA));
}

static void prepare(State *state, Unit *unit, Hex to, Layer layer) {
  bool embarks = deploy_embarks(state, unit, to, layer);
  if (state->deployment && unit_is_embarked(unit)) transport_leave(state, unit);
  if (embarks) transport_board(state, unit, layer == LAYER_AIR ? POOL_AIR : POOL_SEA);
  unit->hex = to;
  unit->terrain = state->scenario->map.terrain[to];
}

Unit *deploy_unit(Game *game, Unit *unit, Hex to, Layer layer) {
  State *state = game->state;
  Hex from = unit->hex;
  if (from == NONE) {
    Unit arrival = purchase_take_reserve(state, unit);
    arrival.due = 0;
    arrival.bought = false;
    prepare(state, &arrival, to, layer);
    unit = state_add_unit(state, &arrival);
    turn_ready_unit(state, unit);
  } else {
    roster_take(state, unit);
    prepare(state, unit, to, layer);
    roster_put(state, unit, to);
  }
  if (!state->deployment) {
    sight_rebuild(state);
    zone_refresh_supporters(state);
  }
  if (game->sink) {
    Event event = event_of(EVENT_DEPLOY, unit, NULL);
    event.from = from;
    event_emit(game->sink, &event);
  }
  return unit;
}
