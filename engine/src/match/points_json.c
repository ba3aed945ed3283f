#include "match/points_json.h"

static bool is_points(double value) {
  return value >= 0 && value <= 1;
}

bool points_from_json(PointsTable *table, json_t *json) {
  table->count = 0;
  if (!json || json_is_null(json)) return true;
  if (!json_is_object(json) || json_object_size(json) > MAX_POINTS_ROWS) return false;
  const char *label;
  json_t *row;
  json_object_foreach(json, label, row) {
    double won, lost;
    if (json_unpack(row, "{sF sF}", "won", &won, "lost", &lost)) return false;
    if (!is_points(won) || !is_points(lost)) return false;
    table->rows[table->count++] = (PointsRow){label, won, lost};
  }
  return true;
}
