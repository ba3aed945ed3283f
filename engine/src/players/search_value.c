// What a position is worth to the `search` player: forces, flags, and the way left to its goals.
// A point of strength of an average unit is worth about 100.
#include "players/search.h"

#include <string.h>

// Chosen by playing against `cpu` on the ladder and on four kukgen scenarios (docs/search.md).
enum {
  VICTORY = 100000,
  OBJECTIVE = 1500,
  OTHER_FLAG = 150,
  GUARD = 400,   // a unit on an objective that the side began with
  OUTPOST = 300, // a unit on one that it took
  // A unit's existence and condition, in percent of its points of strength.
  BODY = 200,
  ENTRENCHMENT = 2,
  DEFENDER_ENTRENCHMENT = 6,
  ENEMY_ENTRENCHMENT = 4,
  FULL_TANK = 10,
  // A hex of progress: for a defender, for an attacker against the clock, and otherwise at the
  // start, with what is added by the last turn.
  DEFENDER_HASTE = 5,
  ATTACKER_HASTE = 40,
  HASTE = 15,
  LATE_HASTE = 30,
  // A hostile unit's worth, in percent of a friend's: to a defender, on an objective, and
  // otherwise.
  DEFENDER_ZEAL = 80,
  SIEGE_ZEAL = 160,
  ZEAL = 120,
};

// In movement points.
enum { FAR = 4000, BARRIER = 12 };

void judge_init(Judge *judge, const Scenario *scenario, int side) {
  int winner = scenario->otherwise.winner;
  *judge = (Judge){
      .scenario = scenario,
      .side = side,
      .defends = winner != NONE && side_is_friend(scenario, side, winner),
      .to_goal = allocate(scenario->move_type_count, sizeof(uint16_t *)),
      .surveyed = allocate(scenario->move_type_count, sizeof(bool)),
      .goals = allocate(scenario->map.size * (LAYERS + 1), sizeof(Hex)),
      .queue = allocate(scenario->map.size, sizeof(Hex)),
      .queued = allocate(scenario->map.size, sizeof(bool)),
  };
}

void judge_release(Judge *judge) {
  for (int type = 0; type < judge->scenario->move_type_count; type++) free(judge->to_goal[type]);
  free(judge->to_goal);
  free(judge->surveyed);
  free(judge->goals);
  free(judge->queue);
  free(judge->queued);
}

static void add_objectives(Judge *judge, const State *known, bool friendly) {
  const Scenario *scenario = judge->scenario;
  for (const Flag *flag = known->flags; flag < known->flags + scenario->flag_count; flag++)
    if (flag->objective && hex_is_inner(&scenario->map, flag->hex) && flag->side != NONE &&
        flag_is_friendly(scenario, flag, judge->side) == friendly)
      judge->goals[judge->goal_count++] = flag->hex;
}

static int haste(const Judge *judge, int turn) {
  if (judge->defends) return DEFENDER_HASTE;
  if (judge->scenario->check_every_turn) return ATTACKER_HASTE;
  return HASTE + LATE_HASTE * turn / judge->scenario->turns;
}

void judge_set_goals(Judge *judge, const State *known) {
  const Scenario *scenario = judge->scenario;
  judge->goal_count = 0;
  add_objectives(judge, known, judge->defends);
  if (scenario->end_when_no_units)
    for (const Unit *unit = known->units; unit < known->units + known->unit_count; unit++)
      if (!state_is_friend(known, unit)) judge->goals[judge->goal_count++] = unit->hex;
  if (judge->goal_count == 0) add_objectives(judge, known, !judge->defends);
  judge->haste = haste(judge, known->turn);
  judge->weather = known->weather;
  memset(judge->surveyed, 0, scenario->move_type_count * sizeof(bool));
}

// Ground that a unit cannot cross is only very dear, so that every hex has a way to a goal.
static int step_cost(int cost) {
  return cost == COST_IMPASSABLE ? BARRIER : cost == COST_ALL ? 4 : min_int(cost, BARRIER);
}

// Spreads outwards from the goals, and takes up a hex again whenever its cost falls.
static void survey(Judge *judge, int move_type) {
  const Map *map = &judge->scenario->map;
  if (!judge->to_goal[move_type]) judge->to_goal[move_type] = allocate(map->size, sizeof(uint16_t));
  uint16_t *costs = judge->to_goal[move_type];
  for (Hex hex = 0; hex < map->size; hex++) costs[hex] = judge->goal_count ? FAR : 0;
  int head = 0, waiting = 0;
  for (int i = 0; i < judge->goal_count; i++) {
    Hex goal = judge->goals[i];
    if (costs[goal]) judge->queued[judge->queue[waiting++] = goal] = true;
    costs[goal] = 0;
  }
  for (; waiting > 0; waiting--, head = (head + 1) % map->size) {
    Hex hex = judge->queue[head], around[DIRECTIONS];
    judge->queued[hex] = false;
    int step = costs[hex] ? step_cost(judge->weather->move_cost[move_type][map->terrain[hex]]) : 1;
    for (int i = hex_neighbors(map, hex, around); i-- > 0;) {
      if (costs[hex] + step >= costs[around[i]]) continue;
      costs[around[i]] = (uint16_t)(costs[hex] + step);
      if (!judge->queued[around[i]]) judge->queue[(head + waiting++) % map->size] = around[i];
      judge->queued[around[i]] = true;
    }
  }
  judge->surveyed[move_type] = true;
}

