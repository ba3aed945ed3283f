// Each line is the body of a POST /action by the side to move, in the game of
// fixtures/theatre.json. Every reply must be JSON, and a refusal must leave the game as it was.
#include <assert.h>

#include "fuzz.h"

static const Setup *theatre(void) {
  static Setup setup;
  if (setup.scenario) return &setup;
  json_t *job = json_pack("{s:o, s:[s,s]}", "scenario", json_load_file(THEATRE, 0, NULL),
                          "controls", "remote", "remote");
  Fault fault = {0};
  bool valid = setup_from_json(&setup, job, &fault);
  assert(valid);
  json_decref(job);
  return &setup;
}

static void post(Api *api, Text *reply, const char *body, size_t length) {
  const State *state = api->match->game.state;
  uint64_t hash = state_hash(state);
  Fault fault = {0};
  if (!api_action(reply, api, &api->match->viewers[state->side], body, length, &fault)) {
    assert(fault.code && reply->length == 0 && state_hash(state) == hash);
    api_failure(reply, &fault);
  }
  fuzz_expect_json(reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Match *match = match_new(theatre());
  Api api = {.match = match, .archive = archive_new(match)};
  Text reply = {0};
  for (size_t start = 0, end = 0; start < size; start = ++end) {
    while (end < size && data[end] != '\n') end++;
    post(&api, &reply, (const char *)data + start, end - start);
  }
  api_state(&reply, &api, &match->viewers[0], match->viewers[0].version / 2);
  fuzz_expect_json(&reply);
  text_release(&reply);
  archive_free(api.archive);
  match_free(match);
  return 0;
}
