// Legal shots, initiative and the grades of a volley.
#include "rules/fire.h"

static const Profile *profile_of(const State *state, const Unit *unit) {
  return unit_profile(state->scenario, unit);
}

static int distance_of(const State *state, const Unit *a, const Unit *b) {
  return hex_distance(&state->scenario->map, a->hex, b->hex);
}

static int attack_value(const Profile *shooter, const Profile *victim) {
  return shooter->attack[victim->target_type];
}

// What every shot needs, if it may go as far as `range`.
static Refusal check_shot(const State *state, const Unit *shooter, const Unit *victim, int range) {
  const Profile *s = profile_of(state, shooter), *v = profile_of(state, victim);
  if (side_is_friend(state->scenario, shooter->side, victim->side)) return REFUSED_NO_TARGET;
  if (shooter->ammo <= 0) return REFUSED_NO_AMMO;
  if (v->flags & UNIT_DIVING && !(s->flags & UNIT_DESTROYER)) return REFUSED_CANNOT_HARM;
  if ((s->flags | v->flags) & UNIT_FLYING && state->weather->flags & WEATHER_NO_AIR_ATTACK)
    return REFUSED_BAD_WEATHER;
  if ((s->flags ^ v->flags) & UNIT_FLYING && s->range == 0) range = 0;
  return distance_of(state, shooter, victim) <= range ? ACCEPTED : REFUSED_OUT_OF_RANGE;
}

Refusal fire_check_attack(const State *state, const Unit *attacker, const Unit *target) {
  const Profile *profile = profile_of(state, attacker);
  if (attacker->attacks <= 0) return REFUSED_NO_ATTACKS;
  if (attack_value(profile, profile_of(state, target)) <= 0) return REFUSED_CANNOT_HARM;
  return check_shot(state, attacker, target, max_int(1, profile->range));
}

bool fire_can_return(const State *state, const Unit *target, const Unit *initiator) {
  const Profile *t = profile_of(state, target), *i = profile_of(state, initiator);
  int range = (t->flags | i->flags) & UNIT_ARTILLERY ? 1 : max_int(1, t->range);
  return attack_value(t, i) != 0 && check_shot(state, target, initiator, range) == ACCEPTED;
}

static bool has_regular_shot(const State *state, const Unit *unit, const Unit *attacker) {
  const Profile *u = profile_of(state, unit), *a = profile_of(state, attacker);
  int range = u->flags & UNIT_INTERCEPTOR ? 2 * MAX_MAP_SIDE : u->range;
  return attack_value(u, a) > 0 &&
         !(a->flags & (UNIT_ARTILLERY | UNIT_AIR_DEFENSE | UNIT_SWIMMING)) &&
         check_shot(state, unit, attacker, range) == ACCEPTED;
}

bool fire_can_support(const State *state, const Unit *unit, const Unit *defender,
                      const Unit *attacker) {
  if (unit->id == defender->id || unit->id == attacker->id) return false;
  const Profile *u = profile_of(state, unit), *a = profile_of(state, attacker);
  unsigned defender_flags = profile_of(state, defender)->flags;
  bool willing = unit->ammo > 0 && side_is_friend(state->scenario, unit->side, defender->side);
  if (a->flags & UNIT_FLYING) {
    if (u->flags & UNIT_INTERCEPTOR && willing && !(defender_flags & UNIT_INTERCEPTOR)) return true;
    return u->flags & UNIT_AIR_DEFENSE && !(defender_flags & UNIT_FLYING) &&
           has_regular_shot(state, unit, attacker);
  }
  if (a->range > 0 || !(u->flags & UNIT_ARTILLERY)) return false;
  return u->range == 1 ? willing : has_regular_shot(state, unit, attacker);
}

bool fire_can_be_rugged(const State *state, const Unit *initiator, const Unit *target) {
  const Profile *i = profile_of(state, initiator);
  return target->entrenchment > 0 && profile_is_land(i) &&
         profile_is_land(profile_of(state, target)) &&
         !(i->flags & (UNIT_ARTILLERY | UNIT_IGNORE_ENTR)) &&
         distance_of(state, initiator, target) <= 1;
}

