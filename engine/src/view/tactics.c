// Each answer comes from the rules, on what the side to move knows.
#include "view/tactics.h"

#include "rules/fire.h"
#include "rules/purchase.h"
#include "rules/regroup.h"
#include "rules/supply.h"
#include "view/lens.h"

bool view_allows(const View *view, OrderKind kind) {
  return view->to_move && game_check_kind(view->state, kind) == ACCEPTED;
}

bool view_accepts(const View *view, const Order *order) {
  return view->to_move && game_check(view->state, order) == ACCEPTED;
}

const Reach *view_reach(View *view, UnitRef ref) {
  reach_find(view->reach, view->state, &view->state->units[ref], NONE);
  return view->reach;
}

static int scan_roster(View *view, Axial center, int radius, bool hostile) {
  const State *state = view->state;
  int count = 0;
  for (UnitRef ref = 0; ref < state->unit_count; ref++) {
    const Unit *unit = &state->units[ref];
    if (lens_is_friend(view, unit->side) != hostile &&
        axial_distance(center, hex_axial(&view->scenario->map, unit->hex)) <= radius &&
        view_unit_at(view, unit->hex, unit->layer) == ref)
      view->near[count++] = ref;
  }
  return count;
}

static int scan_hexes(View *view, Axial center, int radius, bool hostile) {
  const State *state = view->state;
  int count = 0;
  for (int x = center.q - radius; x <= center.q + radius; x++) {
    HexSpan span = hex_span(&view->scenario->map, center, radius, x);
    for (Hex hex = span.first; hex <= span.last; hex++) {
      const uint16_t *slots = state->cells[hex].slots;
      if (!(slots[LAYER_GROUND] | slots[LAYER_AIR])) continue;
      for (int layer = 0; layer < LAYERS; layer++) {
        UnitRef ref = view_unit_at(view, hex, layer);
        if (ref != NONE && lens_is_friend(view, state->units[ref].side) != hostile)
          view->near[count++] = ref;
      }
    }
  }
  return count;
}

UnitRefs view_units_near(View *view, Hex center, int radius, bool hostile) {
  int units = view->state->unit_count;
  view->near = grow_list(view->near, &view->near_capacity, units, sizeof(UnitRef));
  Axial middle = hex_axial(&view->scenario->map, center);
  bool few_units = 2 * units < 3 * (radius + 1) * (radius + 1);
  return (UnitRefs){view->near,
                    (few_units ? scan_roster : scan_hexes)(view, middle, radius, hostile)};
}

bool view_can_attack(const View *view, const Unit *attacker, UnitRef target) {
  return fire_check_attack(view->state, attacker, &view->state->units[target]) == ACCEPTED;
}

Estimate view_estimate(const View *view, const Unit *attacker, UnitRef target) {
  return estimate_attack(view->state, attacker, &view->state->units[target]);
}

double view_kill_chance(const View *view, const Unit *attacker, UnitRef target) {
  return estimate_kill_chance(view->state, attacker, &view->state->units[target]);
}

const Unit *view_partner(const View *view, const Unit *unit, Hex hex) {
  const Unit *partner = regroup_partner(view->state, unit, unit->strength, hex);
  return partner && regroup_check_merge(view->state, unit, hex) == ACCEPTED ? partner : NULL;
}

bool view_is_depot(const View *view, const Unit *unit, Hex hex) {
  return supply_is_depot(view->state, unit, hex);
}

bool view_is_for_sale(const View *view, int type) {
  return purchase_is_offered(view->scenario, view->side, type);
}
