// Dijkstra's search with a bucket for each number of points left. A step's cost depends only on
// the hex entered, so the first label that a search gives a hex is its best.
#include "rules/reach.h"

#include "rules/state.h"
#include "rules/transport.h"

enum { CLOSED = UINT8_MAX };

typedef struct {
  Reach *reach;
  const State *state;
  const Unit *unit;
  Mark *marks;
  const Cell *cells;
  const uint8_t *tiles;
  int layer;
  const uint8_t *costs; // by tile
  unsigned new_flags;   // for a hex that this search is the first to label
  Hex *buckets;         // by points left
} Search;

Reach *reach_new(const Map *map) {
  Reach *reach = allocate(1, sizeof *reach);
  reach->hexes = reallocate(NULL, map->size, sizeof(Hex));
  reach->marks = allocate(map->size, sizeof(Mark));
  return reach;
}

void reach_free(Reach *reach) {
  free(reach->hexes);
  free(reach->marks);
  free(reach);
}

static bool is_bridged(const State *state, const Unit *mover, Hex hex) {
  const Unit *unit = state_unit_at(state, hex, LAYER_GROUND);
  return state_terrain_flags(state, hex) & TERRAIN_RIVER &&
         unit_profile(state->scenario, unit)->flags & UNIT_BRIDGE_ENG &&
         side_is_friend(state->scenario, mover->side, unit->side);
}

// Labels a hex, if a unit with `points` can step onto it and arrives with more than before.
HOT_INLINE void enter(const Search *search, Hex hex, int points, bool from_start) {
  Reach *reach = search->reach;
  Mark *mark = &search->marks[hex];
  if (mark->bar >= points) return;
  const State *state = search->state;
  const Cell *cell = &search->cells[hex];
  int layer = search->layer;
  int cost = search->costs[search->tiles[hex]];
  if (cell->slots[LAYER_GROUND] && is_bridged(state, search->unit, hex)) cost = 1;
  if (from_start && cost == COST_ALL) cost = points;
  if (cost == COST_IMPASSABLE || cost > points) return;
  int left = cell->known[layer] ? 0 : points - cost;
  if (left < mark->bar) return;

  unsigned flags = search->new_flags;
  if (cell->slots[layer] && state_sees(state, hex)) {
    const Unit *occupant = state_unit_at(state, hex, layer);
    if (!side_is_friend(state->scenario, search->unit->side, occupant->side)) return;
    flags = 0;
  }
  if (!mark->bar) {
    reach->hexes[reach->count++] = hex;
    mark->flags = (uint8_t)flags;
  }
  mark->label = mark->bar = (uint8_t)(left + 1);
  mark->next = search->buckets[left];
  search->buckets[left] = hex;
}

static void drain(Search search, int budget, Hex goal) {
  const Map *map = &search.state->scenario->map;
  const Mark *marks = search.marks;
  for (int points = budget - 1; points > 0; points--) {
    if (goal != NONE && marks[goal].label) return;
    for (Hex hex = search.buckets[points]; hex != NONE; hex = marks[hex].next) {
      const int *steps = hex_steps(map, hex);
      for (int d = 0; d < DIRECTIONS; d++) enter(&search, hex + steps[d], points, false);
    }
    search.buckets[points] = NONE;
  }
}

static void close_shore(Reach *reach, Hex hex) {
  Mark *mark = &reach->marks[hex];
  if (!mark->bar) reach->hexes[reach->count++] = hex;
  mark->bar = CLOSED;
  mark->flags |= REACH_SHORE;
}

// `shores` has a bit for each direction that is closed to the search. The original closes them one
// by one, so a detour through an earlier direction can label a harbour before it is closed.
static void search_from_start(Search search, int budget, unsigned shores, Hex goal) {
  Reach *reach = search.reach;
  if (budget < reach->marks[reach->start].label) return;
  reach->marks[reach->start].label = (uint8_t)(budget + 1);
  Hex buckets[MAX_POINTS + 1];
  for (int i = 0; i < budget; i++) buckets[i] = NONE;
  search.buckets = buckets;
  const int *steps = hex_steps(&search.state->scenario->map, reach->start);
  for (int d = 0; d < DIRECTIONS; d++) {
    if (shores >> d & 1) {
      drain(search, budget, NONE);
      close_shore(reach, reach->start + steps[d]);
    } else {
      enter(&search, reach->start + steps[d], budget, true);
    }
  }
  drain(search, budget, shores ? NONE : goal);
}

void reach_find(Reach *reach, const State *state, const Unit *unit, Hex goal) {
  const Scenario *scenario = state->scenario;
  while (reach->count > 0) reach->marks[reach->hexes[--reach->count]] = (Mark){0};
  reach->start = reach->hexes[reach->count++] = unit->hex;
  reach->marks[unit->hex] = (Mark){.label = 1, .bar = CLOSED};
  if (unit->movement == 0) return;

  const Profile *profile = unit_profile(scenario, unit);
  Search search = {
      .reach = reach,
      .state = state,
      .unit = unit,
      .marks = reach->marks,
      .cells = state->cells,
      .tiles = scenario->map.tiles,
      .layer = unit->layer,
      .costs = state->weather->move_cost[profile->move_type],
      .new_flags = REACH_DESTINATION,
  };
  unsigned shores = transport_shores(state, unit);
  if (unit->carriage != ON_FOOT || unit->transport == NONE) {
    search_from_start(search, unit->movement, shores, goal);
    return;
  }
  // With a ground transport it has both full budgets, whatever movement it has left.
  const Profile *transport = &scenario->types[unit->transport].profile;
  int fuel = unit_uses_fuel(scenario, unit) ? unit->fuel : MAX_POINTS;
  search_from_start(search, min_int(profile->movement, fuel), shores, NONE);
  search.costs = state->weather->move_cost[transport->move_type];
  search.new_flags |= REACH_MOUNT;
  search_from_start(search, min_int(transport->movement, fuel), 0, NONE);
}

// Traced backwards, to the neighbour with the highest label: the first such in direction order.
int reach_path(const Reach *reach, const Map *map, Hex to, Hex path[MAX_PATH]) {
  int length = 0;
  path[length++] = to;
  while (to != reach->start) {
    const int *steps = hex_steps(map, to);
    Hex best = to + steps[0];
    for (int d = 1; d < DIRECTIONS; d++)
      if (reach->marks[to + steps[d]].label > reach->marks[best].label) best = to + steps[d];
    path[length++] = to = best;
  }
  for (int i = 0, j = length - 1; i < j; i++, j--) {
    Hex swapped = path[i];
    path[i] = path[j];
    path[j] = swapped;
  }
  return length;
}
