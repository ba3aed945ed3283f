// Short-sighted players, which measure how deep an operation is. Each turn, one looks at every line
// of a fixed number of turns, in the weather that will really come, and makes for the end that has
// the most objectives and then the shortest road to another, by the quickest way.
#pragma once

#include "operations/sweep.h"

// In place of a number of turns: it makes for the soonest capture, however far off.
enum { NEAREST_FIRST = 0 };

typedef struct {
  Sweeper *sweeper;
  uint8_t road[MAX_SPOTS][MAX_OBJECTIVES]; // hexes from a spot to an objective, all gates open
  Positions reached[MAX_OPERATION_TURNS + 1], goals[2];
} Lookahead;

Lookahead *lookahead_new(Sweeper *sweeper);
void lookahead_free(Lookahead *lookahead);

TurnPlan lookahead_plan(Lookahead *lookahead, Position position, int turn, Branch branch,
                        int depth);

// Whether the lead could win with no help from a bridge, a gun or a ferry.
bool lookahead_wins_alone(Lookahead *lookahead, Position position, int turn, Branch branch);
