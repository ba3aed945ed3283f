// Interruption and the effects of a move.
#include "rules/move.h"

#include <string.h>

#include "rules/reach.h"
#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/zone.h"

Refusal move_check(const State *state, const Unit *unit, Hex to) {
  if (unit->movement == 0) return REFUSED_NO_MOVEMENT;
  reach_find(state->reach, state, unit, to);
  return reach_has(state->reach, to, REACH_DESTINATION) ? ACCEPTED : REFUSED_UNREACHABLE;
}

// How many hexes of the path the unit travels, the start included, by what was known beforehand.
static int travelled(const State *state, const Unit *unit, const Hex *path, int length,
                     Unit **ambusher) {
  for (int i = 1; i < length; i++) {
    Unit *occupant = state_unit_at(state, path[i], unit->layer);
    if (occupant && !(state_sees(state, path[i]) &&
                      side_is_friend(state->scenario, unit->side, occupant->side))) {
      *ambusher = occupant;
      return i;
    }
    const Cell *cell = &state->cells[path[i - 1]];
    if (cell->zone[unit->layer] && !cell->known[unit->layer]) return i;
  }
  return length;
}

// Fuel goes by the number of hexes entered, not by their cost.
static void burn_fuel(const State *state, Unit *unit, int hexes) {
  const Scenario *scenario = state->scenario;
  if (!scenario->options.supply || !unit_uses_fuel(scenario, unit)) return;
  const Profile *profile = unit_profile(scenario, unit);
  if (profile->flags & UNIT_FLYING) hexes = max_int(hexes, profile->movement / 2);
  if (profile_is_land(profile) && state->weather->flags & WEATHER_DOUBLE_FUEL_COST) hexes *= 2;
  unit->fuel = (int16_t)max_int(0, unit->fuel - hexes);
}

Unit *move_unit(Game *game, Unit *unit, Hex to, EventKind kind) {
  State *state = game->state;
  const Scenario *scenario = state->scenario;
  Hex path[MAX_PATH];
  Unit *ambusher = NULL;
  int length =
      travelled(state, unit, path, reach_path(state->reach, &scenario->map, to, path), &ambusher);

  if (reach_has(state->reach, to, REACH_MOUNT)) unit->carriage = MOUNTED;
  unit->fresh = false;
  unit->movement = unit->entrenchment = 0;
  if (unit_profile(scenario, unit)->flags & UNIT_ATTACK_FIRST) unit->attacks = 0;
  roster_take(state, unit);
  roster_put(state, unit, path[length - 1]);
  unit->terrain = scenario->map.terrain[unit->hex];
  sight_add(state, unit, path, length);
  zone_refresh(state);
  burn_fuel(state, unit, length - 1);

  if (game->sink) {
    Event event = event_of(kind, unit, NULL);
    event.from = path[0];
    event.halted = unit->hex != to;
    event.path_length = length;
    memcpy(event.path, path, length * sizeof *path);
    event_emit(game->sink, &event);
  }
  return ambusher;
}
