// From a scenario to its formations, and between a state and its number.
#include "operations/formation.h"

#include <string.h>

#include "rules/purchase.h"
#include "rules/transport.h"
#include "rules/turn.h"
#include "rules/victory.h"

// The most bits in one turn's table, which is 4 MB.
enum { MAX_POSITIONS = 1 << 25, MAX_FUEL = 30, MAX_HEXES = 1024 };

static bool can_ever_enter(const Scenario *scenario, int type, Hex hex) {
  if (type == NONE || !hex_is_inner(&scenario->map, hex)) return false;
  int move_type = scenario->types[type].profile.move_type;
  for (int i = 0; i < scenario->weather_count; i++)
    if (scenario->weathers[i].move_cost[move_type][scenario->map.tiles[hex]] != COST_IMPASSABLE)
      return true;
  return false;
}

// Where the type of a bridge or a gun is kept; NULL for a lead.
static int *role_of(Formations *all, int type) {
  unsigned flags = all->scenario->types[type].profile.flags;
  if (flags & UNIT_BRIDGE_ENG) return &all->bridge_type;
  return flags & UNIT_ARTILLERY ? &all->gun_type : NULL;
}

static bool cast_unit(Formations *all, const UnitSetup *unit) {
  const Scenario *scenario = all->scenario;
  if (unit->hex == NONE || unit->transport != NONE) return false;
  if (scenario->nations[unit->nation].side == PLANNING_SIDE) {
    int *role = role_of(all, unit->type);
    if (role) return *role == NONE && (*role = unit->type) != NONE;
    return !all->lead && (all->lead = unit);
  }
  if (scenario->types[unit->type].profile.movement > 0) return !all->patrol && (all->patrol = unit);
  return all->roadblock_count < MAX_ROADBLOCKS && (all->roadblocks[all->roadblock_count++] = unit);
}

static bool is_for_sale(const Scenario *scenario, int type) {
  return type != NONE && scenario->options.purchase &&
         purchase_is_offered(scenario, PLANNING_SIDE, type);
}

static bool cast(Formations *all) {
  const Scenario *scenario = all->scenario;
  for (int i = 0; i < scenario->unit_count; i++)
    if (!cast_unit(all, &scenario->units[i])) return false;
  for (int type = 0; type < scenario->type_count; type++) {
    if (!is_for_sale(scenario, type)) continue;
    int *role = role_of(all, type);
    if (!role || *role != NONE || scenario->sides[PLANNING_SIDE].unit_limit != 2) return false;
    *role = type;
  }
  return all->lead && !all->patrol == !scenario->operation->patrol;
}

static bool list_objectives(Formations *all) {
  for (int i = 0; i < all->scenario->flag_count; i++) {
    const Flag *flag = &all->scenario->flags[i];
    if (!flag_is_hostile(all->scenario, flag, PLANNING_SIDE)) continue;
    if (!flag->objective || all->objective_count == MAX_OBJECTIVES) return false;
    all->objectives[all->objective_count++] = i;
  }
  return all->objective_count > 0;
}

static bool list_spots(Formations *all) {
  const Scenario *scenario = all->scenario;
  int types[] = {all->lead->type, scenario->sides[PLANNING_SIDE].pools[POOL_SEA].type};
  for (int afloat = 0; afloat < 2; afloat++)
    for (Hex hex = 0; hex < scenario->map.size; hex++) {
      if (!can_ever_enter(scenario, types[afloat], hex)) continue;
      if (all->spot_count == MAX_SPOTS) return false;
      all->spots[all->spot_count++] = (Spot){hex, afloat};
    }
  return true;
}

// Whether a bridge or a gun can be at a hex, in reserve, or missing.
static bool can_be(const Scenario *scenario, int type, Hex place) {
  if (place >= 0) return can_ever_enter(scenario, type, place);
  return is_for_sale(scenario, type) || (place == NONE && type == NONE);
}

static bool list_supports(Formations *all) {
  const Scenario *scenario = all->scenario;
  int limit = scenario->sides[PLANNING_SIDE].unit_limit;
  for (Hex gun = IN_RESERVE; gun < scenario->map.size; gun++) {
    if (!can_be(scenario, all->gun_type, gun)) continue;
    int shells = gun < 0 ? 0 : scenario->types[all->gun_type].profile.ammo;
    for (unsigned cleared = 0; cleared < 1u << all->roadblock_count; cleared++)
      for (Hex bridge = IN_RESERVE; bridge < scenario->map.size; bridge++) {
        if (__builtin_popcount(cleared) > shells || !can_be(scenario, all->bridge_type, bridge) ||
            (limit > 0 && 1 + (gun != NONE) + (bridge != NONE) > limit))
          continue;
        if (all->support_count == MAX_SUPPORTS) return false;
        all->supports[all->support_count++] = (Support){bridge, gun, cleared};
      }
  }
  return all->support_count > 0;
}

const char *formations_init(Formations *all, const Scenario *scenario) {
  *all = (Formations){.scenario = scenario, .bridge_type = NONE, .gun_type = NONE};
  if (!cast(all))
    return "allows the first side one unit, a bridge and a gun, and the second four roadblocks "
           "and the unit that patrols";
  if (!list_objectives(all)) return "needs from 1 to 8 enemy flags, all of them objectives";
  all->fuels = scenario->types[all->lead->type].profile.fuel + 1;
  bool fits = scenario->map.size <= MAX_HEXES && all->fuels <= MAX_FUEL + 1 && list_spots(all) &&
              list_supports(all);
  all->count = all->support_count * all->spot_count * all->fuels;
  fits = fits && all->count > 0 &&
         (int64_t)all->count << max_int(7, all->objective_count) <= MAX_POSITIONS;
  if (!fits) return "has too many positions to solve";
  State *state = state_new(scenario);
  bool numbered = position_of(all, state).formation != NONE;
  state_free(state);
  return numbered ? NULL : "has a unit on a hex that it could never enter";
}

