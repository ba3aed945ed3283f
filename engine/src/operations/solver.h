// Solves an operation outright, backwards from its last turn. It reads the public facts alone, and
// of the outlooks only what the branch that it is handed settles.
#pragma once

#include "operations/sweep.h"
#include "view/view.h"

enum { BRANCH_STATES = 3 * 3 * 3 * 3 * 3 * 3 }; // each outlook: unknown, or one of two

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

// Makes an order of a plan fit the game that it is played in, and returns whether it is legal.
bool plan_order_fits(const View *view, Order *order);

// Ends the game if the planning side is beginning a turn, and some weather that is still possible
// would defeat it. That is the same as letting an enemy choose each report, so no guess ever pays.
// `solver` is made when it is first needed, and is the caller's to free.
void solver_adjudicate(Solver **solver, Game *game);
