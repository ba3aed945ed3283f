#include "analysis/points.h"

#include <string.h>

double points_of(const PointsTable *table, const Scenario *scenario, const Outcome *outcome,
                 int side) {
  if (outcome->winner == NONE) return 0.5;
  bool won = side_is_friend(scenario, side, outcome->winner);
  for (int i = 0; i < table->count; i++)
    if (strcmp(table->rows[i].label, outcome->label) == 0)
      return won ? table->rows[i].won : table->rows[i].lost;
  return won;
}
