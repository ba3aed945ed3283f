// Weighs the objectives near a unit: who holds each, who could get there and when. Of those it
// picks the aims that the policy may head for.
#include "players/master.h"
#include "view/tactics.h"

typedef struct {
  Hex hexes[MOST_OBJECTIVES];
  int distances[MOST_OBJECTIVES], count;
} NearestFlags;

static void offer_flag(NearestFlags *list, Hex hex, int distance) {
  int place = list->count;
  if (place == MOST_OBJECTIVES && distance >= list->distances[--place]) return;
  list->count += list->count < MOST_OBJECTIVES;
  for (; place > 0 && list->distances[place - 1] > distance; place--) {
    list->hexes[place] = list->hexes[place - 1];
    list->distances[place] = list->distances[place - 1];
  }
  list->hexes[place] = hex;
  list->distances[place] = distance;
}

static void gather_flags(Scene *scene, NearestFlags *own, NearestFlags *hostile) {
  const Scenario *scenario = scene->scenario;
  const Flag *flags = view_flags(scene->view);
  int to_depot = INT32_MAX, to_flag = INT32_MAX;
  scene->depot = scene->flag = NONE;
  for (const Flag *flag = flags; flag < flags + scenario->flag_count; flag++) {
    if (flag->side == NONE || !hex_is_inner(&scenario->map, flag->hex)) continue;
    int distance = axial_distance(scene->at, hex_axial(&scenario->map, flag->hex));
    bool friendly = flag_is_friendly(scenario, flag, scene->unit->side);
    if (flag->objective) offer_flag(friendly ? own : hostile, flag->hex, distance);
    if (!friendly && !flag->objective && distance < to_flag)
      scene->flag = flag->hex, to_flag = distance;
    if (friendly && distance < to_depot && view_is_depot(scene->view, scene->unit, flag->hex))
      scene->depot = flag->hex, to_depot = distance;
  }
}

// The units on the ground, a lane each, so that an objective is compared with all of them at once.
typedef struct {
  Lanes q, r, force, line, dug_in;
  Lanes free;       // how likely it is there and would leave its post for an objective
  Lanes pace;       // in hexes a turn
  Lanes now, later; // how far it may have got after its next move, and by the end
} Troops;

_Static_assert((int)MAX_NEAR <= (int)LANES, "each neighbour has a lane");

static void muster(const Scene *scene, const Neighbor *list, int count, Troops *troops) {
  // A garrison may sally out, but seldom does.
  static const float SALLY = 0.3f;
  memset(troops, 0, sizeof *troops);
  for (int i = 0; i < count; i++) {
    const Neighbor *n = &list[i];
    const Unit *unit = n->unit;
    if (unit->layer == LAYER_AIR) continue;
    const Flag *flag = view_flag_at(scene->view, unit->hex);
    bool friendly = list == scene->friends;
    float pace = pace_of(scene->scenario, unit);
    troops->q[i] = (float)n->at.q, troops->r[i] = (float)n->at.r;
    troops->force[i] = n->belief * n->force;
    troops->line[i] = stands_in_line(unit) ? n->force : 0;
    troops->dug_in[i] = (float)unit->entrenchment;
    if (!profile_is_land(&unit->own) || unit->own.movement == 0) continue;
    troops->free[i] = n->belief * (!flag || !flag->objective ? 1 : friendly ? 0 : SALLY);
    troops->pace[i] = pace;
    troops->now[i] = friendly ? (unit->movement > 0 ? pace : 0)
                              : pace * (float)(min_int(scene->replies, 1) + n->age);
    troops->later[i] = pace * (float)(scene->replies + n->age);
  }
}

