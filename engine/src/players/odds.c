#include "players/odds.h"

#include <math.h>

#include "rules/fire.h"

// The chances that one die kills, and that it kills or suppresses.
typedef struct {
  float kill, hit;
} Die;

static Die die_of(Odds odds) {
  return (Die){between((float)(21 - odds.kill) / 20, 0, 1),
               between((float)(21 - odds.suppress) / 20, 0, 1)};
}

// Near the chance that at least `needed` of so many dice succeed. A square root is exact to the
// last bit on every machine.
static float chance_of(float dice, float each, float needed) {
  if (dice < needed - 0.5f || each == 0) return 0;
  float spread = sqrtf(dice * each * (1 - each)) + 0.05f;
  float t = between(0.5f + (dice * each - needed + 0.5f) / (4 * spread), 0, 1);
  return t * t * (3 - 2 * t);
}

// The chance that one D3 less another, added to `lead`, is above 0.
static float chance_to_lead(int lead) {
  static const float NINTHS[] = {0, 1, 3, 6, 8, 9};
  return NINTHS[max_int(0, min_int(5, lead + 2))] / 9;
}

// The attacker has `left` strength and `dice` of it can fire.
static void add_fight(Forecast *sum, float weight, const State *state, const Unit *attacker,
                      const Unit *defender, float left, float dice, bool rugged) {
  Die ours = die_of(fire_odds(state, attacker, defender, FIGHT_MAIN, false, rugged)), theirs = {0};
  if (fire_can_return(state, defender, attacker))
    theirs = die_of(fire_odds(state, defender, attacker, FIGHT_MAIN, true, rugged));
  Initiatives order = fire_initiatives(state, attacker, defender, FIGHT_MAIN, rugged);
  int lead = order.initiator - order.target;
  float standing = (float)unit_effective_strength(defender), strength = (float)defender->strength;
  float fired = dice - chance_to_lead(-lead) * at_most(standing * theirs.hit, dice);
  float returned = standing - chance_to_lead(lead) * at_most(dice * ours.hit, standing);
  float kills = at_most(fired * ours.kill, strength);
  sum->kills += weight * kills;
  sum->suppressions +=
      weight * between(fired * (ours.hit - ours.kill), 0, at_least(standing - kills, 0));
  sum->loss += weight * at_most(returned * theirs.kill, left);
  sum->destroys += weight * chance_of(fired, ours.kill, strength);
  sum->pins += weight * (standing == 0 ? 1 : chance_of(fired, ours.hit, standing));
  sum->dies += weight * chance_of(returned, theirs.kill, left);
}

Forecast odds_forecast(const State *state, const Unit *attacker, const Unit *defender,
                       const Unit *supporter) {
  Forecast sum = {0};
  float left = (float)attacker->strength, dice = (float)unit_effective_strength(attacker);
  if (supporter) {
    Die die = die_of(fire_odds(state, supporter, attacker, FIGHT_SUPPORT, false, false));
    float fired = (float)unit_effective_strength(supporter);
    sum.loss = at_most(fired * die.kill, left);
    sum.dies = chance_of(fired, die.kill, left);
    left -= sum.loss;
    dice = at_least(dice - fired * die.hit, 0);
  }
  float rugged = fire_can_be_rugged(state, attacker, defender)
                     ? at_most((float)fire_rugged_chance(state, attacker, defender) / 100, 1)
                     : 0;
  add_fight(&sum, 1 - rugged, state, attacker, defender, left, dice, false);
  if (rugged > 0) add_fight(&sum, rugged, state, attacker, defender, left, dice, true);
  sum.dies = at_most(sum.dies, 1);
  return sum;
}

// NONE for a test that is not about flags.
static int shortfall_of(const Scenario *scenario, const Flag *flags, const Mission *mission,
                        const VictoryTest *test, int side) {
  if (test->side == NONE || !side_is_friend(scenario, side, test->side)) return NONE;
  switch (test->kind) {
  case TEST_CONTROL_ALL_HEXES: return mission->hostile;
  case TEST_CONTROL_HEX_NUM: return max_int(0, test->count - mission->held);
  case TEST_MORE_OBJECTIVES: return max_int(0, mission->hostile - mission->held + 2) / 2;
  case TEST_CONTROL_HEX: {
    int index = test->hex == NONE ? NONE : scenario_flag_index(scenario, test->hex);
    return index == NONE ? NONE : !flag_is_friendly(scenario, &flags[index], side);
  }
  default: return NONE;
  }
}

// The least shortfall among the conditions that the side wins by, or NONE if none is about flags.
static int least_shortfall(const Scenario *scenario, const Flag *flags, int turn, int side,
                           Mission *mission) {
  int least = NONE;
  for (int i = 0; i < scenario->condition_count; i++) {
    const VictoryCondition *condition = &scenario->conditions[i];
    int winner = condition->outcome.winner, needed = NONE;
    if (winner == NONE || !side_is_friend(scenario, side, winner)) continue;
    for (const VictoryTest *test = condition->all; test < condition->all + condition->all_count;
         test++) {
      if (test->kind == TEST_TURNS_LEFT && mission->deadline == 0)
        mission->deadline = max_int(0, scenario->turns - turn - test->count);
      int shortfall = shortfall_of(scenario, flags, mission, test, side);
      if (shortfall != NONE)
        needed = test->kind == TEST_CONTROL_HEX ? max_int(needed, 0) + shortfall
                                                : max_int(needed, shortfall);
    }
    if (needed != NONE && (least == NONE || needed < least)) least = needed;
  }
  return least;
}

Mission odds_mission(const Scenario *scenario, const Flag *flags, int turn, int side) {
  int winner = scenario->otherwise.winner;
  Mission mission = {0};
  mission.defends = winner != NONE && side_is_friend(scenario, side, winner);
  mission.attacks = winner != NONE && !mission.defends;
  for (const Flag *flag = flags; flag < flags + scenario->flag_count; flag++) {
    mission.held += flag->objective && flag_is_friendly(scenario, flag, side);
    mission.hostile += flag->objective && flag_is_hostile(scenario, flag, side);
  }
  int least = least_shortfall(scenario, flags, turn, side, &mission);
  mission.shortfall = least != NONE ? least : mission.hostile;
  if (!mission.defends) return mission;
  // A defender wins as things stand unless its enemy does.
  Mission enemy = {.held = mission.hostile, .hostile = mission.held};
  bool losing = false;
  for (int other = 0; other < scenario->side_count; other++)
    if (!side_is_friend(scenario, side, other))
      losing |= least_shortfall(scenario, flags, turn, other, &enemy) == 0;
  mission.shortfall = losing;
  return mission;
}
