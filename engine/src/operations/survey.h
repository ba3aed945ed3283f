// Makes a tour of a draft, by choosing where and when its lead starts, and which objective it
// holds already. One solution of the draft holds for every start, so trying many costs little more
// than trying one.
#pragma once

#include "operations/trial.h"

typedef struct {
  int least_turns, most_turns; // from the start to the draft's end
  int least_horizon, most_horizon;
  int beam;      // the widest that must fail
  int last_turn; // the latest start
} Wanted;

typedef struct {
  Hex hex;  // of the lead; NONE if no start will do
  Hex home; // the objective that the side holds from the start
  int turn, horizon;
  Branch branch; // that the weather is to follow
} Start;

// A start will do if it is won in every branch, is within what is wanted, forgives slips,
// cannot be won by chance or without the help that the lead has, and is lost by getting a report
// wrong, if there are any.
Start survey_starts(const Scenario *draft, const Wanted *wanted);

// Whether the built-in solver wins an operation in every branch of its weather.
bool survey_proves(const Scenario *scenario);
