// The state of the game, the unit that decides, and the objectives that it may head for.
#include <assert.h>

#include "players/master.h"

float *situation_of_game(const Scene *scene, float *out) {
  const Scenario *scenario = scene->scenario;
  const Memory *memory = scene->memory;
  const Mission *ours = &scene->mission, *theirs = &scene->enemy_mission;
  int turn = view_turn(scene->view);
  const Weather *next = scene->turns_left > 1 ? scenario_weather(scenario, turn + 1) : NULL;
  float left = (float)scene->turns_left, first = memory->first_force + 0.5f;
  *out++ = at_most(left / 12, 1.5f);
  *out++ = fading(left - 1, 6);
  *out++ = fading(left - 1, 3);
  *out++ = scene->turns_left == 1;
  *out++ = scene->turns_left == 2;
  *out++ = scene->replies == 0;
  *out++ = scene->replies == scene->turns_left;
  *out++ = fading((float)turn, 5);
  *out++ = ours->deadline ? fading((float)ours->deadline - 1, 8) : 0;
  *out++ = ours->attacks;
  *out++ = ours->defends;
  *out++ = ours->shortfall == 0;
  *out++ = at_most((float)ours->shortfall / 3, 1);
  *out++ = theirs->shortfall == 0;
  *out++ = theirs->shortfall == 1;
  *out++ = ours->shortfall == 1;
  *out++ = ours->shortfall > 0 ? fading(left - 1, 6) : 0;
  *out++ = (float)(ours->held - ours->hostile) / (float)max_int(1, ours->held + ours->hostile);
  *out++ = at_most((float)scene->own_empty / 2, 1.5f);
  *out++ = at_most((float)scene->hostile_empty / 2, 1.5f);
  *out++ = fading((memory->harm_done + scene->enemy_force) / first, 1.3f);
  *out++ = scenario->check_every_turn;
  *out++ = scenario->options.purchase && !(scenario->forbidden_orders >> ORDER_PURCHASE & 1);
  *out++ = at_most(scene->force / 8, 1.5f);
  *out++ = at_most(scene->force / first, 1.5f);
  *out++ = at_most(memory->harm_done / first, 1.5f);
  *out++ = at_most(scene->enemy_force / (scene->force + 0.5f), 2) / 2;
  *out++ = between(2 * (memory->harm_done + scene->force - first) / first, -1, 1);
  *out++ = between((float)(scene->unit_count - scene->enemy_count) / 6, -1, 1);
  *out++ = (scene->now.weather->flags & WEATHER_NO_AIR_ATTACK) != 0;
  *out++ = next && next->flags & WEATHER_NO_AIR_ATTACK;
  *out++ = (scene->now.weather->flags & WEATHER_DOUBLE_FUEL_COST) != 0;
  return out;
}

static float *describe_type(const Unit *unit, float *out) {
  static const unsigned FLAGS[] = {UNIT_INFANTRY,    UNIT_TANK,        UNIT_ANTI_TANK,
                                   UNIT_ARTILLERY,   UNIT_AIR_DEFENSE, UNIT_FLYING,
                                   UNIT_INTERCEPTOR, UNIT_SUPPR_FIRE};
  const Profile *own = &unit->own;
  for (int i = 0; i < COUNT_OF(FLAGS); i++) *out++ = (own->flags & FLAGS[i]) != 0;
  *out++ = unit->transport != NONE;
  *out++ = between((float)own->attack[0] / 10, 0, 1.3f);
  *out++ = between((float)own->attack[1] / 10, 0, 1.3f);
  *out++ = between((float)own->ground_defense / 10, 0.4f, 1.2f);
  *out++ = at_most((float)own->movement / 8, 1.3f);
  *out++ = at_most((float)own->range / 3, 1.3f);
  *out++ = at_most((float)own->spotting / 4, 1);
  return out;
}

static float *describe_condition(const Scene *scene, Stage stage, float *out) {
  const Unit *unit = scene->unit;
  const Flag *flag = unit->layer == LAYER_GROUND ? view_flag_at(scene->view, unit->hex) : NULL;
  bool armed = unit->own.ammo > 0, fueled = unit_uses_fuel(scene->scenario, unit);
  float thirst = fueled ? fading((float)unit->fuel / pace_of(scene->scenario, unit), 4) : 0;
  float hunger = armed ? 1 - (float)unit->ammo / (float)unit->own.ammo : 0;
  *out++ = at_most((float)unit->strength / 10, 1.3f);
  *out++ = fading((float)unit->strength - 1, 4);
  *out++ = (float)unit_level(unit) / 3;
  *out++ = at_most((float)unit->entrenchment / 4, 1.5f);
  *out++ = armed && unit->ammo <= 0;
  *out++ = armed ? fading((float)unit->ammo, 3) : 0;
  *out++ = thirst;
  *out++ = unit->fresh ? (float)unit->supply_rate / 100 * at_least(thirst, hunger) : 0;
  *out++ = unit->movement > 0;
  *out++ = unit->attacks > 0;
  *out++ = flag && flag->objective;
  *out++ = stage == STAGE_DEPLOY;
  *out++ = stage == STAGE_FIRST;
  *out++ = stage == STAGE_OCCUPY;
  *out++ = scene->unmoved / (scene->force + 0.5f);
  return out;
}

