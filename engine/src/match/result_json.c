#include "match/result_json.h"

#include "analysis/points.h"
#include "rules/result.h"

static void write_facts(Text *out, const SideFacts *facts) {
  Nest object = put_object(out, NULL);
  put_int(out, "units", facts->units);
  put_int(out, "strength", facts->strength);
  put_int(out, "objectives", facts->objectives);
  put_int(out, "prestige", facts->prestige);
  put_int(out, "units_lost", facts->units_lost);
  put_int(out, "strength_lost", facts->strength_lost);
  put_int(out, "units_destroyed", facts->units_destroyed);
  put_int(out, "strength_destroyed", facts->strength_destroyed);
  put_end(out, object);
}

void result_write_sides(Text *out, const State *state) {
  Result result = result_of(state);
  Nest sides = put_object(out, "sides");
  for (int side = 0; side < state->scenario->side_count; side++) {
    put_name(out, state->scenario->sides[side].id);
    write_facts(out, &result.sides[side]);
  }
  put_end(out, sides);
}

void result_write_recorded(Text *out, const State *state) {
  const Scenario *scenario = state->scenario;
  const Outcome *outcome = state->outcome;
  put_string(out, "label", outcome->label);
  put_string(out, "message", outcome->message);
  put_string(out, "winner", outcome->winner == NONE ? NULL : scenario->sides[outcome->winner].id);
  put_int(out, "turn", result_of(state).turns_played);
  result_write_sides(out, state);
  bool drawn = outcome->winner == NONE;
  Nest outcomes = put_object(out, "outcomes");
  for (int side = 0; side < scenario->side_count; side++) {
    put_name(out, scenario->sides[side].id);
    put_string(out, NULL, drawn ? "draw" : result_is_won(scenario, outcome, side) ? "win" : "loss");
  }
  put_end(out, outcomes);
}

static void put_points(Text *out, double points) {
  size_t start = out->length;
  text_printf(out, "%.15g", points);
  if (strtod(text_string(out) + start, NULL) == points) return;
  out->length = start;
  text_printf(out, "%.17g", points);
}

void result_write(Text *out, const State *state) {
  const Scenario *scenario = state->scenario;
  const Outcome *outcome = state->outcome;
  const PointsRow *row = points_row(scenario->points, scenario->points_count, outcome);
  result_write_recorded(out, state);
  Nest points = put_object(out, "points");
  for (int side = 0; side < scenario->side_count; side++) {
    put_name(out, scenario->sides[side].id);
    if (row)
      put_points(out, points_in_row(row, scenario, outcome, side));
    else
      put_string(out, NULL, NULL);
  }
  put_end(out, points);
}

void hash_write(Text *out, const State *state) {
  char digits[17] = "";
  uint64_t hash = state_hash(state);
  for (int i = 16; i-- > 0; hash >>= 4) digits[i] = "0123456789abcdef"[hash & 15];
  put_string(out, "hash", digits);
}
