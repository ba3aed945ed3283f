#include "match/setup.h"

#include <math.h>

#include "match/scenario_json.h"
#include "players/player.h"

static const char REMOTE[] = "remote";

bool whole_number_from_json(const json_t *json, int64_t min, int64_t max, int64_t *number) {
  double value = json_number_value(json);
  if (!json_is_number(json) || value != floor(value)) return false;
  if (value < (double)min || value > (double)max) return false;
  *number = (int64_t)value;
  return true;
}

static bool read_control(Setup *setup, int side, const char *name, Fault *fault) {
  if (strcmp(name, REMOTE) == 0) return true;
  for (int i = 0; player_name(i); i++)
    if (strcmp(name, player_name(i)) == 0) setup->players[side] = player_name(i);
  if (setup->players[side]) return true;
  fail(fault, "bad_controls", "Unknown control \"%.60s\". Use one of: %s", name, REMOTE);
  for (int i = 0; player_name(i); i++)
    fail(fault, fault->code, "%s, %s", fault->message, player_name(i));
  return fail(fault, fault->code, "%s.", fault->message);
}

static bool refuse_controls(const Scenario *scenario, Fault *fault) {
  fail(fault, "bad_controls",
       "Give one control for each of the %d sides of %.100s:", scenario->side_count,
       scenario->name);
  for (int side = 0; side < scenario->side_count; side++)
    fail(fault, fault->code, "%s %s%c", fault->message, scenario->sides[side].id,
         side + 1 < scenario->side_count ? ',' : '.');
  return false;
}

// They are given by side, or as a list in order of play.
static bool read_controls(Setup *setup, const json_t *controls, Fault *fault) {
  const Scenario *scenario = setup->scenario;
  size_t count = json_array_size(controls) + json_object_size(controls);
  if (count != (size_t)scenario->side_count) return refuse_controls(scenario, fault);
  for (int side = 0; side < scenario->side_count; side++) {
    const char *name = json_string_value(json_is_array(controls)
                                             ? json_array_get(controls, (size_t)side)
                                             : json_object_get(controls, scenario->sides[side].id));
    if (!name) return refuse_controls(scenario, fault);
    if (!read_control(setup, side, name, fault)) return false;
  }
  return true;
}

bool setup_from_json(Setup *setup, const json_t *json, Fault *fault) {
  *setup = (Setup){.scenario_json = json_incref(json_object_get(json, "scenario"))};
  const json_t *seed_json = json_object_get(json, "seed");
  int64_t seed = 1;
  if (seed_json && !whole_number_from_json(seed_json, 0, MAX_SEED, &seed))
    return fail(fault, "bad_job", "The seed must be a whole number from 0 to %lld.",
                (long long)MAX_SEED);
  setup->seed = (uint64_t)seed;

  if (!json_is_object(setup->scenario_json))
    return fail(fault, "bad_scenario", "\"scenario\" must be a whole scenario, as an object.");
  ScenarioError error;
  setup->scenario = scenario_from_json(setup->scenario_json, &error);
  if (!setup->scenario)
    return fail(fault, "bad_scenario", "The scenario is not valid: %s.", error.text);
  return read_controls(setup, json_object_get(json, "controls"), fault);
}

void setup_release(Setup *setup) {
  json_decref(setup->scenario_json);
  if (setup->scenario) scenario_free(setup->scenario);
  *setup = (Setup){0};
}

const char *setup_control(const Setup *setup, int side) {
  return setup->players[side] ? setup->players[side] : REMOTE;
}

void setup_write_choices(Text *out, const Setup *setup) {
  put_int(out, "seed", (int64_t)setup->seed);
  Nest controls = put_object(out, "controls");
  for (int side = 0; side < setup->scenario->side_count; side++) {
    put_name(out, setup->scenario->sides[side].id);
    put_string(out, NULL, setup_control(setup, side));
  }
  put_end(out, controls);
}

static void copy_members(Text *out, const json_t *object, const char *const *keys, int count) {
  for (int i = 0; i < count; i++) {
    const json_t *value = json_object_get(object, keys[i]);
    if (value) put_json(out, keys[i], value);
  }
}

void setup_write_public_scenario(Text *out, const Setup *setup) {
  static const char *const PUBLIC[] = {
      "name",          "description",      "credit",
      "turns",         "turn_limit",       "options",
      "victory",       "nations",          "map",
      "terrain",       "unit_classes",     "unit_types",
      "weather_types", "forbidden_orders", "end_when_no_units",
  };
  static const char *const PUBLIC_OF_SIDE[] = {"id", "name", "nations", "allies"};
  copy_members(out, setup->scenario_json, PUBLIC, COUNT_OF(PUBLIC));
  const json_t *all_sides = json_object_get(setup->scenario_json, "sides");
  Nest sides = put_array(out, "sides");
  for (size_t i = 0; i < json_array_size(all_sides); i++) {
    Nest side = put_object(out, NULL);
    copy_members(out, json_array_get(all_sides, i), PUBLIC_OF_SIDE, COUNT_OF(PUBLIC_OF_SIDE));
    put_end(out, side);
  }
  put_end(out, sides);
}
