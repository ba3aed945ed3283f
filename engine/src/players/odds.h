// Means and chances of fights, finer than the estimates that the rules show, and what a side still
// needs in order to win. `master` and its value function both describe positions in these terms.
#pragma once

#include "players/layer.h"
#include "rules/state.h"

// The worth of one point of a unit's strength: about 1.
static inline float odds_worth(const Unit *unit) {
  const Profile *own = &unit->own;
  int attack = max_int(own->attack[0], max_int(own->attack[1], own->attack[2]));
  return (float)(8 + min_int(40, attack + own->ground_defense + 2 * own->range) +
                 2 * unit_level(unit)) /
         25;
}

// About 1 for a unit at full strength.
static inline float odds_force(const Unit *unit) {
  return odds_worth(unit) * (float)unit->strength / 10;
}

// The mean harm of one volley at full effect, wherever the two stand. Suppression that lasts
// counts as half a kill. It is rough, and quick enough to ask of every pair of units.
static inline float odds_volley(const Scenario *scenario, const Unit *shooter, const Unit *victim) {
  const Profile *s = &shooter->own, *v = unit_profile(scenario, victim);
  int attack = s->attack[v->target_type];
  if (attack <= 0 || (v->flags & UNIT_DIVING && !(s->flags & UNIT_DESTROYER))) return 0;
  int defense = (s->flags & UNIT_FLYING ? v->air_defense : v->ground_defense) +
                (victim->entrenchment >> (s->flags & UNIT_INFANTRY ? 1 : 0));
  int lead = max_int(-7, attack + unit_level(shooter) - defense - unit_level(victim));
  int faces = !(s->flags & UNIT_SUPPR_FIRE) ? 8 : s->flags & UNIT_TURN_SUPPR ? 6 : 2;
  faces += lead <= 4 ? lead : 4 + 2 * (lead - 4) / 5;
  return (float)(shooter->strength * max_int(0, min_int(20, faces))) / 20;
}

typedef struct {
  float kills, suppressions, loss; // means
  float destroys, pins, dies;      // chances
} Forecast;

// Of an attack, after the fire of a supporter or NULL. Of the state it reads only the scenario and
// the weather. Either unit may be a copy that stands elsewhere.
Forecast odds_forecast(const State *state, const Unit *attacker, const Unit *defender,
                       const Unit *supporter);

// What a side must do about the objectives.
typedef struct {
  int held, hostile; // objectives
  int shortfall; // how many it must still take to win by them: 0 if it would win as things stand
  int deadline;  // turns left in which a win counts as a better one, or 0
  bool attacks, defends; // it loses, or wins, if nothing happens
} Mission;

Mission odds_mission(const Scenario *scenario, const Flag *flags, int turn, int side);
