// Lists a unit's choices: to wait, to attack from where it stands, or to move. Of a wide reach it
// keeps the hexes that matter and an even scatter of the rest.
#include "players/master.h"
#include "view/options.h"
#include "view/tactics.h"

enum { ALL_HEXES_UP_TO = 44 };

static int add(Decision *decision, Place *places, Order order, Place place) {
  places[decision->count] = place;
  return decision_add(decision, order);
}

static void add_attacks(const Scene *scene, Decision *decision, Place *places) {
  const Unit *unit = scene->unit;
  if (!view_allows(scene->view, ORDER_ATTACK)) return;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++) {
    if (!shot_is_legal(scene, unit, foe)) continue;
    Order order = unit_order(unit, ORDER_ATTACK, foe->unit->hex);
    order.to_layer = (Layer)foe->unit->layer;
    add(decision, places, order, (Place){.hex = unit->hex, .stays = true, .target = foe});
  }
}

// On a flag, by a depot, or in contact with an enemy; for an aircraft, over one or by another.
static bool matters(const Scene *scene, Hex hex, Axial at) {
  bool flies = scene->unit->layer == LAYER_AIR;
  if (!flies && view_flag_at(scene->view, hex)) return true;
  if (flies && scene->depot != NONE && hex_distance(&scene->scenario->map, hex, scene->depot) <= 1)
    return true;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (axial_distance(at, foe->at) <= (!flies || foe->unit->layer == LAYER_AIR)) return true;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++)
    if (n->unit->layer == scene->unit->layer && axial_distance(at, n->at) == 1) return true;
  return false;
}

static bool is_objective(const Scene *scene, Hex hex) {
  const Flag *flag = view_flag_at(scene->view, hex);
  return flag && flag->objective;
}

// One hex in 3, or in 7, none of them neighbours. The pattern is centred on the unit.
static bool is_on_lattice(Axial from, Axial at, int one_in) {
  return ((at.q - from.q) + (one_in == 3 ? 1 : 2) * (at.r - from.r)) % one_in == 0;
}

// Whether an aircraft that flew to a hex would lack the fuel to fly home from there.
static bool strands(const Scene *scene, Hex hex, int steps) {
  const Unit *unit = scene->unit;
  if (unit->layer != LAYER_AIR || scene->depot == NONE || scene->turns_left == 1 ||
      !scene->scenario->options.supply || !unit_uses_fuel(scene->scenario, unit))
    return false;
  int home = hex_distance(&scene->scenario->map, hex, scene->depot) - 1;
  int fuel = unit->fuel - max_int(steps, unit->own.movement / 2);
  return home > 0 && fuel < home + (home > unit->own.movement ? unit->own.movement / 2 : 0);
}

// The hidden unit that is believed to be on a hex that the unit would enter, or NULL.
static const Neighbor *lurker_at(const Scene *scene, Hex hex) {
  const Neighbor *likeliest = NULL;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (foe->unit->hex == hex && foe->unit->layer == scene->unit->layer &&
        (!likeliest || foe->belief > likeliest->belief))
      likeliest = foe;
  return likeliest;
}

// Which of its moves a unit is offered.
typedef enum { MOVES_SAFE, MOVES_TO_OBJECTIVES, MOVES_HOMEWARD } Moves;

static bool is_offered(const Scene *scene, Moves moves, Hex hex, int steps) {
  if (moves != MOVES_HOMEWARD) return !strands(scene, hex, steps);
  const Map *map = &scene->scenario->map;
  int gain =
      hex_distance(map, scene->unit->hex, scene->depot) - hex_distance(map, hex, scene->depot);
  return gain >= steps;
}

static void add_move(const Scene *scene, const Reach *reach, Moves moves, Hex hex,
                     Decision *decision, Place *places) {
  const uint64_t *seen = view_seen(scene->view);
  bool lands = !reach_has(reach, hex, REACH_DESTINATION);
  Hex path[MAX_PATH];
  int steps = lands ? 1 : reach_path(reach, &scene->scenario->map, hex, path) - 1;
  float blind = 0, in_cover = 0, ambush = 0;
  for (int i = 1; i <= steps && !lands; i++) {
    if (hexset_has(seen, path[i])) continue;
    float doubt = memory_doubt(scene->memory, seen, path[i]);
    blind += doubt;
    if (scene->unit->layer == LAYER_GROUND &&
        scene->scenario->terrains[scene->scenario->map.terrain[path[i]]].min_entrenchment > 0)
      in_cover += doubt;
    const Neighbor *lurker = lurker_at(scene, path[i]);
    if (!lurker) continue;
    if (lurker->belief >= SURE && !lurker->supposed && scene->turns_left > 1) return;
    ambush = at_least(lurker->belief, ambush);
  }
  if (!is_offered(scene, moves, hex, steps)) return;
  Order order = unit_order(scene->unit, lands ? ORDER_DEBARK_SEA : ORDER_MOVE, hex);
  if (lands && !view_accepts(scene->view, &order)) return;
  Place place = {hex, false, reach_has(reach, hex, REACH_MOUNT), lands, steps, NULL};
  int choice = add(decision, places, order, place);
  *decision_feature(decision, choice, F_BLIND_STEPS) = at_most(blind / 3, 1.5f);
  *decision_feature(decision, choice, F_AMBUSH) = 2 * ambush;
  *decision_feature(decision, choice, F_BLIND_COVER) = at_most(in_cover, 1.5f);
}

