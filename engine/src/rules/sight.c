// Sight spreads like movement. An observer reaches each neighbour with its spotting points; a hex
// that is reached is seen, and passes on what its own sight cost leaves, except to `no_spotting`
// hexes. Only the best route counts, so all observers share one search.
#include "rules/sight.h"

#include <string.h>

struct Lookout {
  uint8_t *points; // by hex: the most that it passes on
  bool *waiting;   // by hex: it is on the stack
  Hex *stack, *touched;
  int stack_count, touched_count;
};

typedef struct {
  const State *state;
  Lookout *lookout;
  uint64_t *seen;
  bool near_enemy; // a hex in a hostile zone was newly seen
} Search;

Lookout *lookout_new(const Map *map) {
  Lookout *lookout = allocate(1, sizeof *lookout);
  lookout->points = allocate(map->size, 1);
  lookout->waiting = allocate(map->size, sizeof(bool));
  lookout->stack = reallocate(NULL, map->size, sizeof(Hex));
  lookout->touched = reallocate(NULL, map->size, sizeof(Hex));
  return lookout;
}

void lookout_free(Lookout *lookout) {
  free(lookout->points);
  free(lookout->waiting);
  free(lookout->stack);
  free(lookout->touched);
  free(lookout);
}

// Returns whether the hex is newly seen and in a hostile zone.
HOT_INLINE bool see(uint64_t *seen, const Cell *cells, Hex hex) {
  if (hexset_has(seen, hex)) return false;
  hexset_add(seen, hex);
  return cells[hex].zone[LAYER_GROUND] | cells[hex].zone[LAYER_AIR];
}

static inline void raise_points(Lookout *lookout, Hex hex, int points) {
  if (!lookout->points[hex]) lookout->touched[lookout->touched_count++] = hex;
  lookout->points[hex] = (uint8_t)points;
}

// Reaches the neighbours of a hex, but for those whose terrain has any of the flags `hiding`.
HOT_INLINE void spread(Search *search, Hex from, int points, unsigned hiding) {
  const State *state = search->state;
  const Weather *weather = state->weather;
  const uint8_t *tiles = state->scenario->map.tiles;
  const int *steps = hex_steps(&state->scenario->map, from);
  Lookout *lookout = search->lookout;
  const uint8_t *best = lookout->points;
  for (int d = 0; d < DIRECTIONS; d++) {
    Hex hex = from + steps[d];
    if (best[hex] >= points) continue;
    int tile = tiles[hex];
    if (tile == TILE_BORDER || weather->terrain_flags[tile] & hiding) continue;
    if (see(search->seen, state->cells, hex)) search->near_enemy = true;
    int left = points - weather->sight_cost[tile];
    if (left <= best[hex]) continue;
    raise_points(lookout, hex, left);
    if (!lookout->waiting[hex]) lookout->stack[lookout->stack_count++] = hex;
    lookout->waiting[hex] = true;
  }
}

static void observe(Search *search, Hex hex, int spotting) {
  if (spotting == 0) return;
  if (see(search->seen, search->state->cells, hex)) search->near_enemy = true;
  if (spotting > search->lookout->points[hex]) raise_points(search->lookout, hex, spotting);
  spread(search, hex, spotting, 0);
}

static void finish(Search *search) {
  Lookout *lookout = search->lookout;
  while (lookout->stack_count > 0) {
    Hex hex = lookout->stack[--lookout->stack_count];
    lookout->waiting[hex] = false;
    spread(search, hex, lookout->points[hex], TERRAIN_NO_SPOTTING);
  }
  while (lookout->touched_count > 0)
    lookout->points[lookout->touched[--lookout->touched_count]] = 0;
}

void sight_mark_flags(const State *state, int side, uint64_t *set) {
  const Scenario *scenario = state->scenario;
  for (const Flag *flag = state->flags; flag < state->flags + scenario->flag_count; flag++) {
    if (!flag_is_friendly(scenario, flag, side)) continue;
    Hex neighbors[DIRECTIONS];
    hexset_add(set, flag->hex);
    for (int i = hex_neighbors(&scenario->map, flag->hex, neighbors); i-- > 0;)
      hexset_add(set, neighbors[i]);
  }
}

void sight_survey(const State *state, Lookout *lookout, int side, uint64_t *seen) {
  const Scenario *scenario = state->scenario;
  memset(seen, scenario->options.fog ? 0 : 0xff, hexset_words(&scenario->map) * sizeof *seen);
  if (!scenario->options.fog) return;
  Search search = {state, lookout, seen, false};
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->strength > 0 && side_is_friend(scenario, side, unit->side))
      observe(&search, unit->hex, unit_profile(scenario, unit)->spotting);
  finish(&search);
  sight_mark_flags(state, side, seen);
}

void sight_rebuild(State *state) {
  sight_survey(state, state->lookout, state->side, state->seen);
  state->zones_stale = state->list_stale = true;
}

void sight_add(State *state, const Unit *unit, const Hex *hexes, int count) {
  if (!state->scenario->options.fog || !state_is_friend(state, unit)) return;
  Search search = {state, state->lookout, state->seen, false};
  int spotting = unit_profile(state->scenario, unit)->spotting;
  for (int i = 0; i < count; i++) observe(&search, hexes[i], spotting);
  finish(&search);
  if (search.near_enemy) state->zones_stale = state->list_stale = true;
}
