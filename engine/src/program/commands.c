#include "program/commands.h"

#include <stdio.h>

#include "match/sim.h"
#include "program/replay.h"

enum { MAX_GAMES = 100000 };

static void print_line(Text *line) {
  puts(text_string(line));
  fflush(stdout);
  text_release(line);
}

static void simulate(const json_t *job, const Setup *setup, Fault *fault) {
  int64_t games;
  if (!whole_number_from_json(json_object_get(job, "games"), 1, MAX_GAMES, &games))
    fail(fault, "bad_job", "The games must be a whole number from 1 to %d.", MAX_GAMES);
  else if ((int64_t)setup->seed + games - 1 > MAX_SEED)
    fail(fault, "bad_job", "The last seed would be past %lld. Start lower.", (long long)MAX_SEED);
  else
    sim_run(setup, (int)games, stdout);
}

bool command_sim(const json_t *job, Fault *fault) {
  Setup setup;
  if (setup_from_json(&setup, job, fault) && setup_check_built_in(&setup, fault))
    simulate(job, &setup, fault);
  setup_release(&setup);
  return !fault->code;
}

static const char *path_of(const json_t *record) {
  return json_string_value(json_is_object(record) ? json_object_get(record, "record") : record);
}

static bool replay_all(const json_t *job, bool trusts_players, Fault *fault) {
  const json_t *records = json_object_get(job, "records");
  bool listed = json_is_array(records);
  for (size_t i = 0; i < json_array_size(records); i++)
    listed &= path_of(json_array_get(records, i)) != NULL;
  if (!listed) return fail(fault, "bad_job", "The records must be a list of paths.");
  Text line = {0};
  Nest reports = put_array(&line, NULL);
  for (size_t i = 0; i < json_array_size(records); i++) {
    const json_t *record = json_array_get(records, i);
    FILE *file = fopen(path_of(record), "r");
    bool trusts = trusts_players || json_is_true(json_object_get(record, "trust_players"));
    replay_write_report(&line, file, (ReplayWork){record, trusts});
    if (file) fclose(file);
  }
  put_end(&line, reports);
  print_line(&line);
  return true;
}

bool command_replay(const json_t *job, Fault *fault) {
  return replay_all(job, false, fault);
}

bool command_analyze(const json_t *job, Fault *fault) {
  return replay_all(job, true, fault);
}

bool command_players(const json_t *job, Fault *fault) {
  (void)job, (void)fault;
  Text line = {0};
  Nest players = put_object(&line, NULL);
  for (int i = 0; player_name(i); i++) put_int(&line, player_name(i), player_version(i));
  put_end(&line, players);
  print_line(&line);
  return true;
}