static void add_moves(const Scene *scene, UnitRef ref, Moves moves, Decision *decision,
                      Place *places) {
  const Unit *unit = scene->unit;
  if (unit->movement == 0 || !view_allows(scene->view, ORDER_MOVE)) return;
  const Reach *reach = view_reach(scene->view, ref);
  unsigned wanted = REACH_DESTINATION | (unit->carriage == AT_SEA ? REACH_SHORE : 0);
  int one_in = reach->count <= ALL_HEXES_UP_TO ? 1 : reach->count <= 2 * ALL_HEXES_UP_TO ? 3 : 7;
  for (int i = 1; i < reach->count && decision->count < MAX_CHOICES; i++) {
    Hex hex = reach->hexes[i];
    if (!reach_has(reach, hex, wanted)) continue;
    if (moves == MOVES_TO_OBJECTIVES && !is_objective(scene, hex)) continue;
    Axial at = hex_axial(&scene->scenario->map, hex);
    bool walks =
        unit->transport != NONE && unit->carriage == ON_FOOT && !reach_has(reach, hex, REACH_MOUNT);
    if (one_in == 1 || moves == MOVES_HOMEWARD || walks || reach_has(reach, hex, REACH_SHORE) ||
        is_on_lattice(scene->at, at, one_in) || matters(scene, hex, at))
      add_move(scene, reach, moves, hex, decision, places);
  }
}

// Whether a land unit that can still move is near enough to take the place of the scene's unit.
static bool has_relief(const Scene *scene) {
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++)
    if (n->unit->side == scene->unit->side && profile_is_land(&n->unit->own) &&
        n->distance <= min_int(n->unit->movement, n->unit->own.movement))
      return true;
  return false;
}

// A garrison that cannot be relieved never leaves an objective that an enemy is near.
static bool must_hold(const Scene *scene) {
  const Unit *unit = scene->unit;
  if (!is_objective(scene, unit->hex) || !profile_is_land(&unit->own) || unit->entrenchment == 0 ||
      !scene->replies || has_relief(scene))
    return false;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (profile_is_land(&foe->unit->own) && !view_flag_at(scene->view, foe->unit->hex) &&
        foe->distance <= foe->unit->own.movement)
      return true;
  return false;
}

static void describe(const Scene *scene, Stage stage, const Place *places, Decision *decision) {
  features_of_places(scene, places, decision);
  features_of_shots(scene, places, decision);
  situation_of_unit(scene, stage, decision);
}

void choices_of_unit(Scene *scene, UnitRef ref, Stage stage, Decision *decision) {
  const Unit *unit = view_friend(scene->view, ref);
  Place places[MAX_CHOICES];
  scene_gather(scene, unit);
  decision->kind = scene->unit_kind;
  decision->count = 0;
  Place here = {.hex = unit->hex, .stays = true};
  add(decision, places, order_of(ORDER_END_TURN), here);
  if (stage == STAGE_SECOND && unit->movement > 0 && strands(scene, unit->hex, 0)) {
    // An aircraft that would be stranded by waiting must move, if need be straight for home.
    decision->count = 0;
    add_moves(scene, ref, MOVES_SAFE, decision, places);
    if (decision->count == 0) add_moves(scene, ref, MOVES_HOMEWARD, decision, places);
  } else {
    if (stage != STAGE_OCCUPY) add_attacks(scene, decision, places);
    if (stage != STAGE_FIRE && !must_hold(scene))
      add_moves(scene, ref, stage == STAGE_OCCUPY ? MOVES_TO_OBJECTIVES : MOVES_SAFE, decision,
                places);
  }
  if (decision->count > 1) describe(scene, stage, places, decision);
}

// How far a hex is from the nearest enemy or hostile objective.
static int distance_to_front(const Scene *scene, Hex hex) {
  const Scenario *scenario = scene->scenario;
  const Flag *flags = view_flags(scene->view);
  int least = INT32_MAX;
  for (int i = 0; i < scene->memory->count; i++)
    least = min_int(least, hex_distance(&scenario->map, hex, scene->memory->contacts[i].unit.hex));
  for (const Flag *flag = flags; flag < flags + scenario->flag_count; flag++)
    if (flag->objective && flag_is_hostile(scenario, flag, view_side(scene->view)))
      least = min_int(least, hex_distance(&scenario->map, hex, flag->hex));
  return least;
}

// Keeps the options that deploy on foot, at most MAX_CHOICES of them, the nearest the front first.
static int nearest_front(const Scene *scene, const Options *options, Order orders[MAX_CHOICES]) {
  int distances[MAX_CHOICES], count = 0;
  for (int i = 0; i < options->count; i++) {
    const Option *option = &options->items[i];
    if (option->order.kind != ORDER_DEPLOY || option->embarks) continue;
    int distance = distance_to_front(scene, option->order.to), place = count;
    if (place == MAX_CHOICES && distance >= distances[--place]) continue;
    count += count < MAX_CHOICES;
    for (; place > 0 && distances[place - 1] > distance; place--)
      orders[place] = orders[place - 1], distances[place] = distances[place - 1];
    orders[place] = option->order, distances[place] = distance;
  }
  return count;
}

// Each hex is described as a move from the one nearest the front.
void choices_of_reserve(Scene *scene, const Unit *unit, Decision *decision) {
  Options options = {0};
  Order orders[MAX_CHOICES];
  view_reserve_options(scene->view, unit, &options);
  int count = nearest_front(scene, &options, orders);
  options_release(&options);
  decision->kind = scene->unit_kind;
  decision->count = 0;
  if (count == 0) return;
  Unit placed = *unit;
  placed.hex = orders[0].to;
  placed.terrain = scene->scenario->map.terrain[placed.hex];
  placed.movement = placed.own.movement;
  placed.attacks = placed.own.attack_count;
  scene_gather(scene, &placed);
  Place places[MAX_CHOICES];
  for (int i = 0; i < count; i++) add(decision, places, orders[i], (Place){.hex = orders[i].to});
  describe(scene, STAGE_DEPLOY, places, decision);
  scene->unit = NULL;
}