// Each ratio is rounded to a float and the product is taken in doubles, as in the original; the
// result is sometimes 1 below the exact value.
int fire_rugged_chance(const State *state, const Unit *initiator, const Unit *target) {
  float levels = (float)(unit_level(target) + 2) / (float)(unit_level(initiator) + 2);
  float rates = (float)(profile_of(state, target)->dig_rate + 1) /
                (float)(profile_of(state, initiator)->dig_rate + 1);
  return (int)(5.0 * target->entrenchment * levels * rates);
}

Initiatives fire_initiatives(const State *state, const Unit *initiator, const Unit *target,
                             FightKind kind, bool rugged) {
  enum { FIRST = 99 };
  const Profile *i = profile_of(state, initiator), *t = profile_of(state, target);
  int cap = (i->flags | t->flags) & UNIT_FLYING
                ? INT16_MAX
                : state->scenario->terrains[target->terrain].max_initiative;
  Initiatives result = {min_int(i->initiative, cap) + (unit_level(initiator) + 1) / 2,
                        min_int(t->initiative, cap) + (unit_level(target) + 1) / 2};
  if (i->flags & UNIT_ANTI_TANK && t->flags & UNIT_TANK) result = (Initiatives){0, FIRST};
  if (i->flags & (UNIT_DIVING | UNIT_ARTILLERY | UNIT_AIR_DEFENSE) || kind == FIGHT_SUPPORT)
    result = (Initiatives){FIRST, 0};
  if (i->flags & UNIT_FLYING && t->flags & UNIT_AIR_DEFENSE) result.initiator = result.target;
  if (rugged) result.initiator = 0;
  if (kind == FIGHT_AMBUSH) result.target = FIRST;
  return result;
}

static unsigned ground_of(const State *state, const Unit *unit) {
  return state->weather->terrain_flags[unit->terrain];
}

static int defense_grade(const State *state, const Unit *shooter, const Unit *victim,
                         bool returned) {
  const Profile *s = profile_of(state, shooter), *v = profile_of(state, victim);
  int grade = v->ground_defense;
  if (s->flags & UNIT_FLYING)
    grade = v->air_defense;
  else if (s->flags & UNIT_INFANTRY && profile_is_land(v) && !(v->flags & UNIT_INFANTRY) &&
           ground_of(state, returned ? shooter : victim) & TERRAIN_INF_CLOSE_DEF)
    grade = v->close_defense;
  grade += unit_level(victim);

  if (!(s->flags & UNIT_IGNORE_ENTR))
    grade += s->flags & UNIT_INFANTRY ? victim->entrenchment / 2 : victim->entrenchment;
  if (profile_is_land(s)) {
    if (!(v->flags & UNIT_FLYING) && ground_of(state, shooter) & (TERRAIN_RIVER | TERRAIN_SWAMP))
      grade += 4;
    if (v->flags & UNIT_SWIMMING) grade += 8;
  }
  if (s->range > 0 && state->weather->flags & WEATHER_BAD_SIGHT) grade += 3;
  if (returned && s->flags & UNIT_ARTILLERY) grade += 3;
  if (s->flags & UNIT_ANTI_TANK && v->flags & UNIT_INFANTRY) grade += 2;
  if (shooter->fuel == 0 && unit_uses_fuel(state->scenario, shooter)) grade += 4;
  return grade;
}

Odds fire_odds(const State *state, const Unit *shooter, const Unit *victim, FightKind kind,
               bool returned, bool rugged) {
  const Profile *s = profile_of(state, shooter), *v = profile_of(state, victim);
  int lead = abs(attack_value(s, v)) + unit_level(shooter);
  if (!(v->flags & UNIT_FLYING) && ground_of(state, victim) & TERRAIN_RIVER) lead += 4;
  if (rugged) lead += returned ? 4 : -4;
  lead = max_int(-7, lead - defense_grade(state, shooter, victim, returned));
  int modifier = lead <= 4 ? lead : 4 + 2 * (lead - 4) / 5;
  int kill = !(s->flags & UNIT_SUPPR_FIRE) ? 13 : kind == FIGHT_SUPPORT ? 21 : 19;
  return (Odds){11 - modifier, kill - modifier};
}

void fire_suppress(Unit *victim, int hits, bool lasting) {
  int16_t *kind = lasting ? &victim->lasting_suppression : &victim->suppression;
  int other = lasting ? victim->suppression : victim->lasting_suppression;
  *kind = (int16_t)min_int(*kind + hits, victim->strength - other);
}
