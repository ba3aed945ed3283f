// A scene holds only the nearest units and objectives, so a decision costs about the same in a
// battle of any size.
#include "players/master.h"
#include "view/tactics.h"

enum { BLOCK_NONE, BLOCK_ZONE, BLOCK_UNIT };
enum { MOST_APPROACH = 12, MOST_OBJECTIVES = 6 };

void scene_init(Scene *scene, const Scenario *scenario, const Memory *memory) {
  *scene = (Scene){
      .scenario = scenario,
      .memory = memory,
      .routes = routes_new(scenario),
      .approaches = allocate(scenario->map.size, sizeof(Approach)),
      .marked = reallocate(NULL, scenario->map.size, sizeof(Hex)),
      .now.scenario = scenario,
      .reply.scenario = scenario,
  };
}

void scene_release(Scene *scene) {
  routes_free(scene->routes);
  free(scene->approaches);
  free(scene->marked);
}

// The next hostile side to move, or NONE.
static int next_enemy(const Scenario *scenario, int side) {
  for (int i = 1; i < scenario->side_count; i++) {
    int other = (side + i) % scenario->side_count;
    if (!side_is_friend(scenario, side, other)) return other;
  }
  return NONE;
}

void scene_survey(Scene *scene, View *view) {
  const Scenario *scenario = scene->scenario;
  int side = view_side(view), turn = view_turn(view), enemy = next_enemy(scenario, side);
  int reply_turn = turn + (enemy < side);
  scene->view = view;
  scene->turns_left = scenario->turn_limit - turn;
  scene->has_reply = reply_turn < scenario->turn_limit;
  scene->now.weather = view_weather(view);
  scene->reply.weather =
      scene->has_reply ? scenario_weather(scenario, reply_turn) : scene->now.weather;
  scene->mission = odds_mission(scenario, view_flags(view), turn, side);
  if (enemy != NONE) scene->enemy_mission = odds_mission(scenario, view_flags(view), turn, enemy);
  scene->force = scene->enemy_force = scene->unmoved = 0;
  scene->unit_count = 0;
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref)) {
    const Unit *unit = view_friend(view, ref);
    scene->unit_count++;
    scene->force += odds_force(unit);
    if (unit->fresh) scene->unmoved += odds_force(unit);
  }
  scene->enemy_count = scene->memory->count;
  for (int i = 0; i < scene->memory->count; i++)
    scene->enemy_force += odds_force(&scene->memory->contacts[i].unit);
}

static void offer(const Scene *scene, Neighbor *list, int *count, const Unit *unit, float belief,
                  bool seen) {
  Axial at = hex_axial(&scene->scenario->map, unit->hex);
  int distance = axial_distance(scene->at, at), place = *count;
  if (place == MAX_NEAR && distance >= list[--place].distance) return;
  *count += *count < MAX_NEAR;
  for (; place > 0 && list[place - 1].distance > distance; place--) list[place] = list[place - 1];
  list[place] = (Neighbor){unit, at, distance, belief, odds_force(unit), seen};
}

static void gather_units(Scene *scene) {
  scene->friend_count = scene->foe_count = 0;
  for (UnitRef ref = view_next_unit(scene->view, NONE); ref != NONE;
       ref = view_next_unit(scene->view, ref)) {
    const Unit *unit = view_friend(scene->view, ref);
    if (unit && unit != scene->unit)
      offer(scene, scene->friends, &scene->friend_count, unit, 1, true);
  }
  for (int i = 0; i < scene->memory->count; i++) {
    const Contact *contact = &scene->memory->contacts[i];
    offer(scene, scene->foes, &scene->foe_count, &contact->unit, contact->belief, contact->seen);
  }
}

HOT_INLINE Approach *mark(Scene *scene, Hex hex) {
  Approach *approach = &scene->approaches[hex];
  if (!approach->foes && !approach->block) scene->marked[scene->marked_count++] = hex;
  return approach;
}

// As reach_find does it, round the zones of the unit's friends.
static void spread_foe(Scene *scene, int number) {
  const Map *map = &scene->scenario->map;
  const Unit *foe = scene->foes[number].unit;
  const uint8_t *costs = scene->reply.weather->move_cost[foe->own.move_type];
  Approach *approaches = scene->approaches;
  int budget = min_int(foe->own.movement, MOST_APPROACH);
  uint16_t bit = (uint16_t)(1 << number);
  Hex buckets[MOST_APPROACH + 1];
  for (int i = 0; i < budget; i++) buckets[i] = NONE;
  mark(scene, foe->hex)->foes |= bit;
  approaches[buckets[budget] = foe->hex].next = NONE;
  for (int points = budget; points > 0; points--)
    for (Hex from = buckets[points]; from != NONE; from = approaches[from].next) {
      const int *steps = hex_steps(map, from);
      for (int d = 0; d < DIRECTIONS; d++) {
        Hex hex = from + steps[d];
        if (approaches[hex].foes & bit || approaches[hex].block == BLOCK_UNIT) continue;
        int cost = costs[map->tiles[hex]];
        if (cost == COST_ALL && points == budget) cost = points;
        if (cost == COST_IMPASSABLE || cost > points) continue;
        int left = approaches[hex].block ? 0 : points - cost;
        mark(scene, hex)->foes |= bit;
        approaches[hex].next = buckets[left];
        buckets[left] = hex;
      }
    }
}

