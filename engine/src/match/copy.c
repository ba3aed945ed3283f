#include "match/copy.h"

#include "operations/operation.h"
#include "view/imagine.h"

enum { MAX_GUESSES = 1000 };

Match *copy_clone(Setup *setup, const Match *match, const json_t *request, Fault *fault) {
  static const char *const KEYS[] = {"seed", "controls", NULL};
  *setup = *match->setup;
  source_hold(setup->source);
  bool valid =
      input_check_keys(request, "A clone", KEYS, fault) &&
      setup_amend(setup, input_member(request, "seed"), input_member(request, "controls"), fault);
  return valid ? match_copy(setup, match) : NULL;
}

static bool read_number(const json_t *guess, const char *key, int min, int max, int *value,
                        Fault *fault) {
  const json_t *json = input_member(guess, key);
  int64_t number = *value;
  if (json && !whole_number_from_json(json, min, max, &number))
    return fail(fault, "bad_guess", "\"%s\" must be a whole number from %d to %d.", key, min, max);
  *value = (int)number;
  return true;
}

static bool read_type(const Scenario *scenario, const json_t *guess, const char *key, int *type,
                      Fault *fault) {
  const char *id = json_string_value(json_object_get(guess, key));
  *type = id ? scenario_find_type(scenario, id) : NONE;
  return *type != NONE || fail(fault, "bad_guess",
                               "\"%s\" must be the id of one of the scenario's unit types.", key);
}

// A nation of the side that is named, or else of the first hostile one: the type's own, if it can.
static bool read_nation(const State *state, const json_t *guess, UnitSetup *unit, Fault *fault) {
  const Scenario *scenario = state->scenario;
  const json_t *named = input_member(guess, "side");
  int wanted =
      json_is_string(named) ? scenario_find_side(scenario, json_string_value(named)) : NONE;
  unit->nation = NONE;
  for (int nation = 0; nation < scenario->nation_count; nation++) {
    int side = scenario->nations[nation].side;
    if (side == NONE || side_is_friend(scenario, state->side, side) || (named && side != wanted))
      continue;
    if (unit->nation == NONE || nation == scenario->types[unit->type].nation) unit->nation = nation;
  }
  return unit->nation != NONE || fail(fault, "bad_guess", "\"side\" must be a hostile side.");
}

static bool read_place(const State *state, const json_t *guess, Hex *hex, Fault *fault) {
  const Map *map = &state->scenario->map;
  if (!hex_from_json(map, json_object_get(guess, "at"), hex) || !hex_is_inner(map, *hex))
    return fail(fault, "bad_guess", "\"at\" must be a hex [x, y] inside the map's border.");
  return !state_sees(state, *hex) ||
         fail(fault, "bad_guess", "You see %d,%d, so no unit is hidden there.", hex_x(map, *hex),
              hex_y(map, *hex));
}

static bool add_guess(State *state, const json_t *guess, Fault *fault) {
  static const char *const KEYS[] = {"type",         "at",         "side",      "strength",
                                     "entrenchment", "experience", "transport", NULL};
  const Scenario *scenario = state->scenario;
  UnitSetup setup = {.transport = NONE, .tag = NONE, .strength = 10};
  int experience = 0;
  if (!input_check_keys(guess, "A guess", KEYS, fault) ||
      !read_type(scenario, guess, "type", &setup.type, fault) ||
      !read_place(state, guess, &setup.hex, fault) || !read_nation(state, guess, &setup, fault) ||
      !read_number(guess, "strength", 1, 100, &setup.strength, fault) ||
      !read_number(guess, "entrenchment", 0, 1000, &setup.entrenchment, fault) ||
      !read_number(guess, "experience", 0, 500, &experience, fault) ||
      (input_member(guess, "transport") &&
       !read_type(scenario, guess, "transport", &setup.transport, fault)))
    return false;
  Unit unit = unit_make(scenario, &setup);
  unit.experience = (int16_t)experience;
  if (state_unit_at(state, unit.hex, unit.layer))
    return fail(fault, "bad_guess", "Another unit is in that place.");
  if (state->sides[unit.side].entries == MAX_SIDE_UNITS)
    return fail(fault, "bad_guess", "A side has at most %d units.", MAX_SIDE_UNITS);
  state_add_unit(state, &unit);
  return true;
}

static bool add_guesses(State *state, const json_t *guesses, Fault *fault) {
  if (guesses && (!json_is_array(guesses) || json_array_size(guesses) > MAX_GUESSES))
    return fail(fault, "bad_guess", "\"guesses\" must be a list of at most %d units.", MAX_GUESSES);
  for (size_t i = 0; i < json_array_size(guesses); i++)
    if (!add_guess(state, json_array_get(guesses, i), fault))
      return fail(fault, "bad_guess", "guesses[%zu]: %s", i, fault->message);
  return true;
}

// An outlook that has not been told goes by the caller's dice.
static void imagine_outlooks(Scenario *scenario, const View *view, uint64_t seed) {
  const Scenario *real = view_scenario(view);
  Branch branch = operation_told(real->operation, operation_branch(real), view_turn(view));
  for (int i = 0; i < real->operation->outlook_count; i++)
    if (branch.of[i] == NONE) branch.of[i] = (int8_t)(mix(seed, i) >> 63);
  for (int turn = view_turn(view) + 2; turn < real->turns; turn++)
    scenario->turn_weather[turn] = operation_weather(real, branch, turn);
}

static bool check_imaginer(const Match *match, const Viewer *viewer, Fault *fault) {
  if (viewer->side == SPECTATOR)
    return fail(fault, "spectator", "Only a side can imagine a game, and not the spectator.");
  if (match->game.state->outcome)
    return fail(fault, "game_over", "The game is over, so there is nothing left to imagine.");
  return view_is_to_move(viewer->view) ||
         fail(fault, "not_your_turn", "A side can imagine a game only in its own turn.");
}

static bool read_choices(Setup *setup, int own, const json_t *request, Fault *fault) {
  for (int side = 0; side < setup->scenario->side_count; side++)
    setup->players[side] = side == own ? NULL : STAND_IN;
  if (!setup_amend(setup, input_member(request, "seed"), input_member(request, "controls"), fault))
    return false;
  return !setup->players[own] ||
         fail(fault, "bad_controls", "Your own side stays remote. A rollout can play it for you.");
}

Match *copy_imagine(Setup *setup, const Match *match, const Viewer *viewer, const json_t *request,
                    Fault *fault) {
  static const char *const KEYS[] = {"seed", "guesses", "controls", NULL};
  *setup = (Setup){.seed = 1};
  if (!check_imaginer(match, viewer, fault) ||
      !input_check_keys(request, "An imagined game", KEYS, fault))
    return NULL;
  const json_t *guesses = input_member(request, "guesses");
  bool knows_all = guesses || !match->setup->scenario->options.fog;
  setup->source = source_derive(match->setup->source, imagine_scenario(viewer->view, knows_all));
  setup->scenario = setup->source->scenario;
  if (!read_choices(setup, viewer->side, request, fault)) return NULL;
  if (setup->scenario->operation)
    imagine_outlooks(setup->source->scenario, viewer->view, setup->seed);
  State *state = imagine_state(viewer->view, setup->scenario);
  if (!add_guesses(state, guesses, fault)) {
    state_free(state);
    return NULL;
  }
  imagine_finish(state, knows_all);
  return match_new_at(setup, state, viewer->version);
}
