// Reads one job from stdin, as bench/src/support/fitter.ts writes it, and prints JSON.
//
//   {"task": "master", "value" or "try", "seed", "games",
//    "grounds": [{"scenario", "side", "points", "seed", "pairing"}],
//    "pairings": [[STYLE, STYLE]],
//    "weights": {"policy", "value"}, or "new"; by default those that it was built with
//    "rival": the same, for an opposing `master` in a trial
//    "rate": [FIRST, LAST], "curiosity": [FIRST, LAST], "objectives", "margin", "vast",
//    "luck": VERSION}
//   STYLE: {"player", "aggression", "slip", "share"}, and if need be "temper" and "force"
//
// "master" trains both networks, and "value" the value function alone; both print the weights.
// "try" plays the first pairing on every ground for each seed in turn, and prints each game's
// facts with the `points` of the ground's side, and its `luck` if asked.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fit.h"
#include "match/points_json.h"
#include "match/result_json.h"
#include "match/scenario_json.h"

static void require(bool holds, const char *fault) {
  if (holds) return;
  fprintf(stderr, "bad_job: %s\n", fault);
  exit(1);
}

static Style read_style(json_t *json) {
  static const char *const SLIP_NAMES[SLIPS] = {"wander", "forget", "hurry"};
  Style style = {.force = 100};
  const char *slip, *temper = NULL;
  json_t *aggression;
  require(!json_unpack(json, "{ss so ss sF s?s s?i}", "player", &style.player, "aggression",
                       &aggression, "slip", &slip, "share", &style.share, "temper", &temper,
                       "force", &style.force),
          "a style lacks a field");
  int index = name_index(SLIP_NAMES, SLIPS, slip);
  require(index != NONE, "unknown slip");
  style.slip = (Slip)index;
  if (temper) require((style.temper = temper_named(temper)), "unknown temper");
  style.aggression = (int)json_integer_value(aggression);
  style.as_set = json_is_null(aggression);
  return style;
}

static void read_ground(Ground *ground, const json_t *json) {
  ScenarioError error;
  Scenario *scenario = scenario_from_json(json_object_get(json, "scenario"), &error);
  require(scenario, error.text);
  const char *side = json_string_value(json_object_get(json, "side"));
  *ground =
      (Ground){.scenario = scenario, .side = side ? scenario_find_side(scenario, side) : NONE};
  ground->seed = (uint64_t)json_integer_value(json_object_get(json, "seed"));
  require(scenario->side_count == 2 && ground->side != NONE, "name one of two sides");
  // Labels and names point into their JSON, which must outlive the grounds'.
  json_t *points = json_incref(json_object_get(json, "points"));
  require(points_from_json(&ground->table, points), "bad points table");
  const json_t *pairing = json_incref(json_object_get(json, "pairing"));
  for (int camp = 0; pairing && camp < 2; camp++)
    ground->pairing[camp] = read_style(json_array_get(pairing, camp));
}

static Lessons read_lessons(const json_t *job) {
  const json_t *grounds = json_object_get(job, "grounds");
  const json_t *pairings = json_object_get(job, "pairings");
  Lessons lessons = {
      .ground_count = (int)json_array_size(grounds),
      .pairing_count = (int)json_array_size(pairings),
      .games = (int)json_integer_value(json_object_get(job, "games")),
      .seed = (uint64_t)json_integer_value(json_object_get(job, "seed")),
      .vast = json_is_true(json_object_get(job, "vast")),
      .objectives = json_number_value(json_object_get(job, "objectives")),
      .margin = json_number_value(json_object_get(job, "margin")),
  };
  require(lessons.ground_count && lessons.pairing_count && lessons.games, "nothing to play");
  lessons.grounds = allocate(lessons.ground_count, sizeof *lessons.grounds);
  lessons.pairings = allocate(lessons.pairing_count, sizeof *lessons.pairings);
  for (int i = 0; i < lessons.ground_count; i++)
    read_ground(&lessons.grounds[i], json_array_get(grounds, i));
  for (int i = 0; i < lessons.pairing_count; i++)
    for (int camp = 0; camp < 2; camp++)
      lessons.pairings[i][camp] = read_style(json_array_get(json_array_get(pairings, i), camp));
  for (int i = 0; i < 2; i++) {
    lessons.rate[i] = json_number_value(json_array_get(json_object_get(job, "rate"), i));
    lessons.curiosity[i] = json_number_value(json_array_get(json_object_get(job, "curiosity"), i));
  }
  return lessons;
}

