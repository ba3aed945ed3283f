#include "match/setup.h"

#include "operations/operation.h"
#include "players/player.h"

static const char REMOTE[] = "remote";

static bool read_control(Setup *setup, int side, const char *name, Fault *fault) {
  setup->players[side] = NULL;
  if (strcmp(name, REMOTE) == 0) return true;
  if (strcmp(name, "solver") == 0 && !(setup->scenario->operation && side == PLANNING_SIDE))
    return fail(fault, "bad_controls", "solver plays only the first side of an operation.");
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

// They are given by side, or as a list in order of play. Only by side may some be left out.
static bool read_controls(Setup *setup, const json_t *controls, bool all, Fault *fault) {
  const Scenario *scenario = setup->scenario;
  size_t count = json_array_size(controls) + json_object_size(controls), read = 0;
  for (int side = 0; side < scenario->side_count; side++) {
    const json_t *name = json_is_array(controls)
                             ? json_array_get(controls, (size_t)side)
                             : json_object_get(controls, scenario->sides[side].id);
    if (!name && !all && json_is_object(controls)) continue;
    if (!json_is_string(name)) return refuse_controls(scenario, fault);
    if (!read_control(setup, side, json_string_value(name), fault)) return false;
    read++;
  }
  return read == count || refuse_controls(scenario, fault);
}

bool setup_amend(Setup *setup, const json_t *seed, const json_t *controls, Fault *fault) {
  int64_t number = (int64_t)setup->seed;
  if (seed && !whole_number_from_json(seed, 0, MAX_SEED, &number))
    return fail(fault, "bad_job", "The seed must be a whole number from 0 to %lld.",
                (long long)MAX_SEED);
  setup->seed = (uint64_t)number;
  return !controls || read_controls(setup, controls, false, fault);
}

bool setup_from_source(Setup *setup, Source *source, const json_t *json, Fault *fault) {
  *setup = (Setup){.source = source_hold(source), .scenario = source->scenario, .seed = 1};
  return setup_amend(setup, json_object_get(json, "seed"), NULL, fault) &&
         read_controls(setup, json_object_get(json, "controls"), true, fault);
}

bool setup_from_json(Setup *setup, const json_t *json, Fault *fault) {
  *setup = (Setup){0};
  Source *source = source_from_json(json_object_get(json, "scenario"), fault);
  bool valid = source && setup_from_source(setup, source, json, fault);
  source_release(source);
  return valid;
}

void setup_release(Setup *setup) {
  source_release(setup->source);
  *setup = (Setup){0};
}

bool setup_check_built_in(const Setup *setup, Fault *fault) {
  for (int side = 0; side < setup->scenario->side_count; side++)
    if (!setup->players[side])
      return fail(fault, "bad_controls", "Only built-in players can play here, and %s is remote.",
                  setup->scenario->sides[side].id);
  return true;
}

bool setup_same_player(const Setup *a, const Setup *b, int side) {
  return a->players[side] && strcmp(a->players[side], setup_control(b, side)) == 0;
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
