// A route depends only on the scenario, so it is kept for as long as there is room.
#include "players/master.h"

// Ground that a unit cannot cross is only very dear, so that every hex has a way to a goal.
enum { BARRIER = 12, WHOLE_TURN = 4, FAR = UINT16_MAX };
enum { MOST_SLOTS = 256, FEWEST_SLOTS = 8, HEXES_KEPT = 1 << 23 };

typedef struct {
  Hex goal;
  const uint8_t *costs; // by tile: stands for the movement type and the weather
  uint16_t *way;
} Route;

struct Routes {
  const Map *map;
  Hex *queue; // a ring
  bool *queued;
  int count, room, oldest;
  Route kept[MOST_SLOTS];
};

Routes *routes_new(const Scenario *scenario) {
  Routes *routes = allocate(1, sizeof *routes);
  routes->map = &scenario->map;
  routes->queue = reallocate(NULL, scenario->map.size, sizeof(Hex));
  routes->queued = allocate(scenario->map.size, sizeof(bool));
  routes->room = max_int(FEWEST_SLOTS, min_int(MOST_SLOTS, HEXES_KEPT / scenario->map.size));
  return routes;
}

void routes_free(Routes *routes) {
  for (int i = 0; i < routes->count; i++) free(routes->kept[i].way);
  free(routes->queue);
  free(routes->queued);
  free(routes);
}

static int step_cost(int cost) {
  return cost == COST_IMPASSABLE ? BARRIER : cost == COST_ALL ? WHOLE_TURN : min_int(cost, BARRIER);
}

// Spreads outwards from the goal, and takes up a hex again whenever its cost falls.
static void survey(Routes *routes, const Route *route) {
  const Map *map = routes->map;
  uint16_t *way = route->way;
  for (Hex hex = 0; hex < map->size; hex++) way[hex] = FAR;
  way[routes->queue[0] = route->goal] = 0;
  for (int head = 0, waiting = 1; waiting > 0; waiting--, head = (head + 1) % map->size) {
    Hex hex = routes->queue[head], around[DIRECTIONS];
    routes->queued[hex] = false;
    int cost = way[hex] + (way[hex] ? step_cost(route->costs[map->terrain[hex]]) : 1);
    for (int i = hex_neighbors(map, hex, around); i-- > 0;) {
      if (cost >= way[around[i]]) continue;
      way[around[i]] = (uint16_t)cost;
      if (!routes->queued[around[i]]) routes->queue[(head + waiting++) % map->size] = around[i];
      routes->queued[around[i]] = true;
    }
  }
}

const uint16_t *routes_to(Routes *routes, Hex goal, int move_type, const Weather *weather) {
  const uint8_t *costs = weather->move_cost[move_type];
  for (const Route *route = routes->kept; route < routes->kept + routes->count; route++)
    if (route->goal == goal && route->costs == costs) return route->way;
  Route *route;
  if (routes->count < routes->room) {
    route = &routes->kept[routes->count++];
    route->way = reallocate(NULL, routes->map->size, sizeof(uint16_t));
  } else {
    route = &routes->kept[routes->oldest];
    routes->oldest = (routes->oldest + 1) % routes->room;
  }
  route->goal = goal;
  route->costs = costs;
  survey(routes, route);
  return route->way;
}
