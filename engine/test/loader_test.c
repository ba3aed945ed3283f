// The scenario loader, on input that is broken or extreme.
#include <string.h>

#include "match/scenario_json.h"
#include "test.h"

static void check_error(const char *path, const char *value, const char *message) {
  json_t *json = fixture_plain(9, 9);
  fixture_add_unit(json, "tank", "red", 3, 3);
  fixture_set(json, path, value);
  ScenarioError error;
  CHECK(!scenario_from_json(json, &error));
  if (strcmp(error.text, message) != 0) test_fail(__FILE__, __LINE__, error.text);
  json_decref(json);
}

static void errors_give_the_path_and_the_cause(void) {
  check_error("units.0.type", "'tnak'", "units[0].type: \"tnak\" is not one of unit_types");
  check_error("units.0.at", "[0, 3]", "units[0].at: is off the map or on its border");
  check_error("units.0.nation", "'neutral'", "units[0]: its nation belongs to no side");
  check_error("map.width", "5000", "map.width: is 5000, but must be from 3 to 1024");
  check_error("map.rows.2", "'....?....'", "map.rows[2]: \"?\" in column 4 is not one of terrain");
  check_error("options", "{}", "options.fog: is missing; it must be true or false");
  check_error("unit_types.1.id", "'rifles'", "unit_types[1].id: \"rifles\" is in unit_types twice");
  check_error("units.0.type", "'\\u001b[2J'", "units[0].type: \"?[2J\" is not one of unit_types");
}

typedef struct {
  json_t *root, *values;
  uint64_t stream;
  int refused, played;
} Mutation;

static void load_and_play(Mutation *mutation) {
  ScenarioError error;
  Scenario *scenario = scenario_from_json(mutation->root, &error);
  if (!scenario) {
    CHECK(strstr(error.text, ": "));
    mutation->refused++;
    return;
  }
  scenario_free(scenario);
  Match m = match_new(json_incref(mutation->root), mutation->played++ % 2 ? "cpu" : "random", 1);
  for (int i = 0; i < 150 && !m.state->outcome; i++) match_play(&m, match_next_order(&m));
  match_free(&m);
}

static json_t *pick_value(Mutation *mutation) {
  return json_array_get(mutation->values,
                        test_pick(&mutation->stream, (int)json_array_size(mutation->values)));
}

// Replaces each value in turn, at every depth, and puts it back.
static void mutate(Mutation *mutation, json_t *json) {
  size_t index;
  const char *key;
  json_t *value;
  json_array_foreach(json, index, value) {
    json_incref(value);
    json_array_set(json, index, pick_value(mutation));
    load_and_play(mutation);
    json_array_set_new(json, index, value);
    mutate(mutation, value);
  }
  json_object_foreach(json, key, value) {
    json_incref(value);
    json_object_set(json, key, pick_value(mutation));
    load_and_play(mutation);
    json_object_set_new(json, key, value);
    mutate(mutation, value);
  }
}

static void any_json_is_refused_or_playable(void) {
  Mutation mutation = {.root = fixture_random(3)};
  mutation.values = json_loads("[null, true, -1, 0, 0, 1, 100, 250, 1000, 2147483648, 0.5, \"\", "
                               "\"tank\", \"airlift\", \"air\","
                               " [], [[]], [0, 0], [\"flying\", \"swimming\"], {}]",
                               0, NULL);
  fixture_set(mutation.root, "victory.conditions",
              "[{'label':'won', 'message':'', 'winner':'red', 'any':[{'test':'control_hex', "
              "'side':'red', 'at':[3,3]}],"
              " 'all':[{'test':'units_escaped', 'side':null, 'tag':'x', 'hexes':[[2,2]], "
              "'count':1, 'remove':true}]}]");
  mutate(&mutation, mutation.root);
  CHECK(mutation.refused > 500 && mutation.played > 100);
  json_decref(mutation.root);
  json_decref(mutation.values);
}

static void a_huge_scenario_plays(void) {
  json_t *json = fixture_plain(256, 256);
  for (int i = 0; i < 3000; i++)
    fixture_add_unit(json, i % 3 ? "rifles" : "tank", i < 1500 ? "red" : "blue", 100 + i / 60,
                     1 + i % 60 * 4);
  fixture_add_flag(json, "red", 90, 128, true);
  fixture_add_flag(json, "blue", 160, 128, true);
  Match m = match_new(json, "cpu", 1);
  while (!m.state->outcome) match_play(&m, match_next_order(&m));
  CHECK(m.state->sides[0].units_lost > 0 && m.state->sides[1].units_lost > 0);
  match_free(&m);
}

static void a_scenario_with_too_many_legal_orders_is_refused(void) {
  json_t *json = fixture_plain(256, 256);
  for (int i = 1; i <= 200; i++) fixture_add_unit(json, "rifles", "red", i, i);
  fixture_set(json, "unit_types.0.movement", "250");
  ScenarioError error;
  CHECK(!scenario_from_json(json, &error));
  CHECK(strstr(error.text, "more than 10000000 orders"));
  json_decref(json);
}

void loader_tests(void) {
  RUN(errors_give_the_path_and_the_cause);
  RUN(any_json_is_refused_or_playable);
  RUN(a_huge_scenario_plays);
  RUN(a_scenario_with_too_many_legal_orders_is_refused);
}
