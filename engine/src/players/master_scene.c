// A scene holds only the nearest units and objectives, so a decision costs about the same in a
// battle of any size.
#include "players/master.h"
#include "view/tactics.h"

enum { BLOCK_NONE, BLOCK_ZONE, BLOCK_UNIT };
enum { MOST_APPROACH = 12, VAST = 600 };

void scene_init(Scene *scene, const Scenario *scenario, const Memory *memory) {
  *scene = (Scene){
      .scenario = scenario,
      .memory = memory,
      .routes = routes_new(scenario),
      .approaches = allocate(scenario->map.size, sizeof(Approach)),
      .marked = reallocate(NULL, scenario->map.size, sizeof(Hex)),
      .unit_kind =
          scenario->map.width * scenario->map.height > VAST ? DECIDE_ON_VAST_MAP : DECIDE_UNIT,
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

static void count_empty_objectives(Scene *scene) {
  const Flag *flags = view_flags(scene->view);
  scene->own_empty = scene->hostile_empty = 0;
  for (const Flag *flag = flags; flag < flags + scene->scenario->flag_count; flag++) {
    if (!flag->objective || flag->side == NONE || !view_sees(scene->view, flag->hex) ||
        view_unit_at(scene->view, flag->hex, LAYER_GROUND) != NONE)
      continue;
    bool own = flag_is_friendly(scene->scenario, flag, view_side(scene->view));
    ++*(own ? &scene->own_empty : &scene->hostile_empty);
  }
}

void scene_survey(Scene *scene, View *view) {
  const Scenario *scenario = scene->scenario;
  int side = view_side(view), turn = view_turn(view), enemy = next_enemy(scenario, side);
  int reply_turn = turn + (enemy < side);
  scene->view = view;
  scene->turns_left = scenario->turn_limit - turn;
  scene->replies = scenario->turn_limit - reply_turn;
  scene->now.weather = view_weather(view);
  scene->reply.weather =
      scene->replies ? scenario_weather(scenario, reply_turn) : scene->now.weather;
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
  count_empty_objectives(scene);
}

// The contact is NULL for a friend.
static void offer(const Scene *scene, Neighbor *list, int *count, const Unit *unit,
                  const Contact *contact) {
  Axial at = hex_axial(&scene->scenario->map, unit->hex);
  int distance = axial_distance(scene->at, at), place = *count;
  if (place == MAX_NEAR && distance >= list[--place].distance) return;
  *count += *count < MAX_NEAR;
  for (; place > 0 && list[place - 1].distance > distance; place--) list[place] = list[place - 1];
  Neighbor *n = &list[place];
  *n = (Neighbor){unit, at, distance, .belief = 1, .force = odds_force(unit), .seen = true};
  if (!contact) return;
  n->belief = contact->belief, n->seen = contact->seen, n->supposed = contact->supposed;
  n->age = contact->supposed ? 0 : scene->memory->turn - contact->turn;
}

static void gather_units(Scene *scene) {
  scene->friend_count = scene->foe_count = 0;
  for (UnitRef ref = view_next_unit(scene->view, NONE); ref != NONE;
       ref = view_next_unit(scene->view, ref)) {
    const Unit *unit = view_friend(scene->view, ref);
    if (unit && unit != scene->unit) offer(scene, scene->friends, &scene->friend_count, unit, NULL);
  }
  for (int i = 0; i < scene->memory->count; i++) {
    const Contact *contact = &scene->memory->contacts[i];
    offer(scene, scene->foes, &scene->foe_count, &contact->unit, contact);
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
  if (!scene->replies || scene->unit->layer == LAYER_AIR) return;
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

void scene_gather(Scene *scene, const Unit *unit) {
  scene->unit = unit;
  scene->at = hex_axial(&scene->scenario->map, unit->hex);
  gather_units(scene);
  find_approaches(scene);
  aims_choose(scene);
}