static void find_approaches(Scene *scene) {
  const Map *map = &scene->scenario->map;
  while (scene->marked_count > 0)
    scene->approaches[scene->marked[--scene->marked_count]] = (Approach){0};
  if (!scene->has_reply || scene->unit->layer == LAYER_AIR) return;
  for (int i = 0; i < scene->friend_count; i++) {
    const Unit *unit = scene->friends[i].unit;
    if (unit->layer != LAYER_GROUND) continue;
    mark(scene, unit->hex)->block = BLOCK_UNIT;
    for (int d = 0; d < DIRECTIONS; d++) {
      Approach *beside = mark(scene, unit->hex + hex_steps(map, unit->hex)[d]);
      if (!beside->block) beside->block = BLOCK_ZONE;
    }
  }
  for (int i = 0; i < scene->foe_count; i++) {
    const Unit *foe = scene->foes[i].unit;
    if (foe->layer == LAYER_GROUND && !(foe->own.flags & UNIT_ATTACK_FIRST) &&
        scene->foes[i].distance <= foe->own.movement + scene->unit->movement + 1)
      spread_foe(scene, i);
  }
}

const uint16_t *scene_route(const Scene *scene, Hex goal) {
  return routes_to(scene->routes, goal, scene->unit->own.move_type, scene->now.weather);
}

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

// `march` gets the mean distance to it of the unit and its friends.
static Objective weigh_objective(const Scene *scene, Hex hex, int distance, float *march) {
  Axial at = hex_axial(&scene->scenario->map, hex);
  Objective objective = {.hex = hex};
  float force = odds_force(scene->unit), total = force * (float)distance;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++) {
    if (n->unit->layer == LAYER_AIR) continue;
    int gap = axial_distance(at, n->at);
    objective.ours += n->force * fading((float)gap - 1, 6);
    if (gap < distance && stands_in_line(n->unit)) objective.closer += n->force;
    if (gap == 0)
      objective.guard = n->force;
    else
      force += n->force, total += n->force * (float)gap;
  }
  for (const Neighbor *n = scene->foes; n < scene->foes + scene->foe_count; n++) {
    if (n->unit->layer == LAYER_AIR) continue;
    int gap = axial_distance(at, n->at);
    objective.theirs += n->belief * n->force * fading((float)gap - 1, 7);
    if (gap == 0) objective.guard = n->belief * n->force;
  }
  *march = total / force;
  return objective;
}

// The one of `count` with the lowest cost, but for that on the hex `except`.
static Objective cheapest(const Objective *objectives, const float *costs, int count, Hex except) {
  int best = NONE;
  for (int i = 0; i < count; i++)
    if (objectives[i].hex != except && (best == NONE || costs[i] < costs[best])) best = i;
  return best == NONE ? (Objective){.hex = NONE} : objectives[best];
}

static void choose_aims(Scene *scene) {
  NearestFlags own = {.count = 0}, hostile = {.count = 0};
  gather_flags(scene, &own, &hostile);
  Objective all[MOST_OBJECTIVES] = {{0}}, *aims = scene->aims;
  float ways[MOST_OBJECTIVES] = {0}, costs[MOST_OBJECTIVES] = {0}, march;
  for (int i = 0; i < hostile.count; i++) {
    all[i] = weigh_objective(scene, hostile.hexes[i], hostile.distances[i], &march);
    ways[i] = scene_route(scene, all[i].hex)[scene->unit->hex];
    costs[i] = march + all[i].theirs;
  }
  aims[AIM_NEAR] = cheapest(all, ways, hostile.count, NONE);
  aims[AIM_MAIN] = cheapest(all, costs, hostile.count, NONE);
  aims[AIM_OTHER] = cheapest(all, ways, hostile.count, aims[AIM_MAIN].hex);
  for (int i = 0; i < own.count; i++) {
    all[i] = weigh_objective(scene, own.hexes[i], own.distances[i], &march);
    ways[i] = (float)own.distances[i];
    costs[i] = ways[i] / 8 + all[i].ours / 2 + all[i].guard / 2 - 2 * all[i].theirs;
  }
  aims[AIM_HOME] = cheapest(all, ways, own.count, NONE);
  aims[AIM_NEEDY] = cheapest(all, costs, own.count, NONE);
}

void scene_gather(Scene *scene, const Unit *unit) {
  scene->unit = unit;
  scene->at = hex_axial(&scene->scenario->map, unit->hex);
  gather_units(scene);
  find_approaches(scene);
  choose_aims(scene);
}