int judge_goal_distance(Judge *judge, const Unit *unit, Hex hex) {
  if (!judge->surveyed[unit->own.move_type]) survey(judge, unit->own.move_type);
  return judge->to_goal[unit->own.move_type][hex];
}

int judge_strength(const Unit *unit) {
  int attack = 0;
  for (int type = 0; type < MAX_TARGET_TYPES; type++)
    attack = max_int(attack, unit->own.attack[type]);
  return 32 + 4 * min_int(60, attack + unit->own.ground_defense + unit->own.range);
}

// The last rounds count most.
static int readiness(const Unit *unit) {
  static const int BY_ROUNDS[] = {0, 10, 16, 20, 22, 23};
  return BY_ROUNDS[max_int(0, min_int(unit->ammo, COUNT_OF(BY_ROUNDS) - 1))];
}

// `condition` is a bonus in percent.
static int force(const Unit *unit, int condition) {
  return judge_strength(unit) * (BODY + unit->strength * (100 + condition)) / 100;
}

static int airfield_distance(const State *state, const Unit *unit) {
  const Scenario *scenario = state->scenario;
  int nearest = MAX_POINTS;
  for (const Flag *flag = state->flags; flag < state->flags + scenario->flag_count; flag++)
    if (state_terrain_flags(state, flag->hex) & TERRAIN_SUPPLY_AIR &&
        flag_is_friendly(scenario, flag, unit->side))
      nearest = min_int(nearest, hex_distance(&scenario->map, unit->hex, flag->hex) - 1);
  return max_int(0, nearest);
}

// An aircraft goes home when it has no ammunition, and before it lacks the fuel to.
static int flight_cost(Judge *judge, const State *state, const Unit *unit) {
  int home = airfield_distance(state, unit);
  int shortfall = unit->own.fuel ? home + unit->own.movement - unit->fuel : 0;
  if (home > 0 && shortfall > 0) return 400 + 50 * home;
  if (unit->ammo <= 0 && unit->own.ammo > 0) return 200 + 20 * home;
  return min_int(200, 4 * judge_goal_distance(judge, unit, unit->hex));
}

static int guard_bonus(const Judge *judge, const State *state, const Unit *unit) {
  int index = scenario_flag_index(judge->scenario, unit->hex);
  if (index == NONE || !state->flags[index].objective) return 0;
  bool home = flag_is_friendly(judge->scenario, &judge->scenario->flags[index], judge->side);
  return home ? GUARD : OUTPOST;
}

int judge_own_unit(Judge *judge, const State *state, const Unit *unit) {
  int condition = readiness(unit) +
                  (judge->defends ? DEFENDER_ENTRENCHMENT : ENTRENCHMENT) * unit->entrenchment;
  if (unit->own.flags & UNIT_FLYING)
    return force(unit, condition) - flight_cost(judge, state, unit);
  if (unit_uses_fuel(state->scenario, unit)) condition += FULL_TANK * min_int(unit->fuel, 12) / 12;
  int way = max_int(0, judge_goal_distance(judge, unit, unit->hex) - max_int(1, unit->own.range));
  // Counted from where the acting unit stands, so that a far unit is not worth less than none.
  int progress = judge->haste * (unit->strength + 5) * (judge->furthest - way) / 15;
  return force(unit, condition) + guard_bonus(judge, state, unit) + progress;
}

int judge_flag(const Flag *flag) {
  return flag->objective ? OBJECTIVE : OTHER_FLAG;
}

int judge_position(Judge *judge, const State *state) {
  const Scenario *scenario = judge->scenario;
  int value = 0;
  // An outcome after the last turn may count units that the side does not know of.
  if (state->outcome && state->turn < scenario->turn_limit && state->outcome->winner != NONE)
    value += side_is_friend(scenario, judge->side, state->outcome->winner) ? VICTORY : -VICTORY;
  for (const Flag *flag = state->flags; flag < state->flags + scenario->flag_count; flag++)
    if (flag_is_friendly(scenario, flag, judge->side)) value += judge_flag(flag);
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->strength == 0) continue;
    if (side_is_friend(scenario, judge->side, unit->side)) {
      value += judge_own_unit(judge, state, unit);
      continue;
    }
    const Flag *flag = unit->layer == LAYER_GROUND ? state_flag_at(state, unit->hex) : NULL;
    int zeal = judge->defends ? DEFENDER_ZEAL : flag && flag->objective ? SIEGE_ZEAL : ZEAL;
    value -=
        force(unit, readiness(unit) / 2 + ENEMY_ENTRENCHMENT * unit->entrenchment) * zeal / 100;
  }
  return value;
}
