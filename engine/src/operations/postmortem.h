// Finds where an operation was lost, and how it could have been won. It judges as the game's umpire
// does, and within a turn by playing every legal order under the rules.
#pragma once

#include "operations/operation.h"

typedef struct {
  int turn;              // from 0
  int begin, fatal, end; // among the game's orders: the turn's first, the fatal one, and its last
  // The planning side's, from `begin` to a win, with each order that ends a turn.
  Order line[MAX_OPERATION_TURNS * (MAX_TURN_ORDERS + 1)];
  int line_count;
} Postmortem;

// `orders` are those of both sides. Returns false if none of them threw the win away.
bool postmortem_of(Postmortem *postmortem, const Scenario *scenario, const Order *orders,
                   int count);

typedef struct {
  int positions, misjudged;
} Audit;

// Checks the solver's verdicts against the rules, along a game that goes astray.
Audit postmortem_audit(const Scenario *scenario, uint64_t seed);