static float *describe_aim(const Scene *scene, const Objective *aim, float *out) {
  enum { FEATURES = 12 };
  if (aim->hex == NONE) return (float *)memset(out, 0, FEATURES * sizeof *out) + FEATURES;
  float turns = aim->turns;
  *out++ = 0.2f + 0.8f * fading(turns, 5);
  *out++ = fading((float)scene->turns_left - turns, 6);
  *out++ = turns > (float)scene->turns_left;
  *out++ = at_most(aim->ours / 3, 1.5f);
  *out++ = at_most(aim->theirs / 2, 1.5f);
  *out++ = fading(aim->closer, 3);
  *out++ = at_most(aim->guard, 1.3f);
  *out++ = at_most(aim->dug_in / 5, 1.3f);
  *out++ = fading(aim->rivals, 2);
  *out++ = at_most(aim->takers / 2, 1);
  *out++ = aim->threat;
  *out++ = aim->raid;
  return out;
}

// Who is ready to fight over the nearest enemy, and what else of the enemy is about.
static float *describe_front(const Scene *scene, float *out) {
  enum { GUNS_ON, GUNS_NEAR, LINE_NEAR, OWN_AIR, ENEMY_NEAR, ENEMY_AIR, ENEMY_GUNS, HIDDEN, ALL };
  memset(out, 0, ALL * sizeof *out);
  const Neighbor *front = scene->foes, *end = scene->foes + scene->foe_count;
  while (front < end && front->unit->layer == LAYER_AIR) front++;
  if (front == end) return out + ALL;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++) {
    const Profile *own = &n->unit->own;
    int gap = axial_distance(n->at, front->at);
    if (n->unit->ammo <= 0) continue;
    if (own->flags & UNIT_ARTILLERY && gap <= own->range + own->movement)
      out[gap <= own->range ? GUNS_ON : GUNS_NEAR] += n->force / 2;
    if (stands_in_line(n->unit) && gap <= own->movement + 1) out[LINE_NEAR] += n->force / 4;
    if (n->unit->layer == LAYER_AIR) out[OWN_AIR] += n->force / 2;
  }
  for (const Neighbor *n = scene->foes; n < end; n++) {
    float force = n->belief * n->force;
    out[n->unit->layer == LAYER_AIR ? ENEMY_AIR : ENEMY_NEAR] +=
        n->unit->layer == LAYER_AIR || axial_distance(n->at, front->at) <= 3 ? force / 3 : 0;
    if (n->unit->own.flags & UNIT_ARTILLERY) out[ENEMY_GUNS] += force / 2;
    if (!n->seen) out[HIDDEN] += force / 3;
  }
  for (int i = 0; i < ALL; i++) out[i] = at_most(out[i], 1.5f);
  return out + ALL;
}

static float highest(Decision *decision, int feature) {
  float most = 0;
  for (int i = 0; i < decision->count; i++)
    most = at_least(*decision_feature(decision, i, feature), most);
  return most;
}

void situation_of_unit(const Scene *scene, Stage stage, Decision *decision) {
  static const int WHERE_IT_STANDS[] = {F_DOOM,        F_NEAR_ENEMY,       F_ENEMY_MASS,
                                        F_FRIEND_MASS, F_HOLDS_THREATENED, F_DENIES};
  float *out = situation_of_game(scene, decision->situation);
  out = describe_type(scene->unit, out);
  out = describe_condition(scene, stage, out);
  for (int aim = 0; aim < AIMS; aim++) out = describe_aim(scene, &scene->aims[aim], out);
  *out++ = scene->aims[AIM_NEAR].hex == scene->aims[AIM_MAIN].hex;
  for (int i = 0; i < COUNT_OF(WHERE_IT_STANDS); i++)
    *out++ = *decision_feature(decision, 0, WHERE_IT_STANDS[i]);
  *out++ = highest(decision, F_KILLS);
  *out++ = highest(decision, F_SHOT);
  *out++ = highest(decision, F_TAKES);
  *out++ = highest(decision, F_CLEARS);
  *out++ = highest(decision, F_DENIES);
  *out++ = highest(decision, F_ON_OBJECTIVE);
  out = describe_front(scene, out);
  assert(out == decision->situation + SITUATION_FEATURES);
}
