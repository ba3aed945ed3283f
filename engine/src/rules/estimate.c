// Plays the attack on copies, with each volley at its mean, rounded down.
#include "rules/estimate.h"

#include "rules/fire.h"

typedef struct {
  int kills, suppressions;
} Hits;

int estimate_supporters(const State *state, const Unit *attacker, const Unit *defender,
                        const Unit *supporters[MAX_KNOWN_SUPPORTERS]) {
  Hex hexes[DIRECTIONS + 1];
  hex_around(&state->scenario->map, defender->hex, hexes);
  int count = 0;
  for (int i = 0; i < COUNT_OF(hexes); i++)
    for (int layer = 0; layer < LAYERS; layer++) {
      const Unit *unit = state_unit_at(state, hexes[i], layer);
      if (unit && (unit->listed || state_is_friend(state, unit)) &&
          fire_can_support(state, unit, defender, attacker))
        supporters[count++] = unit;
    }
  return count;
}

static int faces_from(int lowest) {
  return min_int(20, max_int(0, 21 - lowest));
}

static Hits expect(const State *state, const Unit *shooter, const Unit *victim, FightKind kind,
                   bool returned) {
  Odds odds = fire_odds(state, shooter, victim, kind, returned, false);
  int dice = unit_effective_strength(shooter), killing = faces_from(odds.kill);
  return (Hits){dice * killing / 20, dice * (faces_from(odds.suppress) - killing) / 20};
}

static void suffer(Unit *victim, Hits hits, bool lasting) {
  victim->strength = (int16_t)max_int(0, victim->strength - hits.kills);
  if (victim->strength > 0) fire_suppress(victim, hits.suppressions, lasting);
}

static bool suppresses_for_long(const State *state, const Unit *unit) {
  return unit_profile(state->scenario, unit)->flags & UNIT_TURN_SUPPR;
}

static void expect_main_fight(const State *state, Unit *attacker, Unit *defender) {
  Initiatives initiatives = fire_initiatives(state, attacker, defender, FIGHT_MAIN, false);
  int lead = initiatives.initiator - initiatives.target;
  Hits hits = {0, 0};
  if (lead >= 0) hits = expect(state, attacker, defender, FIGHT_MAIN, false);
  if (lead > 0) suffer(defender, hits, suppresses_for_long(state, attacker));
  if (fire_can_return(state, defender, attacker))
    suffer(attacker, expect(state, defender, attacker, FIGHT_MAIN, true),
           suppresses_for_long(state, defender));
  if (lead < 0) hits = expect(state, attacker, defender, FIGHT_MAIN, false);
  if (lead <= 0) suffer(defender, hits, suppresses_for_long(state, attacker));
}

Estimate estimate_with(const State *state, const Unit *attacker, const Unit *defender,
                       const Unit *supporter) {
  Unit a = *attacker, d = *defender;
  if (supporter) suffer(&a, expect(state, supporter, &a, FIGHT_SUPPORT, false), false);
  if (!supporter || unit_effective_strength(&a) > 0) expect_main_fight(state, &a, &d);
  bool rugged = fire_can_be_rugged(state, attacker, defender);
  return (Estimate){attacker->strength - a.strength, defender->strength - d.strength,
                    rugged ? fire_rugged_chance(state, attacker, defender) : 0};
}

Estimate estimate_attack(const State *state, const Unit *attacker, const Unit *defender) {
  const Unit *supporters[MAX_KNOWN_SUPPORTERS];
  int count = estimate_supporters(state, attacker, defender, supporters);
  Estimate worst = estimate_with(state, attacker, defender, count ? supporters[0] : NULL);
  for (int i = 1; i < count; i++) {
    Estimate next = estimate_with(state, attacker, defender, supporters[i]);
    if (next.loss > worst.loss || (next.loss == worst.loss && next.kills < worst.kills))
      worst = next;
  }
  return worst;
}
