// Plays many games between built-in players, as fast as the rules allow.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "rules/result.h"

// The facts of a finished game:
//   {"label", "message", "winner": SIDE or null, "turn" (from 1),
//    "sides": {SIDE: {"units", "strength", "objectives", "prestige", "units_lost",
//                     "strength_lost", "units_destroyed", "strength_destroyed"}}}
json_t *sim_result_json(const Scenario *scenario, const Result *result);

// Plays `games` games with the seeds from `seed` upwards; `players` names one for each side.
// Writes one line to `out`, game by game, so that memory does not grow with their number:
//   {"results": [{"seed", "orders", "hash", ...the facts above}], "games", "cpu_seconds"}
// `cpu_seconds` covers the play alone. Returns false, having written nothing, for an unknown name.
bool sim_run(const Scenario *scenario, const char *const *players, uint64_t seed, int games,
             FILE *out);
