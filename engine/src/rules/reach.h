// Where a unit can go, as far as the side to move knows, and by which path.
#pragma once

#include "rules/event.h"

typedef struct State State;
typedef struct Reach Reach;

enum {
  REACH_DESTINATION = 1, // a move may end here
  REACH_MOUNT = 2,       // only the unit's ground transport gets here
  REACH_SHORE = 4,       // a neighbour that the unit can embark to or land on
};

typedef struct {
  Hex next;      // in the search's queue
  uint8_t label; // 1 + the most points left on arriving, or 0
  uint8_t bar;   // the label to beat in order to enter
  uint8_t flags;
} Mark;

struct Reach {
  Hex start;
  int count;
  Hex *hexes;  // every hex with a mark, the start first
  Mark *marks; // by hex
};

Reach *reach_new(const Map *map);
void reach_free(Reach *reach);

// Marks the unit's reach. With a `goal` other than NONE it may stop as soon as that hex and the
// path to it are settled.
void reach_find(Reach *reach, const State *state, const Unit *unit, Hex goal);

static inline bool reach_has(const Reach *reach, Hex hex, unsigned flags) {
  return reach->marks[hex].flags & flags;
}

// The path from the start to a destination, both included. Returns its length.
int reach_path(const Reach *reach, const Map *map, Hex to, Hex path[MAX_PATH]);
