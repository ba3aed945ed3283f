// Captures and the victory tests.
#include "rules/victory.h"

#include "rules/roster.h"

static const Outcome TURN_LIMIT = {"turn_limit", "The turn limit was reached", NONE};
static const Outcome DRAW = {"draw", "No side has any units left", NONE};

#define ANNIHILATION(side)                                                                         \
  { "annihilation", "One side has no units left", side }
static const Outcome ANNIHILATIONS[MAX_SIDES] = {
    ANNIHILATION(0), ANNIHILATION(1), ANNIHILATION(2), ANNIHILATION(3),
    ANNIHILATION(4), ANNIHILATION(5), ANNIHILATION(6), ANNIHILATION(7),
};

void victory_take_flag(Game *game, const Unit *unit, int prestige) {
  Flag *flag = state_flag_at(game->state, unit->hex);
  int previous_side = flag->side;
  flag->nation = unit->nation;
  flag->side = unit->side;
  roster_gain_prestige(game->state, unit->side, prestige);
  if (!game->sink || previous_side == unit->side) return;
  Event event = event_of(EVENT_CAPTURE, unit, NULL);
  event.hex = unit->hex;
  event.side = unit->side;
  event.previous_side = previous_side;
  event.prestige = prestige;
  event_emit(game->sink, &event);
}

void victory_release(Game *game, Unit *unit) {
  const Scenario *scenario = game->state->scenario;
  if (unit->strength == 0 || game->state->outcome) return;
  Flag *flag = state_flag_at(game->state, unit->hex);
  bool captures =
      flag_is_hostile(scenario, flag, unit->side) && profile_is_land(unit_profile(scenario, unit));
  if (captures) {
    flag->wait = 2;
    victory_take_flag(game, unit, flag->objective ? 80 : 40);
  }
  if (captures || hexset_has(scenario->escape_hexes, unit->hex)) victory_check(game);
}

static bool is_friend(const State *state, const VictoryTest *test, int side) {
  return test->side == NONE || side_is_friend(state->scenario, test->side, side);
}

typedef struct {
  int friendly, hostile;
} Tally;

static void add_to(Tally *tally, bool friendly) {
  tally->friendly += friendly;
  tally->hostile += !friendly;
}

static Tally count_objectives(const State *state, const VictoryTest *test) {
  Tally tally = {0, 0};
  for (const Flag *flag = state->flags; flag < state->flags + state->scenario->flag_count; flag++)
    if (flag->objective && flag->side != NONE) add_to(&tally, is_friend(state, test, flag->side));
  return tally;
}

// Of the units with the test's tag, or of all if it has none.
static Tally count_units(const State *state, const VictoryTest *test, bool destroyed_too) {
  Tally tally = {0, 0};
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if ((test->tag == NONE || unit->tag == test->tag) && (destroyed_too || unit->strength > 0))
      add_to(&tally, is_friend(state, test, unit->side));
  return tally;
}

static bool have_escaped(Game *game, const VictoryTest *test) {
  State *state = game->state;
  int count = 0;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->tag != test->tag || unit->strength == 0 || !is_friend(state, test, unit->side) ||
        !hexset_has(state->scenario->escape_hexes, unit->hex))
      continue;
    count++;
    if (test->removal != NONE) roster_remove(game, unit, REMOVED_ESCAPED, NULL);
  }
  if (test->removal != NONE) count = state->escaped[test->removal] += count;
  return count == test->count;
}

static bool is_ahead(Tally tally) {
  return tally.friendly > tally.hostile;
}

static bool test_holds(Game *game, const VictoryTest *test) {
  const State *state = game->state;
  switch (test->kind) {
  case TEST_CONTROL_ALL_HEXES: return count_objectives(state, test).hostile == 0;
  case TEST_CONTROL_HEX: {
    const Flag *flag = test->hex == NONE ? NULL : state_flag_at(state, test->hex);
    return flag && flag->side != NONE && is_friend(state, test, flag->side);
  }
  case TEST_CONTROL_HEX_NUM: return count_objectives(state, test).friendly >= test->count;
  case TEST_TURNS_LEFT: return state->scenario->turns - state->turn > test->count;
  case TEST_UNITS_KILLED: return count_units(state, test, false).hostile == 0;
  case TEST_UNITS_SAVED: return count_units(state, test, true).friendly == test->count;
  case TEST_UNITS_ESCAPED: return have_escaped(game, test);
  case TEST_MORE_OBJECTIVES: return is_ahead(count_objectives(state, test));
  case TEST_MORE_UNITS: return is_ahead(count_units(state, test, false));
  case TEST_ALWAYS: break;
  }
  return true;
}

// Tests stop as soon as the group is decided, which matters for an escape that removes units.
static bool condition_holds(Game *game, const VictoryCondition *condition) {
  for (int i = 0; i < condition->all_count; i++)
    if (!test_holds(game, &condition->all[i])) return false;
  for (int i = 0; i < condition->any_count; i++)
    if (test_holds(game, &condition->any[i])) return true;
  return condition->any_count == 0;
}

static void end_game(Game *game, const Outcome *outcome) {
  game->state->outcome = outcome;
  if (!game->sink) return;
  Event event = event_of(EVENT_END, NULL, NULL);
  event_emit(game->sink, &event);
}

static void examine_conditions(Game *game) {
  const Scenario *scenario = game->state->scenario;
  for (int i = 0; i < scenario->condition_count && !game->state->outcome; i++)
    if (condition_holds(game, &scenario->conditions[i]))
      end_game(game, &scenario->conditions[i].outcome);
}

void victory_check(Game *game) {
  if (game->state->scenario->check_every_turn) examine_conditions(game);
}

// The winner is the first side with units that is hostile to one with none.
void victory_check_units(Game *game) {
  const State *state = game->state;
  const Scenario *scenario = state->scenario;
  if (!scenario->end_when_no_units || state->outcome) return;
  unsigned beaten = 0;
  for (int side = 0; side < scenario->side_count; side++)
    if (state->sides[side].units == 0) beaten |= 1u << side;
  if (!beaten) return;
  for (int side = 0; side < scenario->side_count; side++)
    if (!(beaten >> side & 1) && beaten & ~scenario->sides[side].friends) {
      end_game(game, &ANNIHILATIONS[side]);
      return;
    }
  end_game(game, &DRAW);
}

void victory_check_final(Game *game) {
  const Scenario *scenario = game->state->scenario;
  bool cut_short = scenario->turn_limit < scenario->turns;
  if (!cut_short) examine_conditions(game);
  if (!game->state->outcome) end_game(game, cut_short ? &TURN_LIMIT : &scenario->otherwise);
}
