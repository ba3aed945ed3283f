// Supply goes by plain distance to a depot, less what hostile zones of control take.
#include "rules/supply.h"

#include "rules/roster.h"

bool supply_has_carrier(const State *state, const Unit *unit, Hex hex) {
  const Unit *ship = state_unit_at(state, hex, LAYER_GROUND);
  return ship && unit_profile(state->scenario, ship)->flags & UNIT_CARRIER &&
         side_is_friend(state->scenario, unit->side, ship->side);
}

bool supply_is_depot(const State *state, const Unit *unit, Hex hex) {
  unsigned flags = unit_profile(state->scenario, unit)->flags;
  if (flags & UNIT_CARRIER_OK && supply_has_carrier(state, unit, hex)) return true;
  const Flag *flag = state_flag_at(state, hex);
  if (!flag_is_friendly(state->scenario, flag, unit->side) || flag->damage > 0) return false;
  if (flags & UNIT_FLYING) return state_terrain_flags(state, hex) & TERRAIN_SUPPLY_AIR;
  if (flags & UNIT_SWIMMING) return state_terrain_flags(state, hex) & TERRAIN_SUPPLY_SHIPS;
  return true;
}

static int docked_rate(const State *state, const Unit *unit) {
  Hex neighbors[DIRECTIONS];
  for (int i = hex_neighbors(&state->scenario->map, unit->hex, neighbors); i-- > 0;)
    if (supply_is_depot(state, unit, neighbors[i])) return 100;
  return supply_is_depot(state, unit, unit->hex) ? 100 : 0;
}

// The original looks 10 hexes to the west and north, but only 9 to the east and south.
static int rate_from(const Map *map, Hex depot, Hex hex) {
  int x = hex_x(map, depot) - hex_x(map, hex), y = hex_y(map, depot) - hex_y(map, hex);
  if (x < -10 || x > 9 || y < -10 || y > 9) return 0;
  return min_int(100, 110 - 10 * hex_distance(map, depot, hex));
}

static int land_rate(const State *state, const Unit *unit) {
  const Scenario *scenario = state->scenario;
  const Map *map = &scenario->map;
  int x = hex_x(map, unit->hex), best = 0;
  const Flag *flag = state->flags + scenario->column_flags[max_int(0, x - 10)];
  const Flag *end = state->flags + scenario->column_flags[min_int(map->width, x + 10)];
  for (; flag < end; flag++)
    if (flag_is_friendly(scenario, flag, unit->side) && flag->damage == 0)
      best = max_int(best, rate_from(map, flag->hex, unit->hex));
  if (!(unit_profile(scenario, unit)->flags & UNIT_CARRIER_OK)) return best;
  for (const Unit *ship = state->units; ship < state->units + state->unit_count; ship++)
    if (supply_has_carrier(state, unit, ship->hex))
      best = max_int(best, rate_from(map, ship->hex, unit->hex));
  return best;
}

int supply_rate(const State *state, const Unit *unit) {
  const Profile *profile = unit_profile(state->scenario, unit);
  const uint8_t *zone = state->cells[unit->hex].zone;
  int base = profile_is_land(profile) ? land_rate(state, unit) : docked_rate(state, unit);
  if (profile->flags & UNIT_FLYING) {
    int count = max_int(zone[LAYER_GROUND], zone[LAYER_AIR]);
    return count == 0 ? base : count == 1 ? base / 2 : 0;
  }
  return zone[LAYER_GROUND] == 0 ? base : zone[LAYER_GROUND] == 1 ? 3 * base / 4 : base / 2;
}

Refusal supply_check(const State *state, const Unit *unit) {
  if (unit_is_embarked(unit)) return REFUSED_NOT_CAPABLE;
  if (!unit->fresh) return REFUSED_ALREADY_ACTED;
  if (unit->ammo >= unit->own.ammo && unit->fuel >= unit_max_fuel(state->scenario, unit))
    return REFUSED_NOTHING_LACKING;
  return unit->supply_rate > 0 ? ACCEPTED : REFUSED_NO_SUPPLY;
}

static int gain(int level, int maximum, int rate) {
  return max_int(0, min_int(maximum - level, max_int(1, rate * maximum / 100)));
}

void supply_unit(Game *game, Unit *unit, bool automatic) {
  int ammo = gain(unit->ammo, unit->own.ammo, unit->supply_rate);
  int fuel = gain(unit->fuel, unit_max_fuel(game->state->scenario, unit), unit->supply_rate);
  unit->ammo += ammo;
  unit->fuel += fuel;
  unit_spend(unit);
  if (!game->sink || unit->strength == 0) return;
  Event event = event_of(EVENT_SUPPLY, unit, NULL);
  event.ammo = ammo;
  event.fuel = fuel;
  event.automatic = automatic;
  event_emit(game->sink, &event);
}

// Aircraft destroyed in this turn are not left out, as in the original: one that would also have
// crashed empties its old slot once more.
void supply_end_turn(Game *game) {
  State *state = game->state;
  const Scenario *scenario = state->scenario;
  if (!scenario->options.supply) return;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->side != state->side || !unit_uses_fuel(scenario, unit)) continue;
    const Profile *profile = unit_profile(scenario, unit);
    bool flies = profile->flags & UNIT_FLYING;
    if (flies) {
      if (unit->movement > 0) unit->fuel = (int16_t)max_int(0, unit->fuel - profile->movement / 2);
      unit->supply_rate = (int16_t)supply_rate(state, unit);
      if (unit->supply_rate > 0) unit->fresh = true;
    }
    if (supply_check(state, unit) == ACCEPTED) supply_unit(game, unit, true);
    if (!flies || unit->fuel > 0) continue;
    if (unit->strength > 0)
      roster_remove(game, unit, REMOVED_CRASHED, NULL);
    else
      roster_take(state, unit);
  }
}
