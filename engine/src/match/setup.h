// What names a game: its scenario, its seed, and who plays each side. Both a job and the header of
// a record give these as `scenario`, `seed` and `controls`.
#pragma once

#include "match/fault.h"
#include "rules/scenario.h"

// The largest whole number that JavaScript holds exactly.
#define MAX_SEED INT64_C(9007199254740991)

typedef struct {
  json_t *scenario_json;
  Scenario *scenario;
  uint64_t seed;
  const char *players[MAX_SIDES]; // by side: a built-in player's name, or NULL if it is remote
} Setup;

// Release the setup afterwards, whether or not this succeeds.
bool setup_from_json(Setup *setup, const json_t *json, Fault *fault);
void setup_release(Setup *setup);

// The members `seed` and `controls`.
void setup_write_choices(Text *out, const Setup *setup);

// What `controls` calls the player of a side.
const char *setup_control(const Setup *setup, int side);

// The members of the scenario that are public.
void setup_write_public_scenario(Text *out, const Setup *setup);

// Reads a whole number from `min` to `max`, however JSON spells it.
bool whole_number_from_json(const json_t *json, int64_t min, int64_t max, int64_t *number);
