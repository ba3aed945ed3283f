// Everything around the fights of one attack. Once a fight ends the game, nothing more happens.
#include "rules/attack.h"

#include "rules/fight.h"
#include "rules/fire.h"
#include "rules/move.h"
#include "rules/reach.h"
#include "rules/roster.h"
#include "rules/zone.h"

Refusal attack_check(const State *state, const Unit *unit, Hex hex, Layer layer) {
  if (layer != LAYER_GROUND && layer != LAYER_AIR) return REFUSED_NO_TARGET;
  const Unit *target = state_sees(state, hex) ? state_unit_at(state, hex, layer) : NULL;
  if (!target || state_is_friend(state, target)) return REFUSED_NO_TARGET;
  return fire_check_attack(state, unit, target);
}

// Ammunition and attacks aside.
static Refusal check_bombing(const State *state, const Unit *unit) {
  if (!(unit_profile(state->scenario, unit)->flags & UNIT_CARPET_BOMBING))
    return REFUSED_NOT_CAPABLE;
  if (!state_sees(state, unit->hex) ||
      !flag_is_hostile(state->scenario, state_flag_at(state, unit->hex), unit->side))
    return REFUSED_NO_TARGET;
  return state->weather->flags & WEATHER_NO_AIR_ATTACK ? REFUSED_BAD_WEATHER : ACCEPTED;
}

Refusal attack_check_bomb(const State *state, const Unit *unit) {
  Refusal refusal = check_bombing(state, unit);
  if (refusal) return refusal;
  return unit->attacks <= 0 ? REFUSED_NO_ATTACKS : unit->ammo <= 0 ? REFUSED_NO_AMMO : ACCEPTED;
}

static void roll_bombing(Game *game, const Unit *bomber, uint64_t occasion) {
  DiceCup cup = dice_cup(&game->dice, occasion, DICE_BOMBING);
  bool hit = dice_roll(&cup, 100) <= 2 * bomber->strength;
  if (hit) {
    Flag *flag = state_flag_at(game->state, bomber->hex);
    flag->damage = 3;
    flag->wait = 2;
  }
  if (!game->sink) return;
  Event event = event_of(EVENT_BOMB, bomber, NULL);
  event.hex = bomber->hex;
  event.hit = hit;
  event_emit(game->sink, &event);
}

static void conclude(State *state, Unit *attacker) {
  if (attacker->strength > 0 && attacker->fuel > 0 && unit_uses_fuel(state->scenario, attacker))
    attacker->fuel--;
  zone_refresh(state);
}

// Lets one of the candidates fire. Returns whether the attack goes on.
static bool face_support(Game *game, Unit *attacker, Unit **candidates, int count,
                         uint64_t occasion) {
  if (count == 0) return true;
  DiceCup cup = dice_cup(&game->dice, occasion, DICE_SUPPORTER);
  Unit *supporter = candidates[dice_pick(&cup, count)];
  bool broken_off = fight(game, supporter, attacker, FIGHT_SUPPORT, mix(~occasion, supporter->key));
  if (game->state->outcome) return false;
  if (!broken_off && attacker->strength > 0) return true;
  unit_spend(attacker);
  attacker->suppression = 0;
  supporter->fresh = false;
  conclude(game->state, attacker);
  return false;
}

// The first neighbour that a pinned unit can move to, by what the side to move knows; or NONE.
static Hex find_retreat(State *state, Unit *unit) {
  unit->movement = 1;
  reach_find(state->reach, state, unit, NONE);
  const int *steps = hex_steps(&state->scenario->map, unit->hex);
  for (int d = 0; d < DIRECTIONS; d++)
    if (reach_has(state->reach, unit->hex + steps[d], REACH_DESTINATION))
      return unit->hex + steps[d];
  return NONE;
}

