// Reads the scenario JSON of scenarios/src/schema.ts, with its defaults filled in.
#pragma once

#include <jansson.h>

#include "rules/scenario.h"

typedef struct {
  char text[256]; // such as: units[3].type: "tnak" is not one of unit_types
} ScenarioError;

// Any JSON is safe to give. Returns NULL and fills `error` if it is no valid scenario or is past
// a limit. The scenario keeps no reference to `json`; free it with scenario_free.
Scenario *scenario_from_json(const json_t *json, ScenarioError *error);
