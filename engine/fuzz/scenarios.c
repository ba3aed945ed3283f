// The input is a scenario. If it loads, the built-in players begin a game of it, and each viewer's
// update, with all the events, must be JSON.
#include "fuzz.h"

enum { MOST_ORDERS = 60 };

static void play(const Setup *setup) {
  Match *match = match_new(setup);
  Api api = {.match = match, .archive = archive_new(match)};
  fuzz_expect_json(&match->line);
  while (match->order_count < MOST_ORDERS && match_player_is_to_move(match)) {
    Order order = match_player_order(match);
    match_play(match, &order);
  }
  if (match->order_count > 0) fuzz_expect_json(&match->line);
  Text reply = {0};
  for (int i = 0; i < match->viewer_count; i++) {
    api_state(&reply, &api, &match->viewers[i], 0);
    fuzz_expect_json(&reply);
  }
  text_release(&reply);
  archive_free(api.archive);
  match_free(match);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  json_t *scenario = json_loadb((const char *)data, size, 0, NULL);
  if (!scenario) return 0;
  json_t *controls = json_array();
  for (size_t side = 0; side < json_array_size(json_object_get(scenario, "sides")); side++)
    json_array_append_new(controls, json_string((side + size) % 2 ? "cpu" : "random"));
  json_t *job =
      json_pack("{s:o, s:o, s:i}", "scenario", scenario, "controls", controls, "seed", (int)size);
  Setup setup;
  Fault fault = {0};
  if (setup_from_json(&setup, job, &fault)) play(&setup);
  setup_release(&setup);
  json_decref(job);
  return 0;
}
