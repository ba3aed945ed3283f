// Reading a state through one side's eyes.
#include <string.h>

#include "rules/reach.h"
#include "rules/sight.h"
#include "rules/zone.h"
#include "view/lens.h"

View *view_new(const Scenario *scenario, int side) {
  View *view = allocate(1, sizeof *view);
  *view = (View){
      .scenario = scenario,
      .side = side,
      .friends = side == SPECTATOR ? ~0u : scenario->sides[side].friends,
      .survey = allocate(hexset_words(&scenario->map), sizeof(uint64_t)),
      .lookout = lookout_new(&scenario->map),
      .reach = reach_new(&scenario->map),
  };
  if (side == SPECTATOR)
    memset(view->survey, 0xff, hexset_words(&scenario->map) * sizeof(uint64_t));
  return view;
}

void view_free(View *view) {
  if (!view) return;
  free(view->survey);
  free(view->near);
  lookout_free(view->lookout);
  reach_free(view->reach);
  free(view);
}

// Most orders of another side change none of this, and it is far cheaper than a survey.
static uint64_t hash_observers(const View *view, const State *state) {
  uint64_t hash = mix(2, state->weather - view->scenario->weathers);
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->strength > 0 && lens_is_friend(view, unit->side))
      hash += mix((uint64_t)unit->hex << 8, unit_profile(view->scenario, unit)->spotting);
  for (int i = 0; i < view->scenario->flag_count; i++)
    if (flag_is_friendly(view->scenario, &state->flags[i], view->side)) hash += mix(1, i);
  return hash;
}

void view_update(View *view, const State *state) {
  view->state = state;
  view->to_move = !state->outcome && state->side == view->side;
  view->seen = view->to_move ? state->seen : view->survey;
  if (view->to_move || view->side == SPECTATOR) return;
  uint64_t observers = hash_observers(view, state);
  if (observers != view->observers) sight_survey(state, view->lookout, view->side, view->survey);
  view->observers = observers;
}

const Scenario *view_scenario(const View *view) {
  return view->scenario;
}
const Weather *view_weather(const View *view) {
  return view->state->weather;
}
int view_side(const View *view) {
  return view->side;
}
int view_turn(const View *view) {
  return view->state->turn;
}
bool view_in_deployment(const View *view) {
  return view->state->deployment;
}
bool view_is_to_move(const View *view) {
  return view->to_move;
}
const Flag *view_flags(const View *view) {
  return view->state->flags;
}
const Flag *view_flag_at(const View *view, Hex hex) {
  return state_flag_at(view->state, hex);
}
bool view_sees(const View *view, Hex hex) {
  return hexset_has(view->seen, hex);
}

const uint64_t *view_seen(const View *view) {
  return view->seen;
}

Means view_means(const View *view) {
  const SideState *side = &view->state->sides[view->side];
  Means means = {.prestige = side->prestige, .units = side->units};
  for (int pool = 0; pool < POOLS; pool++)
    if (view->scenario->sides[view->side].pools[pool].type != NONE)
      means.free_transports[pool] = side->pools[pool].count - side->pools[pool].used;
  return means;
}

UnitRef view_unit_at(const View *view, Hex hex, Layer layer) {
  UnitRef ref = state_ref_at(view->state, hex, layer);
  if (ref == NONE) return NONE;
  return view_sees(view, hex) || lens_is_friend(view, view->state->units[ref].side) ? ref : NONE;
}

// A unit that has lost its slot is shown to nobody, as in the original.
static bool is_known(const View *view, UnitRef ref) {
  const Unit *unit = &view->state->units[ref];
  return view_unit_at(view, unit->hex, unit->layer) == ref;
}

UnitRef view_next_unit(const View *view, UnitRef after) {
  for (UnitRef ref = after + 1; ref < view->state->unit_count; ref++)
    if (is_known(view, ref)) return ref;
  return NONE;
}

UnitRef view_next_own_unit(const View *view, UnitRef after) {
  for (UnitRef ref = after + 1; ref < view->state->unit_count; ref++)
    if (view->state->units[ref].side == view->side && is_known(view, ref)) return ref;
  return NONE;
}

const Unit *view_friend(const View *view, UnitRef ref) {
  const Unit *unit = &view->state->units[ref];
  return lens_is_friend(view, unit->side) ? unit : NULL;
}

Unit view_unit(const View *view, UnitRef ref) {
  const Unit *unit = &view->state->units[ref];
  if (lens_is_friend(view, unit->side)) return *unit;
  return (Unit){
      .own = unit->own,
      .cost = unit->cost,
      .hex = unit->hex,
      .type = unit->type,
      .transport = unit->transport,
      .nation = unit->nation,
      .side = unit->side,
      .carriage = unit->carriage,
      .layer = unit->layer,
      .terrain = unit->terrain,
      .strength = unit->strength,
      .entrenchment = unit->entrenchment,
      .experience = unit->experience,
      .lasting_suppression = unit->lasting_suppression,
      .id = NONE,
      .tag = NONE,
  };
}

const Unit *view_next_reserve(const View *view, const Unit *after) {
  const State *state = view->state;
  for (const Unit *unit = after ? after + 1 : state->reserve;
       unit < state->reserve + state->reserve_count; unit++)
    if (unit->side == view->side || view->side == SPECTATOR) return unit;
  return NULL;
}

static Unit imagine_unit(const View *view, UnitRef ref) {
  Unit unit = view_unit(view, ref);
  if (lens_is_friend(view, unit.side)) return unit;
  unit.ammo = unit.own.ammo;
  unit.fuel = (int16_t)unit_max_fuel(view->scenario, &unit);
  unit.key = (uint32_t)mix(unit.hex, unit.layer) | 1;
  return unit;
}

void view_imagine(const View *view, State *state) {
  state_copy_bare(state, view->state);
  for (int side = 0; side < view->scenario->side_count; side++) {
    // Counts of losses would tell of fights out of sight.
    SideState *means = &state->sides[side], known = {0};
    if (lens_is_friend(view, side)) known.serial = means->serial;
    if (side == view->side) {
      known.prestige = means->prestige;
      memcpy(known.pools, means->pools, sizeof known.pools);
    }
    *means = known;
  }
  memset(state->escaped, 0, sizeof state->escaped);
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref)) {
    Unit unit = imagine_unit(view, ref);
    state_add_unit(state, &unit);
  }
  for (const Unit *unit = view_next_reserve(view, NULL); unit; unit = view_next_reserve(view, unit))
    state_add_reserve(state, unit);
  state->zones_stale = true;
  zone_refresh(state);
}
