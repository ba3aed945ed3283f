// Describes the attack that a choice makes, or the best one that its move would allow.
#include "players/master.h"
#include "rules/fire.h"

typedef struct {
  const Neighbor *target;
  Forecast forecast;
  bool supported;
  float gain;
} Shot;

bool shot_is_legal(const Scene *scene, const Unit *unit, const Neighbor *foe) {
  return foe->seen && fire_check_attack(&scene->now, unit, foe->unit) == ACCEPTED;
}

// The strongest that is likely to be there, or NULL.
static const Unit *supporter_of(const Scene *scene, const Unit *attacker, const Neighbor *target) {
  const Unit *best = NULL;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (foe->unit->own.flags & (UNIT_ARTILLERY | UNIT_AIR_DEFENSE | UNIT_INTERCEPTOR) &&
        foe->belief > 0.4f && axial_distance(foe->at, target->at) <= 1 &&
        fire_can_support(&scene->now, foe->unit, target->unit, attacker) &&
        (!best || unit_effective_strength(foe->unit) > unit_effective_strength(best)))
      best = foe->unit;
  return best;
}

static Shot shot_at(const Scene *scene, const Unit *attacker, const Neighbor *target) {
  const Unit *supporter = supporter_of(scene, attacker, target);
  Forecast f = odds_forecast(&scene->now, attacker, target->unit, supporter);
  if (!(attacker->own.flags & UNIT_TURN_SUPPR)) f.suppressions = 0;
  float gain = odds_worth(target->unit) * (f.kills + f.suppressions / 2 + 3 * f.destroys) -
               odds_worth(attacker) * (f.loss + 3 * f.dies);
  const Flag *flag = view_flag_at(scene->view, target->unit->hex);
  if (flag) gain += 1 + (flag->objective ? 4 * fading((float)scene->turns_left - 1, 4) : 0);
  return (Shot){target, f, supporter, gain};
}

static Shot best_shot(const Scene *scene, const Place *place) {
  const Unit *unit = scene->unit;
  Shot best = {0};
  if (place->target) return shot_at(scene, unit, place->target);
  if (place->stays || place->mounts || place->lands || unit->own.flags & UNIT_ATTACK_FIRST)
    return best;
  Axial at = hex_axial(&scene->scenario->map, place->hex);
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++) {
    if (axial_distance(at, foe->at) > max_int(1, unit->own.range)) continue;
    Unit moved = *unit;
    moved.hex = place->hex;
    moved.terrain = scene->scenario->map.terrain[place->hex];
    moved.entrenchment = 0;
    if (!shot_is_legal(scene, &moved, foe)) continue;
    Shot shot = shot_at(scene, &moved, foe);
    if (!best.target || shot.gain > best.gain) best = shot;
  }
  return best;
}

// The harm that friends can still do to the target in this turn.
static float follow_up(const Scene *scene, const Neighbor *target) {
  float total = 0;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++) {
    const Unit *unit = n->unit;
    if (unit->attacks <= 0 || unit->ammo <= 0 || unit->carriage != ON_FOOT) continue;
    int reach =
        max_int(1, unit->own.range) + (unit->own.flags & UNIT_ATTACK_FIRST ? 0 : unit->movement);
    if (axial_distance(n->at, target->at) <= reach)
      total += odds_volley(scene->scenario, unit, target->unit);
  }
  return total;
}

// Whether the target has no hex to retreat to, with the attacker on `from`.
static bool is_trapped(const Scene *scene, const Unit *target, Hex from) {
  const Map *map = &scene->scenario->map;
  const uint8_t *costs = scene->now.weather->move_cost[target->own.move_type];
  for (int d = 0; d < DIRECTIONS; d++) {
    Hex hex = target->hex + hex_steps(map, target->hex)[d];
    int cost = costs[map->tiles[hex]];
    if (hex != from && (cost == 1 || cost == COST_ALL) &&
        (hex == scene->unit->hex || view_unit_at(scene->view, hex, LAYER_GROUND) == NONE))
      return false;
  }
  return true;
}

