// What a scenario adds in order to be an operation: a planning problem for its first side, with no
// fog and no die that matters. docs/operations.md describes them. The solver of tours is in this
// folder, and that of offensives in ../offensives.
#pragma once

#include "rules/order.h"
#include "rules/scenario.h"

enum {
  PLANNING_SIDE = 0,
  MAX_OUTLOOKS = 2,
  MAX_OBJECTIVES = 8,
  MAX_ROADBLOCKS = 4,
  MAX_OPERATION_TURNS = 96,
};

// A spell whose weather is one of two. Both are public; which it is, is told on a turn before it.
typedef struct {
  int told, from, length; // turns from 0
  int *weathers[2];
} Outlook;

typedef struct Operation {
  bool is_offensive; // or else it is a tour
  int outlook_count;
  Outlook *outlooks; // in order of time, not overlapping
  Hex *patrol;       // by turn: where the enemy's moving unit stands. NULL if there is none
  Outcome hopeless;  // of a game that is ended because it can no longer be won
} Operation;

// For each outlook, which of its two weathers comes, or NONE while that is not known.
typedef struct {
  int8_t of[MAX_OUTLOOKS];
} Branch;

enum { MAX_TURN_ORDERS = 6 };

// The orders of one turn, without the one that ends it.
typedef struct {
  Order orders[MAX_TURN_ORDERS];
  int count;
  bool wins; // it takes the last objective
} TurnPlan;

// The branch that the scenario's weather follows, which only an umpire may know.
Branch operation_branch(const Scenario *scenario);

// As much of a branch as has been told by a turn.
Branch operation_told(const Operation *operation, Branch branch, int turn);

// The weather of a turn. The branch must settle the outlook that covers it, if one does.
int operation_weather(const Scenario *scenario, Branch branch, int turn);

static inline Hex operation_patrol(const Operation *operation, int turn) {
  return operation->patrol ? operation->patrol[turn] : NONE;
}
