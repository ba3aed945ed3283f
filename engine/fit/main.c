// Reads one job from stdin, as bench/src/support/fitter.ts writes it, and prints JSON.
//
//   {"task": "fit" or "try", "seed", "games",
//    "grounds": [{"scenario", "side", "points"}],
//    "pairings": [[STYLE, STYLE]]}      STYLE: {"player", "aggression", "slip", "share"}
//
// "fit" prints a network's weights. "try" plays the first pairing on every ground for each seed in
// turn, with the weights that it was built with, and prints [points, luck] for each game.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fit.h"
#include "match/points_json.h"
#include "match/scenario_json.h"

static void require(bool holds, const char *fault) {
  if (holds) return;
  fprintf(stderr, "bad_job: %s\n", fault);
  exit(1);
}

static void read_ground(Ground *ground, const json_t *json) {
  ScenarioError error;
  Scenario *scenario = scenario_from_json(json_object_get(json, "scenario"), &error);
  require(scenario, error.text);
  const char *side = json_string_value(json_object_get(json, "side"));
  *ground = (Ground){
      .scenario = scenario,
      .side = side ? scenario_find_side(scenario, side) : NONE,
      .start = state_new(scenario),
      .state = state_new(scenario),
  };
  require(scenario->side_count == CAMPS && ground->side != NONE, "name one of two sides");
  require(points_from_json(&ground->table, json_object_get(json, "points")), "bad points table");
  for (int i = 0; i < CAMPS; i++) ground->views[i] = view_new(scenario, i);
}

static Style read_style(json_t *json) {
  static const char *const SLIP_NAMES[SLIPS] = {"wander", "forget", "hurry"};
  Style style;
  const char *slip;
  require(!json_unpack(json, "{ss si ss sF}", "player", &style.player, "aggression",
                       &style.aggression, "slip", &slip, "share", &style.share),
          "a style lacks a field");
  int index = name_index(SLIP_NAMES, SLIPS, slip);
  require(index != NONE, "unknown slip");
  style.slip = (Slip)index;
  return style;
}

static Lessons read_lessons(const json_t *job) {
  const json_t *grounds = json_object_get(job, "grounds");
  const json_t *pairings = json_object_get(job, "pairings");
  Lessons lessons = {
      .ground_count = (int)json_array_size(grounds),
      .pairing_count = (int)json_array_size(pairings),
      .games = (int)json_integer_value(json_object_get(job, "games")),
      .seed = (uint64_t)json_integer_value(json_object_get(job, "seed")),
  };
  require(lessons.ground_count && lessons.pairing_count && lessons.games, "nothing to play");
  lessons.grounds = allocate(lessons.ground_count, sizeof *lessons.grounds);
  lessons.pairings = allocate(lessons.pairing_count, sizeof *lessons.pairings);
  for (int i = 0; i < lessons.ground_count; i++)
    read_ground(&lessons.grounds[i], json_array_get(grounds, i));
  for (int i = 0; i < lessons.pairing_count; i++)
    for (int camp = 0; camp < CAMPS; camp++)
      lessons.pairings[i][camp] = read_style(json_array_get(json_array_get(pairings, i), camp));
  return lessons;
}

static void print_fit(const Lessons *lessons) {
  static Network network;
  train(&network, lessons);
  for (int i = 0; i < WEIGHTS; i++)
    printf("%s%ld", i ? "," : "", lroundf(network.all[i] * WEIGHT_SCALE));
}

static void follow(void *appraiser, Game *game, const Order *order) {
  appraiser_play(appraiser, game, order);
}

static void print_trial(const Lessons *lessons) {
  const Style *opponent = &lessons->pairings[0][THEIRS];
  require(opponent->share == 0, "the opponent must not slip");
  const char *players[CAMPS] = {opponent->player, opponent->player};
  for (int i = 0; i < lessons->games; i++) {
    Ground *ground = &lessons->grounds[i % lessons->ground_count];
    Appraiser *appraiser = appraiser_new(ground->scenario, players, ground->side, &ground->table);
    Game game = noisy_start(ground, lessons->seed + i / lessons->ground_count);
    appraiser_start(appraiser, &game);
    double points = noisy_play(ground, &game, lessons->pairings[0], follow, appraiser);
    printf("%s[%g,%.6f]", i ? "," : "", points, appraiser->account.luck);
    appraiser_free(appraiser);
  }
}

int main(void) {
  json_error_t error;
  json_t *job = json_loadf(stdin, 0, &error);
  require(job, error.text);
  const char *task = json_string_value(json_object_get(job, "task"));
  require(task, "no task");
  Lessons lessons = read_lessons(job);
  putchar('[');
  (strcmp(task, "fit") == 0 ? print_fit : print_trial)(&lessons);
  puts("]");
  return 0;
}
