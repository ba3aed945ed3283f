// The `rush` player, a script for calibrating scenarios: its land units run for the hostile
// objectives by the quickest way round the enemies in sight, stay on those they hold, and never
// attack. A scenario that it wins is too easy.
#include <limits.h>

#include "players/kind.h"
#include "view/tactics.h"

// What a hex next to an enemy, and an objective with an enemy on it, add to the way.
enum { DANGER_COST = 4, OCCUPIED_COST = 12, FAR = INT_MAX };

typedef struct {
  int *cost; // by hex: of the way from there to an objective
  uint8_t *toll;
  bool *queued;
  Hex *queue; // a ring
  int head, length;
  int move_type; // that `cost` is for, or NONE
  UnitRef last;  // the unit that was decided last
} Rush;

static void open_rush(Player *player, View *view) {
  Rush *rush = player->memory;
  int size = view_scenario(view)->map.size;
  rush->cost = allocate(size, sizeof(int));
  rush->toll = allocate(size, 1);
  rush->queued = allocate(size, sizeof(bool));
  rush->queue = allocate(size, sizeof(Hex));
}

static void close_rush(Player *player) {
  Rush *rush = player->memory;
  free(rush->cost);
  free(rush->toll);
  free(rush->queued);
  free(rush->queue);
}

static void begin_turn(Player *player, View *view) {
  (void)view;
  Rush *rush = player->memory;
  rush->move_type = rush->last = NONE;
}

static void lower_cost(Rush *rush, const Map *map, Hex hex, int cost) {
  if (cost >= rush->cost[hex]) return;
  rush->cost[hex] = cost;
  if (!rush->queued[hex]) rush->queue[(rush->head + rush->length++) % map->size] = hex;
  rush->queued[hex] = true;
}

static void mark_enemies(Rush *rush, const View *view) {
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref)) {
    Unit unit = view_unit(view, ref);
    if (view_friend(view, ref) || unit.layer != LAYER_GROUND) continue;
    Hex around[DIRECTIONS + 1];
    hex_around(&view_scenario(view)->map, unit.hex, around);
    for (int i = 0; i < COUNT_OF(around); i++)
      rush->toll[around[i]] = (uint8_t)max_int(rush->toll[around[i]],
                                               around[i] == unit.hex ? OCCUPIED_COST : DANGER_COST);
  }
}

static void survey(Rush *rush, const View *view, int move_type) {
  const Scenario *scenario = view_scenario(view);
  const Map *map = &scenario->map;
  for (Hex hex = 0; hex < map->size; hex++) {
    rush->cost[hex] = FAR;
    rush->toll[hex] = 0;
  }
  mark_enemies(rush, view);
  for (const Flag *flag = view_flags(view); flag < view_flags(view) + scenario->flag_count; flag++)
    if (flag->objective && flag_is_hostile(scenario, flag, view_side(view)))
      lower_cost(rush, map, flag->hex, 0);

  const uint8_t *costs = view_weather(view)->move_cost[move_type];
  for (; rush->length > 0; rush->length--, rush->head = (rush->head + 1) % map->size) {
    Hex hex = rush->queue[rush->head], neighbors[DIRECTIONS];
    rush->queued[hex] = false;
    int step = costs[map->tiles[hex]];
    if (step == COST_IMPASSABLE) continue;
    int cost = rush->cost[hex] + (step == COST_ALL ? DANGER_COST : step) + rush->toll[hex];
    for (int i = hex_neighbors(map, hex, neighbors); i-- > 0;)
      lower_cost(rush, map, neighbors[i], cost);
  }
  rush->move_type = move_type;
}

// The destination with the cheapest way on, or the unit's own hex.
static Hex choose_hex(Rush *rush, View *view, UnitRef ref) {
  const Unit *unit = view_friend(view, ref);
  if (rush->move_type != unit->own.move_type) survey(rush, view, unit->own.move_type);
  const Reach *reach = view_reach(view, ref);
  Hex best = unit->hex;
  for (int i = 0; i < reach->count; i++) {
    Hex hex = reach->hexes[i];
    if (reach_has(reach, hex, REACH_DESTINATION) &&
        (rush->cost[hex] < rush->cost[best] ||
         (rush->cost[hex] == rush->cost[best] && best != unit->hex && hex < best)))
      best = hex;
  }
  return best;
}

static bool runs(const View *view, const Unit *unit) {
  const Flag *flag = view_flag_at(view, unit->hex);
  return profile_is_land(unit_profile(view_scenario(view), unit)) && !(flag && flag->objective);
}

static Order next(Player *player, View *view) {
  Rush *rush = player->memory;
  while (view_allows(view, ORDER_MOVE) &&
         (rush->last = view_next_own_unit(view, rush->last)) != NONE) {
    const Unit *unit = view_friend(view, rush->last);
    Hex hex = runs(view, unit) ? choose_hex(rush, view, rush->last) : unit->hex;
    if (hex == unit->hex) continue;
    if (rush->cost[hex] == 0) rush->move_type = NONE; // that objective is about to be taken
    return unit_order(unit, ORDER_MOVE, hex);
  }
  return order_of(ORDER_END_TURN);
}

const PlayerKind RUSH_PLAYER = {
    .name = "rush",
    .version = 1,
    .memory_size = sizeof(Rush),
    .open = open_rush,
    .close = close_rush,
    .begin_turn = begin_turn,
    .next = next,
};
