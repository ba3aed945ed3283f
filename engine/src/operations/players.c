#include "operations/players.h"

#include "operations/planner.h"
#include "view/options.h"

Order timetable_order(View *view) {
  const Scenario *scenario = view_scenario(view);
  int next_turn = min_int(view_turn(view) + 1, scenario->turns - 1);
  Hex stop = operation_patrol(scenario->operation, next_turn);
  for (UnitRef own = NONE; (own = view_next_own_unit(view, own)) != NONE;) {
    const Unit *unit = view_friend(view, own);
    if (unit->movement == 0) continue; // a roadblock, or the patrol once it has moved
    for (UnitRef ref = NONE; (ref = view_next_unit(view, ref)) != NONE;) {
      Order attack = unit_order(unit, ORDER_ATTACK, view_unit(view, ref).hex);
      if (view_resolve(view, &attack) == ACCEPTED) return attack;
    }
    Order move = unit_order(unit, ORDER_MOVE, stop);
    if (view_resolve(view, &move) == ACCEPTED) return move;
  }
  return order_of(ORDER_END_TURN);
}

static Order keep_timetable(Player *player, View *view) {
  (void)player;
  return timetable_order(view);
}

const PlayerKind TIMETABLE_PLAYER = {.name = "timetable", .version = 1, .next = keep_timetable};

typedef struct {
  Planner *planner;
  State *known; // the position as the side sees it
  TurnPlan plan;
  int played;
} Memory;

static void open_solver(Player *player, View *view) {
  (void)view;
  Memory *memory = player->memory;
  if (!player->scenario->operation) return;
  memory->planner = planner_new(player->scenario);
  memory->known = state_new(player->scenario);
}

static void close_solver(Player *player) {
  Memory *memory = player->memory;
  planner_free(memory->planner);
  state_free(memory->known);
}

static void plan_turn(Player *player, View *view) {
  Memory *memory = player->memory;
  if (!memory->planner) return;
  view_imagine(view, memory->known);
  int turn = view_turn(view);
  Branch told =
      operation_told(player->scenario->operation, operation_branch(player->scenario), turn);
  memory->plan = planner_turn(memory->planner, memory->known, told);
  memory->played = 0;
}

bool plan_order_fits(const View *view, Order *order) {
  const Unit *waiting = view_next_reserve(view, NULL);
  if (order->kind == ORDER_DEPLOY && waiting) order->id = waiting->id;
  return view_resolve(view, order) == ACCEPTED;
}

static Order follow_plan(Player *player, View *view) {
  Memory *memory = player->memory;
  while (memory->played < memory->plan.count) {
    Order order = memory->plan.orders[memory->played++];
    if (plan_order_fits(view, &order)) return order;
  }
  return order_of(ORDER_END_TURN);
}

const PlayerKind SOLVER_PLAYER = {.name = "solver",
                                  .version = 1,
                                  .memory_size = sizeof(Memory),
                                  .open = open_solver,
                                  .close = close_solver,
                                  .begin_turn = plan_turn,
                                  .next = follow_plan};
