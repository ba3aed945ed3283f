// Makes an offensive of a draft, by choosing which of its towns are to be objectives.
#pragma once

#include "offensives/staff.h"
#include "operations/sandbox.h"

typedef struct {
  Towns towns;
  int horizon;
} Muster;

// It takes as many as can be taken in the draft's own weather. That will do if the other weather
// allows them too but not by the same plan, a simple search needs at least `tries`, and slips are
// forgiven. Returns false if it will not.
bool muster_towns(Muster *muster, const Scenario *draft, int tries);

// The solver, which fails to give one order in twenty, under the real rules. Only `towns` count.
bool muster_forgetful_wins(Staff *staff, Sandbox *sandbox, Towns towns, uint64_t seed);