int formations_objective_at(const Formations *all, Hex hex) {
  for (int i = 0; i < all->objective_count; i++)
    if (all->scenario->flags[all->objectives[i]].hex == hex) return i;
  return NONE;
}

bool formation_is_possible(const Formations *all, int formation, int turn) {
  const Support *support = &all->supports[formation_support(all, formation)];
  Hex hex = all->spots[formation_spot(all, formation)].hex;
  for (int i = 0; i < all->roadblock_count; i++)
    if (all->roadblocks[i]->hex == hex && !(support->cleared >> i & 1)) return false;
  return hex != support->bridge && hex != support->gun &&
         hex != operation_patrol(all->scenario->operation, turn);
}

bool formations_is_exposed(const Formations *all, Hex hex, int turn) {
  Hex patrol = operation_patrol(all->scenario->operation, turn);
  return patrol != NONE && hex_distance(&all->scenario->map, patrol, hex) <= 1;
}

static int number_of(const Formations *all, const Unit *lead, Support support) {
  int spot = 0, index = 0;
  while (spot < all->spot_count && (all->spots[spot].hex != lead->hex ||
                                    all->spots[spot].afloat != (lead->carriage == AT_SEA)))
    spot++;
  while (index < all->support_count && memcmp(&all->supports[index], &support, sizeof support))
    index++;
  if (spot == all->spot_count || index == all->support_count) return NONE;
  return (index * all->spot_count + spot) * all->fuels + lead->fuel;
}

Position position_of(const Formations *all, const State *state) {
  Position position = {NONE, 0};
  for (int i = 0; i < all->objective_count; i++)
    if (state->flags[all->objectives[i]].side == PLANNING_SIDE) position.taken |= 1u << i;
  Support support = {NONE, NONE, (1u << all->roadblock_count) - 1};
  const Unit *lead = NULL;
  for (const Unit *unit = state->reserve; unit < state->reserve + state->reserve_count; unit++)
    *(unit->type == all->gun_type ? &support.gun : &support.bridge) = IN_RESERVE;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->strength == 0) continue;
    if (unit->side != PLANNING_SIDE) {
      for (int i = 0; i < all->roadblock_count; i++)
        if (all->roadblocks[i]->hex == unit->hex) support.cleared &= ~(1u << i);
    } else if (unit->type == all->lead->type) {
      lead = unit;
    } else {
      *(unit->type == all->gun_type ? &support.gun : &support.bridge) = unit->hex;
    }
  }
  if (lead) position.formation = number_of(all, lead, support);
  return position;
}

static Unit unit_at(const Scenario *scenario, const UnitSetup *like, int type, Hex hex) {
  UnitSetup setup = *like;
  setup.hex = hex;
  if (type != like->type) setup.type = type, setup.tag = NONE;
  return unit_make(scenario, &setup);
}

static void add_support(State *state, const Formations *all, int type, Hex place, int shots) {
  if (place == NONE) return;
  Unit unit = unit_at(all->scenario, all->lead, type, place == IN_RESERVE ? NONE : place);
  unit.ammo = (int16_t)(unit.ammo - shots);
  (place == IN_RESERVE ? state_add_reserve : state_add_unit)(state, &unit);
}

void sandbox_begin(Sandbox *sandbox, const Formations *all, Position position, int turn) {
  const Scenario *scenario = all->scenario;
  int formation = position.formation;
  const Support *support = &all->supports[formation_support(all, formation)];
  const Spot *spot = &all->spots[formation_spot(all, formation)];
  State *state = sandbox->game.state;
  state_copy_bare(state, sandbox->blank);
  state->turn = turn;
  Unit unit = unit_at(scenario, all->lead, all->lead->type, spot->hex);
  unit.fuel = (int16_t)formation_fuel(all, formation);
  if (spot->afloat) transport_board(state, &unit, POOL_SEA);
  state_add_unit(state, &unit);
  add_support(state, all, all->bridge_type, support->bridge, 0);
  add_support(state, all, all->gun_type, support->gun, __builtin_popcount(support->cleared));
  for (int i = 0; i < all->roadblock_count; i++) {
    unit = unit_make(scenario, all->roadblocks[i]);
    if (!(support->cleared >> i & 1)) state_add_unit(state, &unit);
  }
  if (all->patrol) {
    unit = unit_at(scenario, all->patrol, all->patrol->type, scenario->operation->patrol[turn]);
    state_add_unit(state, &unit);
  }
  for (unsigned left = position.taken; left; left &= left - 1) {
    Hex town = scenario->flags[all->objectives[__builtin_ctz(left)]].hex;
    unit = unit_at(scenario, all->lead, all->lead->type, town);
    victory_release(&sandbox->game, &unit);
  }
  turn_begin(&sandbox->game, PLANNING_SIDE);
  const int *income = scenario->sides[PLANNING_SIDE].income;
  state->sides[PLANNING_SIDE].prestige += income[0] - income[turn];
}