// The share of the target's sides that friends stand on.
static float surrounded(const Scene *scene, const Neighbor *target) {
  float share = 0;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++)
    if (n->unit->layer == LAYER_GROUND && axial_distance(n->at, target->at) == 1) share += 1.0f / 3;
  return share;
}

// What an attack would do about the objectives. `ousts` is its chance to kill or rout the target.
static void describe_stakes(const Scene *scene, const Place *place, const Neighbor *target,
                            float ousts, Lanes *block, int lane) {
  const Map *map = &scene->scenario->map;
  if (!profile_is_land(&target->unit->own)) return;
  for (const Objective *o = scene->own.items; o < scene->own.items + scene->own.count; o++) {
    if (axial_distance(hex_axial(map, o->hex), target->at) > target->unit->own.movement) continue;
    block[F_ON_INTRUDER][lane] = 1;
    if (o->guard == 0) block[F_ON_RAIDER][lane] = 0.3f + ousts;
  }
  bool enters = place->stays && scene->unit->movement > 0 && profile_is_land(&scene->unit->own);
  const Objectives *hostile = &scene->hostile;
  for (const Objective *o = hostile->items; o < hostile->items + hostile->count; o++) {
    int gap = axial_distance(hex_axial(map, o->hex), target->at);
    if (gap == 1) block[F_ON_BLOCKER][lane] = 1;
    if (gap == 0 && (enters || o->takers > 0)) block[F_CLEARS][lane] = ousts;
  }
}

void features_of_shots(const Scene *scene, const Place *places, Decision *decision) {
  const Unit *unit = scene->unit;
  if (unit->attacks <= 0 || unit->ammo <= 0) return;
  for (int i = 0; i < decision->count; i++) {
    Shot shot = best_shot(scene, &places[i]);
    if (!shot.target) continue;
    const Unit *target = shot.target->unit;
    const Forecast *f = &shot.forecast;
    const Flag *flag = view_flag_at(scene->view, target->hex);
    bool routs = unit->own.range == 0 && unit->layer == LAYER_GROUND && target->own.movement > 0 &&
                 target->layer == LAYER_GROUND;
    float rout = routs ? at_least(f->pins - f->destroys, 0) : 0;
    float help = follow_up(scene, shot.target), strength = (float)target->strength;
    Lanes *block = decision->blocks[i / LANES];
    int lane = i % LANES;
    block[F_SHOT][lane] = 1;
    block[F_KILLS][lane] = f->kills * odds_worth(target) / 4;
    block[F_SUPPRESSES][lane] = f->suppressions / 4;
    block[F_LOSS][lane] = f->loss / 3;
    block[F_DESTROYS][lane] = f->destroys;
    block[F_ROUTS][lane] = rout;
    block[F_TRAPS][lane] =
        rout > 0 && is_trapped(scene, target, places[i].hex) ? rout * strength / 4 : 0;
    block[F_DIES][lane] = f->dies;
    block[F_SUPPORTED][lane] = shot.supported;
    block[F_ON_OBJECTIVE][lane] = flag && flag->objective && target->layer == LAYER_GROUND;
    block[F_ON_GUN][lane] = (target->own.flags & UNIT_ARTILLERY) != 0;
    block[F_ON_FLAK][lane] = (target->own.flags & (UNIT_AIR_DEFENSE | UNIT_FLYING)) != 0;
    block[F_ON_STRENGTH][lane] = at_most(strength / 10, 1.3f);
    block[F_ON_DUG_IN][lane] = at_most((float)target->entrenchment / 4, 1.5f);
    block[F_ON_SUPPRESSED][lane] = (float)target->lasting_suppression / strength;
    block[F_ON_SURROUNDED][lane] = surrounded(scene, shot.target);
    describe_stakes(scene, &places[i], shot.target, f->destroys + rout, block, lane);
    block[F_FOLLOW_UP][lane] = at_most(help / 8, 1.5f);
    block[F_FINISHES][lane] = at_most((help + f->kills) / strength, 1.5f) / 1.5f;
  }
}
