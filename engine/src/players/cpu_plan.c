// How the `cpu` player chooses a unit's hex. Each candidate is worth its hex score, or that plus
// the score of the best attack from it; the first of the best is taken, so staying wins ties.
#include <limits.h>

#include "players/cpu.h"

struct Planner {
  Targets targets;
  Hex *candidates;
  bool *listed;   // by hex: it is among the candidates
  bool *in_range; // by hex: some target can be attacked from it
  Axial *marks;   // a ground unit's goals, or the bombers that an interceptor could escort
  int mark_count, mark_room;
  int *objectives, objective_count; // indexes of flags
};

typedef struct {
  Planner *planner;
  View *view;
  const Scenario *scenario;
  const Unit *unit;
  const Profile *profile;
  int distance; // that it can go at most
} Scout;

Planner *cpu_planner_new(const Scenario *scenario) {
  Planner *planner = allocate(1, sizeof *planner);
  planner->targets.items = grow_list(NULL, &planner->targets.room, 0, sizeof(Target));
  planner->candidates = reallocate(NULL, scenario->map.size, sizeof(Hex));
  planner->listed = allocate(scenario->map.size, sizeof(bool));
  planner->in_range = allocate(scenario->map.size, sizeof(bool));
  planner->objectives = allocate(scenario->flag_count, sizeof(int));
  for (int i = 0; i < scenario->flag_count; i++)
    if (scenario->flags[i].objective) planner->objectives[planner->objective_count++] = i;
  return planner;
}

void cpu_planner_free(Planner *planner) {
  free(planner->targets.items);
  free(planner->candidates);
  free(planner->listed);
  free(planner->in_range);
  free(planner->marks);
  free(planner->objectives);
  free(planner);
}

static int nearest_mark(const Planner *planner, Axial from) {
  int nearest = planner->mark_count ? INT_MAX : 0;
  for (int i = 0; i < planner->mark_count; i++)
    nearest = min_int(nearest, axial_distance(from, planner->marks[i]));
  return nearest;
}

static void add_mark(Planner *planner, Axial mark) {
  planner->marks =
      grow_list(planner->marks, &planner->mark_room, planner->mark_count + 1, sizeof mark);
  planner->marks[planner->mark_count++] = mark;
}

// Attackers head for hostile objectives, and defenders for friendly ones.
static void mark_goals(const Scout *scout) {
  Planner *planner = scout->planner;
  const Map *map = &scout->scenario->map;
  int k = cpu_aggression(scout->view);
  for (int i = 0; i < planner->objective_count && k != 0; i++) {
    const Flag *flag = &view_flags(scout->view)[planner->objectives[i]];
    if ((k > 0 ? flag_is_hostile : flag_is_friendly)(scout->scenario, flag, scout->unit->side))
      add_mark(planner, hex_axial(map, flag->hex));
  }
  // Keeps only those that can be the nearest to some hex in reach.
  Axial from = hex_axial(map, scout->unit->hex);
  int limit = nearest_mark(planner, from) + 2 * scout->distance, kept = 0;
  for (int i = 0; i < planner->mark_count; i++)
    if (axial_distance(from, planner->marks[i]) <= limit)
      planner->marks[kept++] = planner->marks[i];
  planner->mark_count = kept;
}

static bool has_escort(const Scout *scout, const Unit *bomber) {
  const int *steps = hex_steps(&scout->scenario->map, bomber->hex);
  for (int d = 0; d < DIRECTIONS; d++) {
    UnitRef ref = view_unit_at(scout->view, bomber->hex + steps[d], LAYER_AIR);
    const Unit *other = ref == NONE ? NULL : view_friend(scout->view, ref);
    if (other && other != scout->unit &&
        unit_profile(scout->scenario, other)->flags & UNIT_INTERCEPTOR)
      return true;
  }
  return false;
}

static void mark_lone_bombers(const Scout *scout) {
  Planner *planner = scout->planner;
  UnitRefs near = view_units_near(scout->view, scout->unit->hex, scout->distance + 1, false);
  for (int i = 0; i < near.count; i++) {
    const Unit *other = view_friend(scout->view, near.refs[i]);
    if (other->layer == LAYER_AIR && unit_profile(scout->scenario, other)->flags & UNIT_BOMBER &&
        !has_escort(scout, other))
      add_mark(planner, hex_axial(&scout->scenario->map, other->hex));
  }
}

