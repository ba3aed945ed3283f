// Plays many games between built-in players, as fast as the rules allow.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

#include "match/match.h"

// Plays `games` games with the seeds from the setup's upwards. Every side must have a player.
// Writes one line to `out`, game by game, so that memory does not grow with their number:
//   {"results": [{"seed", "orders", "hash", ...a `Result`}], "games", "cpu_seconds"}
// `cpu_seconds` covers the play alone.
void sim_run(const Setup *setup, int games, FILE *out);

// Answers a `RolloutRequest`: finishes copies of the match, which stays as it is. It gives up,
// with an unfinished reply, once `stop` is set.
bool sim_rollout(Text *out, const Match *match, const json_t *request, const atomic_bool *stop,
                 Fault *fault);
