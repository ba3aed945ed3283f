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
  int suppressed = d.suppression + d.lasting_suppression - defender->lasting_suppression;
  return (Estimate){attacker->strength - a.strength, defender->strength - d.strength,
                    rugged ? fire_rugged_chance(state, attacker, defender) : 0,
                    d.strength > 0 ? max_int(0, suppressed) : 0};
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

// The chance of each number of dice that the attacker still has, beyond the fewest that could kill.
enum { MOST_SPARE_DICE = 100 };
typedef struct {
  int most;
  double of[MOST_SPARE_DICE + 1];
} Spare;

// Each hit on the attacker, whether it kills or suppresses, takes one of its dice.
static void take_fire(Spare *spare, const Unit *shooter, Odds odds) {
  double hit = faces_from(odds.suppress) / 20.0;
  for (int dice = unit_effective_strength(shooter); dice > 0; dice--)
    for (int n = 0; n <= spare->most; n++)
      spare->of[n] = spare->of[n] * (1 - hit) + (n < spare->most ? spare->of[n + 1] * hit : 0);
}

static double chance_of_kills(const Spare *spare, int kills, Odds odds) {
  double hit = faces_from(odds.kill) / 20.0, total = 0, enough = 0;
  double last = 1; // that die number kills + n makes the last kill needed
  for (int i = 0; i < kills; i++) last *= hit;
  for (int n = 0; n <= spare->most; n++) {
    enough += last;
    total += spare->of[n] * enough;
    last *= (1 - hit) * (kills + n) / (n + 1);
  }
  return total;
}

static double kill_chance_in_fight(const State *state, const Unit *a, const Unit *d, Spare spare,
                                   bool rugged) {
  Odds odds = fire_odds(state, a, d, FIGHT_MAIN, false, rugged);
  double unhurt = chance_of_kills(&spare, d->strength, odds);
  if (unit_profile(state->scenario, d)->flags & UNIT_DIVING)
    return unhurt * min_int(10, max_int(0, 4 - (unit_level(d) - unit_level(a)) / 2)) / 10;
  Initiatives base = fire_initiatives(state, a, d, FIGHT_MAIN, rugged);
  int later = 0; // of the 9 pairs of initiative dice
  for (int dice = 0; dice < 9; dice++) later += base.initiator + dice / 3 < base.target + dice % 3;
  if (later == 0 || !fire_can_return(state, d, a)) return unhurt;
  take_fire(&spare, d, fire_odds(state, d, a, FIGHT_MAIN, true, rugged));
  return (unhurt * (9 - later) + chance_of_kills(&spare, d->strength, odds) * later) / 9;
}

double estimate_kill_chance(const State *state, const Unit *a, const Unit *d) {
  int most = min_int(MOST_SPARE_DICE, unit_effective_strength(a) - d->strength);
  if (most < 0) return 0;
  const Unit *supporters[MAX_KNOWN_SUPPORTERS];
  int count = estimate_supporters(state, a, d, supporters);
  int percent = fire_can_be_rugged(state, a, d) ? fire_rugged_chance(state, a, d) : 0;
  double rugged = min_int(100, max_int(0, percent)) / 100.0, total = 0;
  for (int i = 0; i < max_int(1, count); i++) {
    Spare spare = {.most = most};
    spare.of[most] = 1;
    if (count > 0)
      take_fire(&spare, supporters[i],
                fire_odds(state, supporters[i], a, FIGHT_SUPPORT, false, false));
    total += (1 - rugged) * kill_chance_in_fight(state, a, d, spare, false);
    if (rugged > 0) total += rugged * kill_chance_in_fight(state, a, d, spare, true);
  }
  return total / max_int(1, count);
}
