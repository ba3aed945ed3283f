// What names a game: its scenario, its seed, and who plays each side. Both a job and the header of
// a record give these as `scenario`, `seed` and `controls`.
#pragma once

#include "match/input.h"
#include "match/source.h"

// Who plays a side of a copy when the caller names nobody.
#define STAND_IN "cpu"

typedef struct {
  Source *source;
  const Scenario *scenario; // the source's
  uint64_t seed;
  const char *players[MAX_SIDES]; // by side: a built-in player's name, or NULL if it is remote
} Setup;

// Release the setup afterwards, whether or not these succeed. The second is given the scenario.
bool setup_from_json(Setup *setup, const json_t *json, Fault *fault);
bool setup_from_source(Setup *setup, Source *source, const json_t *json, Fault *fault);
void setup_release(Setup *setup);

// Changes the seed, and the players of some or all sides, to those that are given. Either may be
// NULL.
bool setup_amend(Setup *setup, const json_t *seed, const json_t *controls, Fault *fault);

// Refuses a setup with a remote side.
bool setup_check_built_in(const Setup *setup, Fault *fault);

// Whether one built-in player has the side in both.
bool setup_same_player(const Setup *a, const Setup *b, int side);

// The members `seed` and `controls`.
void setup_write_choices(Text *out, const Setup *setup);

// What `controls` calls the player of a side.
const char *setup_control(const Setup *setup, int side);
