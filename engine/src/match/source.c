#include "match/source.h"

#include "match/scenario_json.h"

Source *source_from_json(const json_t *json, Fault *fault) {
  ScenarioError error;
  Scenario *scenario = json_is_object(json) ? scenario_from_json(json, &error) : NULL;
  if (!json_is_object(json))
    fail(fault, "bad_scenario", "\"scenario\" must be a whole scenario, as an object.");
  else if (!scenario)
    fail(fault, "bad_scenario", "The scenario is not valid: %s.", error.text);
  if (!scenario) return NULL;
  Source *source = source_derive(NULL, scenario);
  put_json(&source->json, NULL, json);
  return source;
}

Source *source_derive(Source *base, Scenario *scenario) {
  Source *source = allocate(1, sizeof *source);
  *source = (Source){.scenario = scenario, .base = base ? source_hold(base) : NULL, .users = 1};
  return source;
}

Source *source_hold(Source *source) {
  source->users++;
  return source;
}

void source_release(Source *source) {
  while (source && --source->users == 0) {
    Source *base = source->base;
    scenario_free(source->scenario);
    text_release(&source->json);
    free(source);
    source = base;
  }
}

static json_t *parse(const Source *source) {
  while (source->base) source = source->base;
  return json_loadb(source->json.bytes, source->json.length, 0, NULL);
}

bool source_matches(const Source *source, json_t *json) {
  json_t *own = parse(source);
  // A record from before scenarios had points is still one of this game.
  if (!json_object_get(json, "points")) json_object_del(own, "points");
  bool same = json_equal(own, json);
  json_decref(own);
  return same;
}

static void copy_members(Text *out, const json_t *object, const char *const *keys, int count) {
  for (int i = 0; i < count; i++) {
    const json_t *value = json_object_get(object, keys[i]);
    if (value) put_json(out, keys[i], value);
  }
}

void source_write_public(Text *out, const Source *source) {
  static const char *const PUBLIC[] = {
      "name",          "description",      "credit",
      "turns",         "turn_limit",       "options",
      "victory",       "nations",          "map",
      "terrain",       "unit_classes",     "unit_types",
      "weather_types", "forbidden_orders", "end_when_no_units",
      "points",
  };
  static const char *const PUBLIC_OF_SIDE[] = {"id", "name", "nations", "allies"};
  json_t *json = parse(source);
  copy_members(out, json, PUBLIC, COUNT_OF(PUBLIC));
  const json_t *all_sides = json_object_get(json, "sides");
  Nest sides = put_array(out, "sides");
  for (size_t i = 0; i < json_array_size(all_sides); i++) {
    Nest side = put_object(out, NULL);
    copy_members(out, json_array_get(all_sides, i), PUBLIC_OF_SIDE, COUNT_OF(PUBLIC_OF_SIDE));
    put_end(out, side);
  }
  put_end(out, sides);
  json_decref(json);
}
