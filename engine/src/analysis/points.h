// A points table. The scorer owns it, and hands it to the engine as data.
#pragma once

#include "rules/scenario.h"

enum { MAX_POINTS_ROWS = 64 };

typedef struct {
  const char *label;
  double won, lost;
} PointsRow;

typedef struct {
  int count;
  PointsRow rows[MAX_POINTS_ROWS];
} PointsTable;

// No winner gives 0.5, and a label that the table lacks gives 1 or 0.
double points_of(const PointsTable *table, const Scenario *scenario, const Outcome *outcome,
                 int side);
