// Solves a tour outright, backwards from its last turn. It reads the public facts alone, and
// of the outlooks only what the branch that it is handed settles.
#pragma once

#include "operations/sweep.h"

enum { BRANCH_STATES = 3 * 3 }; // each outlook: unknown, or one of two

typedef struct Solver {
  Sweeper sweeper;
  Positions winning[MAX_OPERATION_TURNS + 1][BRANCH_STATES]; // each worked out when first needed
} Solver;

Solver *solver_new(const Scenario *scenario);
void solver_free(Solver *solver);

// Whether a position at the start of a turn can be won, whatever the branch leaves open.
bool solver_wins(Solver *solver, Position position, int turn, Branch known);

// The turn that keeps the win with the most time in hand.
TurnPlan solver_plan(Solver *solver, Position position, int turn, Branch known);

// Frees all tables but those of the later turns that the scenario's reports will lead to.
void solver_keep_the_way_on(Solver *solver, int now);
