// How the `cpu` player deploys, merges and finds supply.
#include <limits.h>

#include "players/cpu.h"

static int distance_to_hostile_objective(const View *view, Hex hex) {
  const Scenario *scenario = view_scenario(view);
  int nearest = INT_MAX;
  for (const Flag *flag = view_flags(view); flag < view_flags(view) + scenario->flag_count; flag++)
    if (flag->objective && flag_is_hostile(scenario, flag, view_side(view)))
      nearest = min_int(nearest, hex_distance(&scenario->map, hex, flag->hex));
  return nearest;
}

// As near as it can to a hostile objective, but not on another side's flag or aboard a ship.
bool cpu_deploy(View *view, const Unit *unit, Options *scratch, Order *order) {
  scratch->count = 0;
  view_reserve_options(view, unit, scratch);
  const Map *map = &view_scenario(view)->map;
  int nearest = INT_MAX, distance = 0;
  Hex measured = NONE; // the hex that `distance` is of
  for (int i = 0; i < scratch->count; i++) {
    const Option *option = &scratch->items[i];
    if (option->order.kind != ORDER_DEPLOY || option->embarks) continue;
    const Flag *flag = view_flag_at(view, option->order.to);
    if (flag && flag->side != NONE && flag->side != unit->side) continue;
    // A hex is nearer than the last one by at most the distance between the two.
    if (measured != NONE && distance - hex_distance(map, measured, option->order.to) >= nearest)
      continue;
    distance = distance_to_hostile_objective(view, measured = option->order.to);
    if (distance >= nearest) continue;
    nearest = distance;
    *order = option->order;
  }
  return nearest < INT_MAX;
}

// With the strongest partner, whenever there is one.
bool cpu_merge(const View *view, const Unit *unit, Order *order) {
  const int *steps = hex_steps(&view_scenario(view)->map, unit->hex);
  const Unit *strongest = NULL;
  for (int d = 0; d < DIRECTIONS; d++) {
    const Unit *partner = view_partner(view, unit, unit->hex + steps[d]);
    if (partner && (!strongest || partner->strength > strongest->strength)) strongest = partner;
  }
  if (strongest) *order = unit_order(unit, ORDER_MERGE, strongest->hex);
  return strongest;
}

bool cpu_is_low(const View *view, const Unit *unit) {
  const Scenario *scenario = view_scenario(view);
  int low_fuel = unit_profile(scenario, unit)->flags & UNIT_FLYING ? 20 : 10;
  return (unit_uses_fuel(scenario, unit) && unit->fuel <= low_fuel) ||
         (unit->carriage == ON_FOOT && unit->ammo <= min_int(2, unit->own.ammo / 5));
}

// The nearest of some hexes to one, with ties in map order.
typedef struct {
  Hex to, hex;
  int distance;
} Nearest;

static void consider(Nearest *nearest, const Map *map, Hex hex) {
  int distance = hex_distance(map, nearest->to, hex);
  if (distance < nearest->distance || (distance == nearest->distance && hex < nearest->hex))
    *nearest = (Nearest){nearest->to, hex, distance};
}

static Nearest find_depot(const View *view, const Unit *unit) {
  const Scenario *scenario = view_scenario(view);
  Nearest depot = {unit->hex, NONE, INT_MAX};
  for (int i = 0; i < scenario->flag_count; i++)
    if (view_is_depot(view, unit, scenario->flags[i].hex))
      consider(&depot, &scenario->map, scenario->flags[i].hex);
  if (!(unit_profile(scenario, unit)->flags & UNIT_CARRIER_OK)) return depot;
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref)) {
    const Unit *ship = view_friend(view, ref);
    if (ship && view_is_depot(view, unit, ship->hex)) consider(&depot, &scenario->map, ship->hex);
  }
  return depot;
}

// Towards the nearest depot, if the unit can get any nearer.
bool cpu_seek_depot(View *view, UnitRef ref, Order *order) {
  const Unit *unit = view_friend(view, ref);
  if (unit->movement == 0 || !view_allows(view, ORDER_MOVE)) return false;
  Nearest depot = find_depot(view, unit);
  if (depot.hex == NONE) return false;
  Nearest stop = {depot.hex, NONE, INT_MAX};
  const Reach *reach = view_reach(view, ref);
  for (int i = 0; i < reach->count; i++)
    if (reach_has(reach, reach->hexes[i], REACH_DESTINATION))
      consider(&stop, &view_scenario(view)->map, reach->hexes[i]);
  *order = unit_order(unit, ORDER_MOVE, stop.hex);
  return stop.distance < depot.distance;
}
