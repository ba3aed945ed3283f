// The facts of an offensive: an operation in which several columns share the towns to be taken, and
// no town supplies. So each column's routes can be listed alone, and the game is who takes which.
//
// That holds across the one report because no column moves both before it and after. It leaves out
// that two cannot stop on one hex, which can only make the solver call a lost position won.
#pragma once

#include "operations/operation.h"
#include "rules/state.h"

enum { MAX_COLUMNS = MAX_TURN_ORDERS, MAX_TOWNS = 64, MAX_CELLS = 255, MAX_COLUMN_FUEL = 30 };
enum { BRANCHES = 2, BOTH_BRANCHES = 3, MAX_MOVES = 126 };

typedef uint64_t Towns; // a bit for each

// A cell is a hex that some column can enter. The towns are the first.
typedef struct {
  int count;
  struct {
    uint8_t cell, hexes, fuel;
  } to[MAX_MOVES];
} Moves;

// A way of moving, which several columns may share.
typedef struct {
  int move_type, speed;
  bool burns;            // fuel
  int first, end;        // the turns in which it can move at all
  bool early;            // they lie before the report
  bool gates[MAX_CELLS]; // shut in some weather in which it can move
  Moves *moves;          // by weather and cell
} Gait;

typedef struct {
  const Scenario *scenario;
  int town_count, cell_count, column_count, gait_count, most_fuel;
  Hex hexes[MAX_CELLS];
  int weather[BRANCHES][MAX_OPERATION_TURNS];
  Gait gaits[MAX_COLUMNS];
  int gait_of[MAX_COLUMNS]; // the columns are the scenario's units, in their order
} Front;

typedef struct {
  int cell, fuel;
  int turn; // the first in which it can still move
} Column;

typedef struct {
  Towns left;
  Column columns[MAX_COLUMNS];
} Situation;

// Returns NULL, or why the scenario is not an offensive. It must be released either way.
const char *front_init(Front *front, const Scenario *scenario);
void front_release(Front *front);

// At any moment of the planning side's turn. Returns false if a column is missing.
bool situation_of(Situation *situation, const Front *front, const State *state);

static inline const Gait *front_gait(const Front *front, int column) {
  return &front->gaits[front->gait_of[column]];
}

static inline const Moves *front_moves(const Front *front, const Gait *gait, int weather) {
  return gait->moves + weather * front->cell_count;
}

static inline Towns town_at(const Front *front, int cell) {
  return cell < front->town_count ? (Towns)1 << cell : 0;
}

static inline int towns_count(Towns towns) {
  return __builtin_popcountll(towns);
}
