#include "analysis/points.h"

#include <string.h>

#include "rules/result.h"

const PointsRow *points_row(const PointsRow *rows, int count, const Outcome *outcome) {
  for (int i = 0; i < count; i++)
    if (strcmp(rows[i].label, outcome->label) == 0) return &rows[i];
  return NULL;
}

double points_in_row(const PointsRow *row, const Scenario *scenario, const Outcome *outcome,
                     int side) {
  if (outcome->winner == NONE) return 0.5;
  bool won = result_is_won(scenario, outcome, side);
  return !row ? won : won ? row->won : row->lost;
}

double points_of(const PointsTable *table, const Scenario *scenario, const Outcome *outcome,
                 int side) {
  return points_in_row(points_row(table->rows, table->count, outcome), scenario, outcome, side);
}
