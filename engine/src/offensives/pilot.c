#include "offensives/pilot.h"

#include <string.h>

enum { TOO_MUCH = 200 };

static int to_go_after(const Pilot *pilot, int to_go, int cell) {
  return to_go - (to_go > 0 && pilot->known.towns[to_go - 1] == cell);
}

static const Moves *moves_on(const Pilot *pilot, int turn) {
  const Front *front = pilot->front;
  return front_moves(front, front_gait(front, pilot->column), front->weather[pilot->branch][turn]);
}

static void fill(Pilot *pilot, int to_go) {
  uint8_t(*needs)[MAX_CELLS] = pilot->needs[to_go], after[MAX_CELLS];
  int cells = pilot->front->cell_count, town = pilot->known.towns[to_go - 1];
  memset(needs, TOO_MUCH, sizeof *pilot->needs);
  for (int turn = pilot->end; turn-- > 0;) {
    const Moves *moves = moves_on(pilot, turn);
    memcpy(after, needs[turn + 1], cells);
    after[town] = pilot->needs[to_go - 1][turn + 1][town];
    for (int cell = 0; cell < cells; cell++) {
      int least = after[cell];
      for (int i = 0; i < moves[cell].count; i++)
        least = min_int(least, moves[cell].to[i].fuel + after[moves[cell].to[i].cell]);
      needs[turn][cell] = (uint8_t)least;
    }
  }
}

int pilot_follow(Pilot *pilot, const Itinerary *itinerary, Towns left, int end) {
  if (pilot->end != end) pilot->known.count = 0;
  pilot->end = end;
  int to_go = 0;
  if (!pilot->needs) pilot->needs = allocate(MAX_TOWNS + 1, sizeof *pilot->needs);
  for (int i = 0; i < itinerary->count; i++) {
    uint8_t town = itinerary->towns[i];
    if (!(left >> town & 1)) continue;
    if (++to_go <= pilot->known.count && pilot->known.towns[to_go - 1] == town) continue;
    pilot->known.towns[to_go - 1] = town;
    fill(pilot, pilot->known.count = to_go);
  }
  return to_go;
}

bool pilot_arrives(const Pilot *pilot, int to_go, Column at) {
  return pilot->needs[to_go][at.turn][at.cell] <= at.fuel;
}

// The latest turn on which it could go on from there, then the fewest towns and hexes to go.
static int worth_of(const Pilot *pilot, int to_go, Column at) {
  to_go = to_go_after(pilot, to_go, at.cell);
  if (!pilot_arrives(pilot, to_go, at)) return NONE;
  int need = pilot->needs[to_go][at.turn][at.cell];
  while (at.turn < pilot->end && pilot->needs[to_go][at.turn + 1][at.cell] <= at.fuel) at.turn++;
  return at.turn << 16 | (MAX_TOWNS - to_go) << 8 | (TOO_MUCH - need);
}

Column pilot_drive(const Pilot *pilot, int to_go, Column at, const Situation *others) {
  Column best = {at.cell, at.fuel, at.turn + 1};
  int most = worth_of(pilot, to_go, best);
  const Moves *moves = &moves_on(pilot, at.turn)[at.cell];
  for (int i = 0; i < moves->count; i++) {
    Column next = {moves->to[i].cell, at.fuel - moves->to[i].fuel, at.turn + 1};
    int worth = worth_of(pilot, to_go, next);
    for (int other = 0; others && other < pilot->front->column_count; other++)
      if (others->columns[other].cell == next.cell) worth = NONE;
    if (worth > most) most = worth, best = next;
  }
  return best;
}
