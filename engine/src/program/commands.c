#include "program/commands.h"

#include <stdio.h>

#include "match/sim.h"
#include "program/replay.h"
#include "program/server.h"

enum { MAX_GAMES = 100000 };

static void print_line(Text *line) {
  puts(text_string(line));
  fflush(stdout);
  text_release(line);
}

// Goes on from the job's record, if it has one, until a remote side is to move.
static bool start_game(const json_t *job, Match *match, Record *record, Fault *fault) {
  const json_t *path = json_object_get(job, "record");
  if (path && !json_is_string(path)) return fail(fault, "bad_job", "The record must be a path.");
  if (path && !record_open(record, json_string_value(path), match, fault)) return false;
  return record_play_built_in(record, match, fault);
}

static bool check_built_in(const Setup *setup, Fault *fault) {
  for (int side = 0; side < setup->scenario->side_count; side++)
    if (!setup->players[side])
      return fail(fault, "bad_controls",
                  "Only built-in players can play here, and %s is remote. Serve the game instead.",
                  setup->scenario->sides[side].id);
  return true;
}

static void serve(const json_t *job, Match *match, Record *record, Fault *fault) {
  Server *server = server_new(match, record, job, fault);
  if (!server) return;
  if (start_game(job, match, record, fault)) {
    Text line = {0};
    Nest ready = put_object(&line, NULL);
    server_write_address(&line, server);
    put_end(&line, ready);
    print_line(&line);
    server_run(server, fault);
  }
  server_free(server);
}

static void play(const json_t *job, Match *match, Record *record, Fault *fault) {
  if (!check_built_in(match->setup, fault) || !start_game(job, match, record, fault)) return;
  Text line = {0};
  Nest played = put_object(&line, NULL);
  match_write_result(&line, match);
  put_int(&line, "orders", match->order_count);
  match_write_hash(&line, match);
  put_end(&line, played);
  print_line(&line);
}

static bool with_match(const json_t *job, void (*work)(const json_t *, Match *, Record *, Fault *),
                       Fault *fault) {
  Setup setup;
  if (setup_from_json(&setup, job, fault)) {
    Match *match = match_new(&setup);
    Record record = {0};
    work(job, match, &record, fault);
    record_close(&record);
    match_free(match);
  }
  setup_release(&setup);
  return !fault->code;
}

bool command_serve(const json_t *job, Fault *fault) {
  return with_match(job, serve, fault);
}

bool command_play(const json_t *job, Fault *fault) {
  return with_match(job, play, fault);
}

static void simulate(const json_t *job, const Setup *setup, Fault *fault) {
  int64_t games;
  if (!whole_number_from_json(json_object_get(job, "games"), 1, MAX_GAMES, &games))
    fail(fault, "bad_job", "The games must be a whole number from 1 to %d.", MAX_GAMES);
  else if ((int64_t)setup->seed + games - 1 > MAX_SEED)
    fail(fault, "bad_job", "The last seed would be past %lld. Start lower.", (long long)MAX_SEED);
  else
    sim_run(setup->scenario, setup->players, setup->seed, (int)games, stdout);
}

bool command_sim(const json_t *job, Fault *fault) {
  Setup setup;
  if (setup_from_json(&setup, job, fault) && check_built_in(&setup, fault))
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
    replay_write_report(&line, file, (ReplayWork){record, trusts_players});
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
