// How the `cpu` player scores attacks. With aggression k:
//
//   (20 + 10k) + 10(k + 3) x expected kills - 10(2 - k) x expected losses - rugged-defence chance
//
// A gun counts as one kill more. If no target scores above 0, those on objectives gain 100.
#include "players/cpu.h"

// How far from its target the unit can be, or NONE; asked of the rules, on a copy put nearby.
static int attack_range(const View *view, Unit *copy, UnitRef target, Hex hex) {
  copy->hex = hex;
  if (!view_can_attack(view, copy, target)) return NONE;
  int range = unit_profile(view_scenario(view), copy)->range;
  copy->hex = hex + 1;
  return range > 0 ? range : view_can_attack(view, copy, target);
}

void cpu_find_targets(View *view, const Unit *unit, int distance, Targets *targets) {
  const Scenario *scenario = view_scenario(view);
  targets->count = 0;
  if (unit->attacks <= 0 || unit->ammo <= 0 || !view_allows(view, ORDER_ATTACK)) return;
  UnitRefs near = view_units_near(view, unit->hex,
                                  distance + max_int(1, unit_profile(scenario, unit)->range), true);
  if (near.count == 0) return;
  targets->items = grow_list(targets->items, &targets->room, near.count, sizeof(Target));
  Unit copy = *unit;
  for (int i = 0; i < near.count; i++) {
    Unit enemy = view_unit(view, near.refs[i]);
    int range = attack_range(view, &copy, near.refs[i], enemy.hex);
    if (range == NONE) continue;
    const Flag *flag = view_flag_at(view, enemy.hex);
    targets->items[targets->count++] = (Target){
        .ref = near.refs[i],
        .hex = enemy.hex,
        .layer = (Layer)enemy.layer,
        .place = hex_axial(&scenario->map, enemy.hex),
        .range = range,
        .gun = cpu_is_gun(unit_profile(scenario, &enemy)),
        .on_objective = flag && flag->objective,
    };
  }
}

// Sorts targets as a breadth-first search from `from` in direction order meets them, air first.
// That is by distance, then by the first in dictionary order of their shortest paths; such a path
// goes some steps in one direction, then some in a later one next to it.
static int search_rank(Axial from, const Target *target) {
  static const Axial STEPS[DIRECTIONS] = {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}};
  int distance = axial_distance(from, target->place), first = NONE, second = 0, later_steps = 0;
  for (int d = 0, left = distance; d < DIRECTIONS; d++)
    for (Axial next; next = (Axial){from.q + STEPS[d].q, from.r + STEPS[d].r},
                     axial_distance(next, target->place) < left;
         from = next, left--) {
      if (first == NONE) first = d;
      later_steps += d != first;
      second = d;
    }
  int path = ((first + 1) * (MAX_POINTS + 1) + later_steps) * DIRECTIONS + second;
  return (distance * (DIRECTIONS + 1) * (MAX_POINTS + 1) * DIRECTIONS + path) * LAYERS +
         (target->layer == LAYER_GROUND);
}

static void keep_better(Shot *best, Shot shot, Axial from) {
  if (!shot.target) return;
  if (!best->target || shot.score > best->score ||
      (shot.score == best->score &&
       search_rank(from, shot.target) < search_rank(from, best->target)))
    *best = shot;
}

static int score(const View *view, const Unit *unit, const Target *target) {
  int k = cpu_aggression(view);
  Estimate estimate = view_estimate(view, unit, target->ref);
  return 20 + 10 * k + 10 * (k + 3) * (estimate.kills + target->gun) -
         10 * (2 - k) * estimate.loss - estimate.rugged_chance;
}

Shot cpu_best_shot(const View *view, Unit *unit, Hex hex, const Targets *targets) {
  Axial from = hex_axial(&view_scenario(view)->map, hex);
  Shot best = {NULL, 0}, best_on_objective = {NULL, 0};
  unit->hex = hex;
  for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
    if (axial_distance(from, target->place) > target->range) continue;
    Shot shot = {target, score(view, unit, target)};
    keep_better(&best, shot, from);
    if (target->on_objective)
      keep_better(&best_on_objective, (Shot){target, shot.score + 100}, from);
  }
  if (best.score <= 0) keep_better(&best, best_on_objective, from);
  return best;
}
