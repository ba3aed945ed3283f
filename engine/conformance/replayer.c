// The trace replayer. Its input is a scenario's JSON on one line, then the lines of a trace.
//
//   replayer       compares everything, and prints the totals or the first difference
//   replayer cpu   prints how our `cpu` player's orders compare with those of the original's
#include <stdio.h>
#include <string.h>

#include "match/scenario_json.h"
#include "replay.h"

// NULL at the end of the input.
static json_t *read_line(Replay *replay) {
  static char *text;
  static size_t capacity;
  if (getline(&text, &capacity, stdin) < 0) return NULL;
  json_error_t error;
  json_t *json = json_loads(text, 0, &error);
  replay->line++;
  if (!json) replay_fail(replay, "a line of JSON", NULL, json_string(error.text));
  return json;
}

static Scenario *read_scenario(Replay *replay) {
  ScenarioError error;
  json_t *json = read_line(replay);
  Scenario *scenario = scenario_from_json(json, &error);
  if (!scenario) replay_fail(replay, "the scenario", NULL, json_string(error.text));
  json_decref(json);
  return scenario;
}

static void compare_header(const Replay *replay, const json_t *header) {
  const Scenario *scenario = replay->scenario;
  replay_expect(replay, "width", json_object_get(header, "width"),
                json_integer(scenario->map.width));
  replay_expect(replay, "height", json_object_get(header, "height"),
                json_integer(scenario->map.height));
  replay_expect(replay, "turns", json_object_get(header, "turns"), json_integer(scenario->turns));
}

static void replay_all(Replay *replay, Agreement *agreement) {
  bool ended = false;
  for (json_t *record; (record = read_line(replay)); json_decref(record)) {
    replay->record = record;
    replay->draws_used = 0;
    ended = record_is(record, "t", "result");
    if (agreement) agreement_record(agreement, replay);
    (agreement ? follow_record : replay_record)(replay);
  }
  if (!ended) replay_fail(replay, "the last record", json_string("result"), NULL);
}

int main(int argc, char **argv) {
  static Replay replay = {.line = -1};
  Scenario *scenario = read_scenario(&replay);
  json_t *header = read_line(&replay);
  replay.scenario = scenario;
  compare_header(&replay, header);
  replay.lenient = argc > 1 && strcmp(argv[1], "cpu") == 0;
  Agreement *agreement = replay.lenient ? agreement_new(scenario, header) : NULL;
  replay.flags = json_array();
  replay.game =
      (Game){.state = state_new(scenario), .dice = {.draw = replay_draw, .context = &replay}};
  replay_all(&replay, agreement);

  json_t *report = agreement ? agreement_finish(agreement)
                             : json_pack("{s{sI sI sI sI}}", "totals", "actions",
                                         (json_int_t)replay.totals.actions, "draws",
                                         (json_int_t)replay.totals.draws, "states",
                                         (json_int_t)replay.totals.states, "queries",
                                         (json_int_t)replay.totals.queries);
  json_dumpf(report, stdout, JSON_COMPACT);
  json_decref(report);
  json_decref(header);
  return 0;
}