HOT_INLINE float total(const Lanes lanes) {
  float sums[LANES / 4];
  for (int i = 0; i < LANES / 4; i++)
    sums[i] = (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]);
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static void weigh_friends(const Scene *scene, const Troops *troops, Axial at, float distance,
                          Objective *objective) {
  Lanes gaps, ours, closer, guard, dug_in, march, rivals, takers;
  float turns = distance / pace_of(scene->scenario, scene->unit), own = odds_force(scene->unit);
  lanes_measure(troops->q, troops->r, (float)at.q, (float)at.r, gaps);
  EACH_LANE {
    float gap = gaps[lane], force = troops->force[lane], free = troops->free[lane];
    float line = troops->line[lane], dug = troops->dug_in[lane];
    ours[lane] = force * fading(gap - 1, 6);
    closer[lane] = gap < distance ? line : 0;
    guard[lane] = gap == 0 ? force : 0;
    dug_in[lane] = gap == 0 ? dug : 0;
    march[lane] = force * gap;
    rivals[lane] = gap < turns * troops->pace[lane] ? free : 0;
    takers[lane] = gap <= troops->now[lane] ? free : 0;
  }
  objective->ours = total(ours), objective->closer = total(closer);
  objective->guard = total(guard), objective->dug_in = total(dug_in);
  objective->rivals = total(rivals), objective->takers = total(takers);
  objective->march = (own * distance + total(march)) /
                     (own + at_least(total(troops->force) - objective->guard, 0));
}

static void weigh_foes(const Scene *scene, const Troops *troops, Axial at, Objective *objective) {
  Lanes gaps, theirs, guard, dug_in, threat, raid;
  lanes_measure(troops->q, troops->r, (float)at.q, (float)at.r, gaps);
  EACH_LANE {
    float gap = gaps[lane], force = troops->force[lane], dug = troops->dug_in[lane];
    float free = gap == 0 ? 0 : 1;
    free *= troops->free[lane];
    theirs[lane] = force * fading(gap - 1, 7);
    guard[lane] = gap == 0 ? force : 0;
    dug_in[lane] = gap == 0 ? dug : 0;
    threat[lane] = gap <= troops->now[lane] ? free : 0;
    raid[lane] = gap <= troops->later[lane] ? free * (0.3f + 0.7f * fading(gap, 12)) : 0;
  }
  objective->theirs = total(theirs);
  objective->guard += total(guard), objective->dug_in += total(dug_in);
  if (!scene->replies) return;
  float soon = total(threat), ever = total(raid);
  objective->threat = soon / (soon + 0.4f), objective->raid = ever / (ever + 0.4f);
}

static void weigh(const Scene *scene, const NearestFlags *flags, const Troops *friends,
                  const Troops *foes, Objectives *objectives) {
  objectives->count = flags->count;
  for (int i = 0; i < flags->count; i++) {
    Hex hex = flags->hexes[i];
    Axial at = hex_axial(&scene->scenario->map, hex);
    float way = scene_route(scene, hex)[scene->unit->hex];
    objectives->items[i] = (Objective){hex, .turns = way / pace_of(scene->scenario, scene->unit)};
    weigh_friends(scene, friends, at, (float)flags->distances[i], &objectives->items[i]);
    weigh_foes(scene, foes, at, &objectives->items[i]);
  }
}

// An objective at this cost is never an aim.
static const float UNFIT = 1e6f;

static float cost_of(const Scene *scene, Aim aim, const Objective *o) {
  float too_late = o->turns > (float)scene->turns_left ? 10 : 0;
  switch (aim) {
  case AIM_MAIN: return o->march + o->theirs;
  case AIM_OTHER: return o->hex == scene->aims[AIM_MAIN].hex ? UNFIT : o->turns;
  case AIM_EASY: return too_late + o->turns / 2 + o->theirs + o->guard * (2 + o->dug_in / 2);
  case AIM_NEEDY: return o->turns / 2 + o->ours / 2 + o->guard / 2 - 2 * o->theirs;
  case AIM_OPEN:
    return o->guard > 0 ? UNFIT : too_late + o->turns + o->rivals - 2 * o->threat - 2 * o->raid;
  default: return o->turns;
  }
}

void aims_choose(Scene *scene) {
  NearestFlags own = {.count = 0}, hostile = {.count = 0};
  Troops friends, foes;
  gather_flags(scene, &own, &hostile);
  muster(scene, scene->friends, scene->friend_count, &friends);
  muster(scene, scene->foes, scene->foe_count, &foes);
  weigh(scene, &own, &friends, &foes, &scene->own);
  weigh(scene, &hostile, &friends, &foes, &scene->hostile);
  for (Aim aim = 0; aim < AIMS; aim++) {
    const Objectives *list = aim < AIM_HOME ? &scene->hostile : &scene->own;
    float least = UNFIT;
    scene->aims[aim] = (Objective){.hex = NONE};
    for (const Objective *o = list->items; o < list->items + list->count; o++) {
      float cost = cost_of(scene, aim, o);
      if (cost < least) scene->aims[aim] = *o, least = cost;
    }
  }
}