static bool loses_morale(Game *game, const Unit *pinned, const Unit *enemy, uint64_t occasion) {
  const Scenario *scenario = game->state->scenario;
  const Profile *p = unit_profile(scenario, pinned), *e = unit_profile(scenario, enemy);
  if (pinned->strength == 0 || enemy->strength == 0 || (p->flags | e->flags) & UNIT_FLYING ||
      e->range > 0 || p->movement == 0)
    return false;
  DiceCup cup = dice_cup(&game->dice, occasion, DICE_MORALE);
  return dice_roll(&cup, 10) <= 8;
}

static void fight_main(Game *game, Unit *attacker, Unit *defender, FightKind kind,
                       uint64_t occasion) {
  State *state = game->state;
  bool broken_off = fight(game, attacker, defender, kind, occasion);
  if (state->outcome) return;
  bool attacker_pinned = unit_effective_strength(attacker) == 0;
  bool defender_pinned = unit_effective_strength(defender) == 0;
  attacker->suppression = defender->suppression = 0;
  attacker->fresh = false;

  Unit *pinned = attacker_pinned ? attacker : defender,
       *enemy = attacker_pinned ? defender : attacker;
  if (!broken_off && attacker_pinned != defender_pinned &&
      loses_morale(game, pinned, enemy, occasion)) {
    Hex refuge = find_retreat(state, pinned);
    if (refuge != NONE) {
      // A retreat skips the rest, and so spares the attacker its point of fuel.
      Unit *ambusher = move_unit(game, pinned, refuge, EVENT_RETREAT);
      if (ambusher) attack_ambusher(game, pinned, ambusher);
      return;
    }
    roster_remove(game, pinned, REMOVED_SURRENDERED, enemy);
  }
  if (check_bombing(state, attacker) == ACCEPTED) roll_bombing(game, attacker, occasion);
  conclude(state, attacker);
}

void attack_unit(Game *game, Unit *attacker, Unit *defender) {
  Unit *near[MAX_IN_CONTACT];
  int near_count = roster_in_contact(game->state, defender->hex, near), count = 0;
  for (int i = 0; i < near_count; i++)
    if (fire_can_support(game->state, near[i], defender, attacker)) near[count++] = near[i];
  uint64_t occasion = fight_occasion(game, attacker, defender);
  if (!face_support(game, attacker, near, count, occasion)) return;
  // The victory check after a supporting fight can have let the defender escape.
  if (defender->strength > 0) fight_main(game, attacker, defender, FIGHT_MAIN, occasion);
}

void attack_ambusher(Game *game, Unit *mover, Unit *ambusher) {
  fight_main(game, mover, ambusher, FIGHT_AMBUSH, fight_occasion(game, mover, ambusher));
}

static int list_flag_defenders(const State *state, const Unit *bomber,
                               Unit *units[MAX_IN_CONTACT]) {
  const Scenario *scenario = state->scenario;
  if (!(unit_profile(scenario, bomber)->flags & UNIT_FLYING)) return 0;
  int owner = state_flag_at(state, bomber->hex)->side;
  int near_count = roster_in_contact(state, bomber->hex, units), count = 0;
  for (int i = 0; i < near_count; i++) {
    Unit *unit = units[i];
    if (unit_profile(scenario, unit)->flags & (UNIT_INTERCEPTOR | UNIT_AIR_DEFENSE) &&
        unit->ammo > 0 && side_is_friend(scenario, unit->side, owner))
      units[count++] = unit;
  }
  return count;
}

void attack_bomb(Game *game, Unit *bomber) {
  Unit *defenders[MAX_IN_CONTACT];
  int count = list_flag_defenders(game->state, bomber, defenders);
  uint64_t occasion = fight_occasion(game, bomber, NULL);
  if (!face_support(game, bomber, defenders, count, occasion)) return;
  if (bomber->ammo > 0) {
    bomber->attacks--;
    if (game->state->scenario->options.supply) bomber->ammo--;
    roll_bombing(game, bomber, occasion);
  }
  zone_refresh(game->state);
}
