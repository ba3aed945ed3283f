// Making, filling and copying states.
#include "rules/state.h"

#include <string.h>

#include "rules/reach.h"
#include "rules/roster.h"
#include "rules/sight.h"

// Names a unit to the dice by where and when it came onto the map, which no hidden unit and no idle
// order can change.
static uint32_t birth_key(const State *state, const Unit *unit) {
  const Map *map = &state->scenario->map;
  uint64_t place = mix(mix(mix(0, hex_x(map, unit->hex)), hex_y(map, unit->hex)), unit->layer);
  bool loading = !state->weather;
  uint64_t birth = mix(mix(place, unit->side), loading ? 0 : state->turn + 1);
  // Several units can be born in one place and turn, if each leaves it in time.
  for (uint64_t twin = 0;; twin++) {
    uint32_t key = (uint32_t)mix(birth, twin) | 1;
    int i = 0;
    while (i < state->unit_count && state->units[i].key != key) i++;
    if (i == state->unit_count) return key;
  }
}

static void enlist(State *state, Unit *unit) {
  SideState *side = &state->sides[unit->side];
  if (unit->id == NONE) unit->id = side->serial++ * state->scenario->side_count + unit->side;
  unit->zone = unit->known = NONE;
  unit->listed = false;
  side->units++;
  side->entries++;
}

static void grow(State *state, int units, int reserve) {
  state->units = grow_list(state->units, &state->unit_room, units, sizeof(Unit));
  state->reserve = grow_list(state->reserve, &state->reserve_room, reserve, sizeof(Unit));
}

void state_make_room(State *state) {
  grow(state, state->unit_count + 1, 0);
}

Unit *state_add_unit(State *state, const Unit *unit) {
  Unit copy = *unit; // it may be one of those that move
  state_make_room(state);
  Unit *added = &state->units[state->unit_count];
  *added = copy;
  if (!added->key) added->key = birth_key(state, added);
  state->unit_count++;
  enlist(state, added);
  roster_put(state, added, added->hex);
  return added;
}

Unit *state_add_reserve(State *state, const Unit *unit) {
  Unit copy = *unit;
  grow(state, 0, state->reserve_count + 1);
  Unit *added = &state->reserve[state->reserve_count++];
  *added = copy;
  enlist(state, added);
  return added;
}

static void add_starting_unit(State *state, const UnitSetup *setup) {
  if (setup->hex == NONE && state->scenario->options.purchase) return;
  Unit unit = unit_make(state->scenario, setup);
  if (unit_is_embarked(&unit)) {
    Pool *pool = &state->sides[unit.side].pools[unit.carriage == AT_SEA ? POOL_SEA : POOL_AIR];
    pool->used++;
    pool->count++;
  }
  if (setup->hex == NONE)
    state_add_reserve(state, &unit);
  else
    state_add_unit(state, &unit);
}

State *state_new_empty(const Scenario *scenario) {
  const Map *map = &scenario->map;
  State *state = allocate(1, sizeof *state);
  *state = (State){
      .scenario = scenario,
      .flags = allocate(scenario->flag_count, sizeof(Flag)),
      .seen = allocate(hexset_words(map), sizeof(uint64_t)),
      .deployment_zone = allocate(hexset_words(map), sizeof(uint64_t)),
      .cells = allocate(map->size, sizeof(Cell)),
      .reach = reach_new(map),
      .lookout = lookout_new(map),
  };
  grow(state, 0, 0);
  return state;
}

State *state_clone(const State *from) {
  State *state = state_new_empty(from->scenario);
  state_copy(state, from);
  return state;
}

State *state_new(const Scenario *scenario) {
  State *state = state_new_empty(scenario);
  memcpy(state->flags, scenario->flags, scenario->flag_count * sizeof(Flag));
  for (int side = 0; side < scenario->side_count; side++)
    for (int pool = 0; pool < POOLS; pool++)
      state->sides[side].pools[pool].count = scenario->sides[side].pools[pool].count;
  for (int i = 0; i < scenario->unit_count; i++) add_starting_unit(state, &scenario->units[i]);
  state->weather = scenario_weather(scenario, 0);
  for (int side = 0; side < scenario->side_count; side++)
    state->deployment |= scenario->options.deployment_turn && scenario->sides[side].deploys;
  return state;
}

void state_free(State *state) {
  if (!state) return;
  free(state->units);
  free(state->reserve);
  free(state->flags);
  free(state->seen);
  free(state->deployment_zone);
  free(state->cells);
  reach_free(state->reach);
  lookout_free(state->lookout);
  free(state);
}

// A cell is in use only on or next to a unit, so on a thinly held map it is cheaper to visit those.
static bool is_sparse(const State *state) {
  return state->unit_count * 128 < state->scenario->map.size;
}

static void copy_around(const Map *map, Cell *to, const Cell *from, Hex hex) {
  if (hex == NONE) return;
  const int *steps = hex_steps(map, hex);
  to[hex] = from ? from[hex] : (Cell){0};
  for (int d = 0; d < DIRECTIONS; d++) to[hex + steps[d]] = from ? from[hex + steps[d]] : (Cell){0};
}

// Copies the cells that the units of `owner` use, or empties them if `from` is NULL.
static void copy_used_cells(const State *owner, Cell *to, const Cell *from) {
  const Map *map = &owner->scenario->map;
  for (const Unit *unit = owner->units; unit < owner->units + owner->unit_count; unit++) {
    copy_around(map, to, from, unit->hex);
    if (unit->known != unit->hex) copy_around(map, to, from, unit->known);
  }
}

static void copy_frame(State *to, const State *from) {
  const Scenario *scenario = from->scenario;
  size_t set_size = hexset_words(&scenario->map) * sizeof(uint64_t);
  memcpy(to, from, offsetof(State, units));
  memcpy(to->flags, from->flags, scenario->flag_count * sizeof(Flag));
  memcpy(to->seen, from->seen, set_size);
  if (from->deployment) memcpy(to->deployment_zone, from->deployment_zone, set_size);
}

void state_copy(State *to, const State *from) {
  if (is_sparse(to) && is_sparse(from)) {
    copy_used_cells(to, to->cells, NULL);
    copy_used_cells(from, to->cells, from->cells);
  } else {
    memcpy(to->cells, from->cells, from->scenario->map.size * sizeof(Cell));
  }
  copy_frame(to, from);
  grow(to, from->unit_count, from->reserve_count);
  memcpy(to->units, from->units, from->unit_count * sizeof(Unit));
  memcpy(to->reserve, from->reserve, from->reserve_count * sizeof(Unit));
}

void state_copy_bare(State *to, const State *from) {
  if (is_sparse(to))
    copy_used_cells(to, to->cells, NULL);
  else
    memset(to->cells, 0, to->scenario->map.size * sizeof(Cell));
  copy_frame(to, from);
  to->unit_count = to->reserve_count = 0;
  to->displaced = false;
  for (int side = 0; side < MAX_SIDES; side++) to->sides[side].units = to->sides[side].entries = 0;
}
