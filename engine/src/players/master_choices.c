// Lists a unit's choices: to wait, to attack from where it stands, or to move. Of a wide reach it
// keeps the hexes that matter and an even scatter of the rest.
#include "players/master.h"
#include "view/options.h"
#include "view/tactics.h"

enum { ALL_HEXES_UP_TO = 44 };

// A unit that is believed in this firmly is never walked into.
static const float SURE = 0.6f;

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

// One hex in 3, or in 7, none of them neighbours. The pattern is centred on the unit.
static bool is_on_lattice(Axial from, Axial at, int one_in) {
  return ((at.q - from.q) + (one_in == 3 ? 1 : 2) * (at.r - from.r)) % one_in == 0;
}

// An aircraft never flies further than it can fly home from, unless that takes it nearer home.
static bool strands(const Scene *scene, Hex hex, int steps) {
  const Unit *unit = scene->unit;
  if (unit->layer != LAYER_AIR || scene->depot == NONE || scene->turns_left == 1 ||
      !scene->scenario->options.supply || !unit_uses_fuel(scene->scenario, unit))
    return false;
  int home = hex_distance(&scene->scenario->map, hex, scene->depot) - 1;
  int fuel = unit->fuel - max_int(steps, unit->own.movement / 2);
  return home > 0 && fuel < home + (home > unit->own.movement ? unit->own.movement / 2 : 0);
}

// How firmly a hidden unit is believed to be on a hex that the unit would enter.
static float belief_at(const Scene *scene, Hex hex) {
  float belief = 0;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (foe->unit->hex == hex && foe->unit->layer == scene->unit->layer)
      belief = at_least(foe->belief, belief);
  return belief;
}

static void add_move(const Scene *scene, const Reach *reach, Hex hex, Decision *decision,
                     Place *places) {
  const uint64_t *seen = view_seen(scene->view);
  bool lands = !reach_has(reach, hex, REACH_DESTINATION);
  Hex path[MAX_PATH];
  int steps = lands ? 1 : reach_path(reach, &scene->scenario->map, hex, path) - 1;
  float blind = 0, ambush = 0;
  for (int i = 1; i <= steps && !lands; i++) {
    if (hexset_has(seen, path[i])) continue;
    blind += memory_doubt(scene->memory, seen, path[i]);
    ambush = at_least(belief_at(scene, path[i]), ambush);
  }
  if (ambush >= SURE || strands(scene, hex, steps)) return;
  Order order = unit_order(scene->unit, lands ? ORDER_DEBARK_SEA : ORDER_MOVE, hex);
  if (lands && !view_accepts(scene->view, &order)) return;
  Place place = {hex, false, reach_has(reach, hex, REACH_MOUNT), lands, steps, NULL};
  int choice = add(decision, places, order, place);
  *decision_feature(decision, choice, F_BLIND_STEPS) = at_most(blind / 3, 1.5f);
  *decision_feature(decision, choice, F_AMBUSH) = 2 * ambush;
}

static void add_moves(const Scene *scene, UnitRef ref, Decision *decision, Place *places) {
  const Unit *unit = scene->unit;
  if (unit->movement == 0 || !view_allows(scene->view, ORDER_MOVE)) return;
  const Reach *reach = view_reach(scene->view, ref);
  unsigned wanted = REACH_DESTINATION | (unit->carriage == AT_SEA ? REACH_SHORE : 0);
  int one_in = reach->count <= ALL_HEXES_UP_TO ? 1 : reach->count <= 2 * ALL_HEXES_UP_TO ? 3 : 7;
  for (int i = 1; i < reach->count && decision->count < MAX_CHOICES; i++) {
    Hex hex = reach->hexes[i];
    if (!reach_has(reach, hex, wanted)) continue;
    Axial at = hex_axial(&scene->scenario->map, hex);
    bool walks =
        unit->transport != NONE && unit->carriage == ON_FOOT && !reach_has(reach, hex, REACH_MOUNT);
    if (one_in == 1 || walks || reach_has(reach, hex, REACH_SHORE) ||
        is_on_lattice(scene->at, at, one_in) || matters(scene, hex, at))
      add_move(scene, reach, hex, decision, places);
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
  const Flag *flag = view_flag_at(scene->view, unit->hex);
  if (!flag || !flag->objective || !profile_is_land(&unit->own) || unit->entrenchment == 0 ||
      !scene->has_reply || has_relief(scene))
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
  decision->kind = DECIDE_UNIT;
  decision->count = 0;
  Place here = {.hex = unit->hex, .stays = true};
  add(decision, places, order_of(ORDER_END_TURN), here);
  add_attacks(scene, decision, places);
  int standing = decision->count;
  if (stage != STAGE_LAST && !must_hold(scene)) add_moves(scene, ref, decision, places);
  // An aircraft that would be stranded by waiting must take one of its moves.
  if (stage == STAGE_SECOND && decision->count > standing && strands(scene, unit->hex, 0)) {
    decision->count = 0;
    add_moves(scene, ref, decision, places);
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
  decision->kind = DECIDE_UNIT;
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
