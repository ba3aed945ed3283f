// The program's commands that end by themselves. Each takes its job, and prints its answer as one
// line of JSON.
#pragma once

#include "match/fault.h"

enum { MAX_JOB_BYTES = 32 << 20 };

// {scenario, controls, seed?, games}. Prints what sim_run does.
bool command_sim(const json_t *job, Fault *fault);

// {records: [PATH or {record: PATH, ...a request for analysis_write}]}. Prints a list of what
// replay_write_report gives.
bool command_replay(const json_t *job, Fault *fault);

// The same, but sooner, as it takes the built-in players' orders from the record.
bool command_analyze(const json_t *job, Fault *fault);

// {scenario, wanted} gives the start of a draft operation, or null. {scenario} gives whether the
// solver wins an operation in every branch, and {scenario, seed} how lesser players fare in it.
bool command_survey(const json_t *job, Fault *fault);

// {}. Prints {NAME: VERSION} for each built-in player.
bool command_players(const json_t *job, Fault *fault);
