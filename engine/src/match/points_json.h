// The scorer's points table: {LABEL: {"won", "lost"}}.
#pragma once

#include <jansson.h>

#include "analysis/points.h"

// Null, or no JSON at all, is an empty table. The JSON must outlive the table.
bool points_from_json(PointsTable *table, json_t *json);