// With no list, they stay as they are.
static void read_weights(float *weights, int count, const json_t *list) {
  if (!list) return;
  require(json_array_size(list) == (size_t)count, "the weights do not fit the network");
  for (int i = 0; i < count; i++)
    weights[i] = (float)json_integer_value(json_array_get(list, i)) / WEIGHT_UNIT;
}

static void read_networks(Policy *policy, ValueNetwork *network, const json_t *json,
                          uint64_t stream) {
  *policy = *policy_built_in();
  value_load(network);
  if (json_is_string(json)) {
    pupil_scatter(policy, &stream);
    critic_scatter(network, &stream);
  } else if (json) {
    read_weights(policy->all, POLICY_WEIGHTS, json_object_get(json, "policy"));
    read_weights(network->all, VALUE_WEIGHTS, json_object_get(json, "value"));
  }
}

static json_t *weights_json(const float *weights, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++)
    json_array_append_new(
        list, json_integer(lroundf(between(weights[i] * WEIGHT_UNIT, INT16_MIN, INT16_MAX))));
  return list;
}

static void follow(void *appraiser, Game *game, const Order *order) {
  if (appraiser)
    appraiser_play(appraiser, game, order);
  else
    game_play(game, order);
}

static json_t *try_game(const Ground *ground, const Style styles[2], uint64_t seed,
                        const Tutor tutors[2], const ValueNetwork *network, int luck_version) {
  int side = ground->side;
  Bout bout = {{styles[side], styles[!side]}, {&tutors[side], &tutors[!side]}, follow, NULL};
  // An opponent that slips is not the built-in player that it is named for.
  const char *opponent = styles[1].share == 0 ? styles[1].player : NULL;
  Appraiser *appraiser = bout.context =
      luck_version ? appraiser_new(ground->scenario, (const char *[]){opponent, opponent}, side,
                                   &ground->table, luck_version)
                   : NULL;
  if (luck_version == LUCK_VERSION) appraiser->network.second = *network;
  Game game = noisy_start(ground, seed + ground->seed);
  if (appraiser) appraiser_start(appraiser, &game);
  noisy_play(ground, &game, &bout);
  Text text = {0};
  Nest result = put_object(&text, NULL);
  result_write(&text, game.state);
  put_end(&text, result);
  json_t *json = json_loadb(text.bytes, text.length, 0, NULL);
  text_release(&text);
  json_object_set_new(json, "points",
                      json_real(worth_of_result(game.state, &ground->table, side).points));
  if (appraiser) {
    json_object_set_new(json, "luck", json_real(appraiser->account.luck));
    appraiser_free(appraiser);
  }
  state_free(game.state);
  return json;
}

static json_t *try_games(const Lessons *lessons, const Policy *policy, const Policy *rival,
                         const ValueNetwork *network, int luck_version) {
  const Style *styles = lessons->pairings[0];
  Habit habits[] = {{policy, styles[0].temper}, {rival, styles[1].temper}};
  Tutor tutors[] = {tutor_of(&habits[0]), tutor_of(&habits[1])};
  json_t *games = json_array();
  for (int i = 0; i < lessons->games; i++)
    json_array_append_new(
        games, try_game(&lessons->grounds[i % lessons->ground_count], lessons->pairings[0],
                        lessons->seed + i / lessons->ground_count, tutors, network, luck_version));
  return games;
}

int main(void) {
  static _Alignas(64) Policy policy, rival;
  static _Alignas(64) ValueNetwork network;
  json_error_t error;
  json_t *job = json_loadf(stdin, 0, &error), *answer;
  require(job, error.text);
  const char *task = json_string_value(json_object_get(job, "task"));
  require(task, "no task");
  Lessons lessons = read_lessons(job);
  json_object_del(job, "grounds");
  read_networks(&rival, &network, json_object_get(job, "rival"), lessons.seed);
  read_networks(&policy, &network, json_object_get(job, "weights"), lessons.seed);
  if (strcmp(task, "try") == 0) {
    answer = try_games(&lessons, &policy, &rival, &network,
                       (int)json_integer_value(json_object_get(job, "luck")));
  } else {
    lessons.teaches_policy = strcmp(task, "master") == 0;
    learn(&policy, &network, &lessons);
    answer = json_pack("{so so}", "policy", weights_json(policy.all, POLICY_WEIGHTS), "value",
                       weights_json(network.all, VALUE_WEIGHTS));
  }
  json_dumpf(answer, stdout, JSON_COMPACT | JSON_REAL_PRECISION(6));
  return 0;
}
