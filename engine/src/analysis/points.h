// A points table. A scenario has its own, and a caller may hand in another.
#pragma once

#include "rules/scenario.h"

enum { MAX_POINTS_ROWS = 64 };

typedef struct {
  int count;
  PointsRow rows[MAX_POINTS_ROWS];
} PointsTable;

// No winner gives 0.5, and a label that the table lacks gives 1 or 0.
double points_of(const PointsTable *table, const Scenario *scenario, const Outcome *outcome,
                 int side);

// The same in steps: the outcome's row, or NULL, and what it gives the side.
const PointsRow *points_row(const PointsRow *rows, int count, const Outcome *outcome);
double points_in_row(const PointsRow *row, const Scenario *scenario, const Outcome *outcome,
                     int side);
