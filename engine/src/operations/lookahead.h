// Short-sighted players, which measure how deep an operation is. One looks at every line of a fixed
// number of turns, in the weather that will really come, and makes for the end that has the most
// objectives and then the shortest road to another, by the quickest way. It looks again every turn,
// or, if it sees more than 8, after a quarter of them.
#pragma once

#include "operations/habits.h"
#include "operations/sweep.h"

typedef struct {
  Sweeper *sweeper;
  uint8_t road[MAX_SPOTS][MAX_OBJECTIVES]; // hexes from a spot to an objective, all gates open
  // By turns from the last look: the positions that can be reached, and then those on its course.
  Positions reached[MAX_OPERATION_TURNS + 1], spare;
  int looked, looks_again; // turns
} Lookahead;

Lookahead *lookahead_new(Sweeper *sweeper);
void lookahead_free(Lookahead *lookahead);

// For each turn of a game in order. Set `looks_again` to 0 before the first.
TurnPlan lookahead_plan(Lookahead *lookahead, Position position, int turn, Branch branch,
                        int depth);

// Whether the lead could win with no help from a bridge, a gun or a ferry.
bool lookahead_wins_alone(Lookahead *lookahead, Position position, int turn, Branch branch);
