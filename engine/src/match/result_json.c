#include "match/result_json.h"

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

void result_write(Text *out, const State *state) {
  const Scenario *scenario = state->scenario;
  const Outcome *outcome = state->outcome;
  put_string(out, "label", outcome->label);
  put_string(out, "message", outcome->message);
  put_string(out, "winner", outcome->winner == NONE ? NULL : scenario->sides[outcome->winner].id);
  put_int(out, "turn", result_of(state).turns_played);
  result_write_sides(out, state);
}

void hash_write(Text *out, const State *state) {
  char digits[17] = "";
  uint64_t hash = state_hash(state);
  for (int i = 16; i-- > 0; hash >>= 4) digits[i] = "0123456789abcdef"[hash & 15];
  put_string(out, "hash", digits);
}
