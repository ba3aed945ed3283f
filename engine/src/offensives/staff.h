// Solves an offensive. It reads the public facts alone, and the report only if it is handed it.
#pragma once

#include "offensives/cover.h"
#include "offensives/pilot.h"

typedef struct {
  unsigned branches; // a bit for each that it provides for
  Itinerary of[BRANCHES][MAX_COLUMNS];
  int burns[BRANCHES][MAX_COLUMNS];
} Plan;

typedef struct {
  Front front;
  Atlas *atlas;
  Pilot pilots[BRANCHES][MAX_COLUMNS];
  Plan plan;      // the last that was found, which is kept while it holds
  int64_t effort; // the shares that it may still weigh; below 0 it has given up
} Staff;

Staff *staff_new(const Scenario *scenario);
void staff_free(Staff *staff);

static inline unsigned branches_open(Branch known) {
  return known.of[0] == NONE ? BOTH_BRANCHES : 1u << known.of[0];
}

// Lists each column's shares before turn `end`, the early ones first, and returns how many choices
// that makes.
int staff_choices(Staff *staff, Choice *choices, const Situation *at, unsigned branches, int end);

// Makes `plan` of what `cover_find` chose.
void staff_adopt(Staff *staff, const Choice *choices, int count, Towns left);

// Whether `plan`, as it is, takes every town in those branches.
bool staff_plan_holds(Staff *staff, const Situation *at, unsigned branches);

// Whether the towns left can be taken in each of those branches. If so, `plan` does it. The first
// plans afresh, and the second only if it must.
bool staff_solves(Staff *staff, const Situation *at, unsigned branches);
bool staff_wins(Staff *staff, const Situation *at, unsigned branches);

// The moves of one turn, from its start. There are none if it is lost.
TurnPlan staff_orders(Staff *staff, Situation at, unsigned branches);
