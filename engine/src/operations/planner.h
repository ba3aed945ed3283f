// The solver of either kind of operation, for those who have a state and need not know which.
#pragma once

#include "operations/operation.h"
#include "rules/game.h"

typedef struct Planner Planner;

Planner *planner_new(const Scenario *scenario);
void planner_free(Planner *planner);

// Whether the planning side can win whatever the branch leaves open. The state is at the start of
// its turn or, in an offensive, at any moment of it. What cannot be judged is not called lost.
bool planner_wins(Planner *planner, const State *state, Branch known);

// The turn that keeps the win with the most time in hand, from its start.
TurnPlan planner_turn(Planner *planner, const State *state, Branch known);

// Ends the game if the planning side is beginning a turn, and some weather that is still possible
// would defeat it. That is the same as letting an enemy choose each report, so no guess ever pays.
// `planner` is made when it is first needed, and is the caller's to free.
void planner_adjudicate(Planner **planner, Game *game);