static int escort_score(const Scout *scout, Hex hex) {
  Axial from = hex_axial(&scout->scenario->map, hex);
  int score = 0;
  for (int i = 0; i < scout->planner->mark_count; i++)
    score += 2000 * (axial_distance(from, scout->planner->marks[i]) == 1);
  return score;
}

static int terrain_score(const Scout *scout, int tile) {
  const Terrain *terrain = &scout->scenario->terrains[tile];
  unsigned flags = view_weather(scout->view)->terrain_flags[tile];
  bool infantry = scout->profile->flags & UNIT_INFANTRY;
  int score = (2 * terrain->min_entrenchment + terrain->max_entrenchment) * (infantry ? 2 : 1);
  score -= 5 * max_int(0, scout->profile->initiative - terrain->max_initiative);
  if (flags & TERRAIN_RIVER) score -= 50;
  if (flags & TERRAIN_SWAMP) score -= 30;
  if (flags & TERRAIN_INF_CLOSE_DEF) score += infantry ? 30 : -20;
  return score;
}

static bool looks_empty(const Scout *scout, Hex hex) {
  return view_unit_at(scout->view, hex, LAYER_GROUND) == NONE;
}

static int flag_score(const Scout *scout, Hex hex) {
  const Flag *flag = view_flag_at(scout->view, hex);
  if (!flag_is_hostile(scout->scenario, flag, scout->unit->side)) return 0;
  if (scout->profile->flags & UNIT_SWIMMING) return -1000;
  return !looks_empty(scout, hex) ? 0 : flag->objective ? 1200 : 600;
}

static int landing_score(const Scout *scout, Hex hex, bool shore) {
  if (shore) return 1000;
  const Map *map = &scout->scenario->map;
  const uint8_t *costs = view_weather(scout->view)->move_cost[scout->unit->own.move_type];
  const int *steps = hex_steps(map, hex);
  for (int d = 0; d < DIRECTIONS && scout->unit->fresh; d++)
    if (costs[map->tiles[hex + steps[d]]] != COST_IMPASSABLE && looks_empty(scout, hex + steps[d]))
      return 500;
  return 0;
}

// All of a hex's score but the cost of arriving mounted.
static int hex_score(const Scout *scout, Hex hex, bool shore) {
  const Map *map = &scout->scenario->map;
  if (scout->profile->flags & UNIT_FLYING) return escort_score(scout, hex);
  int score = terrain_score(scout, map->tiles[hex]) + flag_score(scout, hex);
  if (scout->unit->carriage == AT_SEA) score += landing_score(scout, hex, shore);
  return score - 100 * nearest_mark(scout->planner, hex_axial(map, hex));
}

// Whether any hex within 6 is unseen, or holds a hostile surface unit that could drive up.
static bool is_unsafe_to_mount(const Scout *scout, Hex to) {
  enum { RADIUS = 6 };
  const Map *map = &scout->scenario->map;
  Axial center = hex_axial(map, to);
  for (int x = center.q - RADIUS; x <= center.q + RADIUS; x++) {
    HexSpan span = hex_span(map, center, RADIUS, x);
    for (Hex hex = span.first; hex <= span.last; hex++) {
      if (!view_sees(scout->view, hex)) return true;
      UnitRef ref = view_unit_at(scout->view, hex, LAYER_GROUND);
      if (ref == NONE || view_friend(scout->view, ref)) continue;
      Unit enemy = view_unit(scout->view, ref);
      if (unit_profile(scout->scenario, &enemy)->movement >= hex_distance(map, hex, to) - 1)
        return true;
    }
  }
  return false;
}

