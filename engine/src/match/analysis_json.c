#include "match/analysis_json.h"

#include "analysis/luck.h"
#include "analysis/review.h"
#include "match/offers_json.h"
#include "match/order_json.h"
#include "match/points_json.h"
#include "match/postmortem_json.h"

static void put_points(Text *out, const char *key, double points) {
  put_key(out, key);
  text_printf(out, "%.6f", points);
}

static bool read_side(int *side, const Scenario *scenario, const json_t *json, Fault *fault) {
  const char *id = json_is_string(json) ? json_string_value(json) : "";
  if ((*side = scenario_find_side(scenario, id)) != NONE) return true;
  fail(fault, "unknown_side", "it has no side \"%.60s\", only", id);
  for (int i = 0; i < scenario->side_count; i++)
    fail(fault, fault->code, "%s%s %s", fault->message, i ? "," : "", scenario->sides[i].id);
  return false;
}

static PlayedGame played_game(const Match *match) {
  const Setup *setup = match->setup;
  return (PlayedGame){setup->scenario, setup->seed, setup->players, match->orders,
                      match->order_count};
}

static bool write_luck(Text *out, const Match *match, const json_t *request,
                       const PointsTable *table, Fault *fault) {
  const json_t *sides = json_object_get(request, "luck");
  const json_t *asked = json_object_get(request, "luck_version");
  json_int_t version = asked ? json_integer_value(asked) : LUCK_VERSION;
  if (version < 1 || version > LUCK_VERSION)
    return fail(fault, "bad_job", "its luck version must be from 1 to %d", LUCK_VERSION);
  PlayedGame played = played_game(match);
  Nest luck = put_object(out, "luck");
  int side;
  for (size_t i = 0; i < json_array_size(sides); i++) {
    if (!read_side(&side, played.scenario, json_array_get(sides, i), fault)) break;
    put_name(out, played.scenario->sides[side].id);
    put_points(out, NULL, luck_of_game(&played, side, table, (int)version));
  }
  put_end_or_drop(out, luck);
  return !fault->code;
}

static void write_orders(Text *out, const char *key, const Scenario *scenario, const Order *orders,
                         int count) {
  Nest list = put_array(out, key);
  for (int i = 0; i < count; i++) order_write(out, NULL, scenario, &orders[i]);
  put_end(out, list);
}

static void write_turn(Text *out, const ReviewTurn *turn) {
  Nest object = put_object(out, NULL);
  put_int(out, "turn", turn->turn + 1);
  put_int(out, "step", turn->end);
  put_points(out, "expected", turn->expected);
  put_points(out, "luck", turn->luck);
  put_points(out, "own", turn->own);
  put_points(out, "error", turn->error);
  put_end(out, object);
}

static void write_moment(Text *out, const Match *match, const ReviewMoment *moment) {
  const Scenario *scenario = match->setup->scenario;
  Nest object = put_object(out, NULL);
  put_int(out, "turn", moment->turn + 1);
  put_int(out, "step", moment->begin);
  put_points(out, "cost", moment->cost);
  put_points(out, "error", moment->error);
  write_orders(out, "played", scenario, match->orders + moment->begin, moment->end - moment->begin);
  write_orders(out, "suggested", scenario, moment->suggested, moment->suggested_count);
  Nest reserve = put_array(out, "reserve");
  for (const Unit *unit = moment->reserve; unit < moment->reserve + moment->reserve_count; unit++) {
    Nest entry = put_object(out, NULL);
    put_int(out, "id", unit->id);
    put_string(out, "type", scenario->types[unit->type].id);
    put_end(out, entry);
  }
  put_end(out, reserve);
  put_end(out, object);
}

static void write_review(Text *out, const Match *match, int side, const PointsTable *table) {
  PlayedGame played = played_game(match);
  Nest object = put_object(out, "review");
  const char *obstacle = review_obstacle(played.scenario);
  put_string(out, "cannot_judge", obstacle);
  if (obstacle) {
    put_end(out, object);
    return;
  }
  Review review = review_game(&played, side, table);
  put_points(out, "start", review.start);
  Nest turns = put_array(out, "turns");
  for (int i = 0; i < review.turn_count; i++) write_turn(out, &review.turns[i]);
  put_end(out, turns);
  Nest moments = put_array(out, "moments");
  for (int i = 0; i < review.moment_count; i++) write_moment(out, match, &review.moments[i]);
  put_end(out, moments);
  put_end(out, object);
  review_release(&review);
}

bool analysis_write(Text *out, const Match *match, const json_t *request, Fault *fault) {
  PointsTable table;
  if (!points_from_json(&table, json_object_get(request, "points")))
    return fail(
        fault, "bad_job",
        "its points table must give \"won\" and \"lost\", from 0 to 1, for at most %d labels",
        MAX_POINTS_ROWS);
  const Scenario *scenario = match->setup->scenario;
  if (!input_member(request, "points"))
    memcpy(table.rows, scenario->points,
           (table.count = scenario->points_count) * sizeof *table.rows);
  if (!write_luck(out, match, request, &table, fault)) return false;
  const json_t *offered = json_object_get(request, "offers");
  const json_t *reviewed = json_object_get(request, "review");
  int side;
  if (offered && !read_side(&side, scenario, offered, fault)) return false;
  if (offered) offers_write(out, match, side);
  if (!reviewed || !read_side(&side, scenario, reviewed, fault)) return !fault->code;
  if (scenario->operation)
    postmortem_write(out, match, side);
  else
    write_review(out, match, side, &table);
  return !fault->code;
}
