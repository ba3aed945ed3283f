#include "operations/beam.h"

#include <string.h>

// In tenths of a turn: a hex takes half a turn to drive and a fifth to refuel for.
enum { HEX_COST = 7, FUEL_WORTH = 2, FAR = 255 };

struct Beam {
  Sweeper *sweeper;
  const Lookahead *roads;
  uint8_t (*tours)[MAX_OBJECTIVES]; // by those taken and the one stood on: hexes to take the rest
  Positions seen;
  uint64_t *lines; // each its cost, a tie-break, its formation and its objectives, from the top bit
  int count, capacity;
};

static int tour_from(const Beam *beam, int spot, unsigned taken) {
  unsigned left = formations_all_taken(&beam->sweeper->formations) & ~taken;
  int least = left ? FAR : 0;
  for (; left; left &= left - 1) {
    int next = __builtin_ctz(left);
    least = min_int(least, beam->roads->road[spot][next] + beam->tours[taken | 1u << next][next]);
  }
  return least;
}

// Held and Karp's method.
Beam *beam_new(const Lookahead *roads) {
  const Formations *all = &roads->sweeper->formations;
  Beam *beam = allocate(1, sizeof *beam);
  *beam = (Beam){.sweeper = roads->sweeper, .roads = roads, .seen = positions_new(roads->sweeper)};
  beam->tours = allocate(formations_all_taken(all) + 1, sizeof *beam->tours);
  int spots[MAX_OBJECTIVES] = {0};
  for (int spot = all->spot_count; spot-- > 0;) {
    int objective = formations_objective_at(all, all->spots[spot].hex);
    if (objective != NONE) spots[objective] = spot;
  }
  for (unsigned taken = formations_all_taken(all); taken > 0; taken--)
    for (int i = 0; i < all->objective_count; i++)
      if (taken >> i & 1) beam->tours[taken][i] = (uint8_t)tour_from(beam, spots[i], taken);
  return beam;
}

void beam_free(Beam *beam) {
  if (!beam) return;
  positions_free(&beam->seen);
  free(beam->tours);
  free(beam->lines);
  free(beam);
}

static int64_t gather(void *context, Position position) {
  Beam *beam = context;
  const Sweeper *sweeper = beam->sweeper;
  const Formations *all = &sweeper->formations;
  if (positions_have(sweeper, &beam->seen, position)) return 0;
  positions_add(sweeper, &beam->seen, position);
  if (beam->count == beam->capacity)
    beam->lines =
        reallocate(beam->lines, beam->capacity = 2 * beam->capacity + 64, sizeof(uint64_t));
  uint64_t cost =
      HEX_COST * tour_from(beam, formation_spot(all, position.formation), position.taken) +
      FUEL_WORTH * (all->fuels - formation_fuel(all, position.formation));
  uint64_t place = (uint64_t)position.formation << 16 | position.taken;
  beam->lines[beam->count++] = cost << 48 | (mix(0, place) & 0xff) << 40 | place;
  return 0;
}

static Position position_in(uint64_t line) {
  return (Position){line >> 16 & 0xffffff, line & 0xffff};
}

static int compare_lines(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

bool beam_wins(Beam *beam, Position start, int turn, Branch branch, int width) {
  Sweeper *sweeper = beam->sweeper;
  const Scenario *scenario = sweeper->formations.scenario;
  Position *kept = allocate(width, sizeof *kept);
  kept[0] = start;
  int count = 1;
  bool won = false;
  for (; turn < scenario->turns && !won; turn++) {
    beam->count = 0;
    positions_clear(sweeper, &beam->seen);
    int weather = operation_weather(scenario, branch, turn);
    for (int i = 0; i < count && !won; i++)
      won = sweep_choose(sweeper, kept[i], weather, turn, gather, beam).wins;
    if (beam->count > width) qsort(beam->lines, beam->count, sizeof(uint64_t), compare_lines);
    count = min_int(width, beam->count);
    for (int i = 0; i < count; i++) kept[i] = position_in(beam->lines[i]);
  }
  free(kept);
  return won;
}