// Breadth first from the unit's hex, only through hexes where it could stop. So a hex beyond a
// friend may be overlooked.
static int list_candidates(Planner *planner, const Map *map, const Reach *reach) {
  Hex *candidates = planner->candidates;
  bool *listed = planner->listed;
  int count = 1;
  for (int i = 0; i < count; i++) {
    const int *steps = hex_steps(map, candidates[i]);
    for (int d = 0; d < DIRECTIONS; d++) {
      Hex hex = candidates[i] + steps[d];
      // With no branch, as one would be hard to predict. The list has room for one hex more.
      bool is_stop = reach_has(reach, hex, REACH_DESTINATION | REACH_SHORE);
      candidates[count] = hex;
      count += is_stop > listed[hex];
      listed[hex] = is_stop;
    }
  }
  for (int i = 0; i < count; i++) listed[candidates[i]] = false;
  return count;
}

static Plan choose(const Scout *scout, const Reach *reach, int count) {
  const Planner *planner = scout->planner;
  bool can_land = scout->unit->carriage == AT_SEA && view_allows(scout->view, ORDER_DEBARK_SEA);
  Unit copy = *scout->unit;
  Plan best = {NONE, false, NULL};
  int best_value = INT_MIN;
  for (int i = 0; i < count; i++) {
    Hex hex = planner->candidates[i];
    unsigned flags = i == 0 ? REACH_DESTINATION : reach->marks[hex].flags;
    bool lands = can_land && flags & REACH_SHORE;
    if (!lands && !(flags & REACH_DESTINATION)) continue;
    int value = hex_score(scout, hex, lands);
    Shot shot = {NULL, 0};
    if (flags & REACH_MOUNT) {
      if (value > best_value && is_unsafe_to_mount(scout, hex)) value -= 1000;
    } else if (count == 1 || planner->in_range[hex]) {
      shot = cpu_best_shot(scout->view, &copy, hex, &planner->targets);
      if (shot.score <= 0) shot = (Shot){NULL, 0};
    }
    if (value + shot.score <= best_value) continue;
    best_value = value + shot.score;
    best = (Plan){hex, lands, shot.target};
  }
  return best;
}

static void set_in_range(Planner *planner, const Map *map, bool value) {
  for (int i = 0; i < planner->targets.count; i++) {
    const Target *target = &planner->targets.items[i];
    for (int x = target->place.q - target->range; x <= target->place.q + target->range; x++) {
      HexSpan span = hex_span(map, target->place, target->range, x);
      for (Hex hex = span.first; hex <= span.last; hex++) planner->in_range[hex] = value;
    }
  }
}

Plan cpu_plan(Planner *planner, View *view, UnitRef ref, bool holds) {
  const Scenario *scenario = view_scenario(view);
  const Unit *unit = view_friend(view, ref);
  const Profile *profile = unit_profile(scenario, unit);
  Scout scout = {planner, view, scenario, unit, profile, 0};
  if (!holds && unit->movement > 0 && view_allows(view, ORDER_MOVE)) {
    int riding = unit->transport == NONE ? 0 : scenario->types[unit->transport].profile.movement;
    scout.distance = max_int(profile->movement, riding);
  }
  planner->targets.count = planner->mark_count = 0;
  if (!(profile->flags & UNIT_ATTACK_FIRST))
    cpu_find_targets(view, unit, min_int(scout.distance, profile->movement), &planner->targets);

  bool flies = profile->flags & UNIT_FLYING;
  if (scout.distance > 0 && !flies) mark_goals(&scout);
  if (scout.distance > 0 && flies && profile->flags & UNIT_INTERCEPTOR) mark_lone_bombers(&scout);
  // An aircraft with nothing to attack or escort finds every hex alike.
  bool stays = scout.distance == 0 || (flies && planner->targets.count + planner->mark_count == 0);
  if (stays && planner->targets.count == 0) return (Plan){unit->hex, false, NULL};
  planner->candidates[0] = unit->hex;
  if (stays) return choose(&scout, NULL, 1);
  const Reach *reach = view_reach(view, ref);
  set_in_range(planner, &scenario->map, true);
  Plan plan = choose(&scout, reach, list_candidates(planner, &scenario->map, reach));
  set_in_range(planner, &scenario->map, false);
  return plan;
}

const Target *cpu_plan_bombardment(Planner *planner, View *view, const Unit *unit) {
  cpu_find_targets(view, unit, 0, &planner->targets);
  if (planner->targets.count == 0) return NULL;
  Unit copy = *unit;
  return cpu_best_shot(view, &copy, unit->hex, &planner->targets).target;
}
