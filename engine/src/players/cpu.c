// The turn of the `cpu` player: deploy, merge, supply, bombard, move and attack, purchase.
// Each step goes through a list, and is taken up again where its last order left off.
#include "players/cpu.h"

#include "players/kind.h"

typedef struct {
  UnitRef ref; // NONE once the unit is done for this turn; in the first step, an id in reserve
  bool holds;
} Task;

typedef struct {
  Planner *planner;
  Options *options;
  int purchases[100];
  int step, next, count;
  UnitRef newest; // of the units on the map when the turn began
  UnitRef mover;  // it has just moved in order to attack `target`; or NONE
  Target target;
  Task *tasks, *unsorted;
  int task_room, unsorted_room;
} Cpu;

static void open_cpu(Player *player, View *view) {
  Cpu *cpu = player->memory;
  cpu->planner = cpu_planner_new(player->scenario);
  cpu->options = allocate(1, sizeof(Options));
  cpu_choose_purchases(view, cpu->purchases);
}

static void close_cpu(Player *player) {
  Cpu *cpu = player->memory;
  cpu_planner_free(cpu->planner);
  options_release(cpu->options);
  free(cpu->options);
  free(cpu->tasks);
  free(cpu->unsorted);
}

static void add_task(Cpu *cpu, UnitRef ref) {
  cpu->tasks = grow_list(cpu->tasks, &cpu->task_room, cpu->count + 1, sizeof(Task));
  cpu->tasks[cpu->count++] = (Task){ref, false};
}

Player *cpu_fork(const Player *player, View *view) {
  Player *fork = player_copy(player);
  Cpu *cpu = fork->memory;
  const Cpu *from = player->memory;
  *fork = *player;
  fork->memory = cpu;
  *cpu = *from;
  cpu->unsorted = NULL;
  cpu->tasks = grow_list(NULL, &cpu->task_room, from->count, sizeof(Task));
  for (int i = 0; i < from->count; i++) cpu->tasks[i] = from->tasks[i];
  open_cpu(fork, view);
  fork->opened = true;
  return fork;
}

static void put_aside(Cpu *cpu, int index, Task task) {
  cpu->unsorted = grow_list(cpu->unsorted, &cpu->unsorted_room, index + 1, sizeof(Task));
  cpu->unsorted[index] = task;
}

// The task's unit, or NULL if it is done or off the map.
static const Unit *unit_of(const View *view, UnitRef ref) {
  if (ref == NONE) return NULL;
  const Unit *unit = view_friend(view, ref);
  return view_unit_at(view, unit->hex, unit->layer) == ref ? unit : NULL;
}

// Aircraft first.
static void list_reserve(Cpu *cpu, View *view) {
  cpu->count = 0;
  cpu->newest = INT32_MAX;
  for (int layer = LAYER_AIR; layer >= LAYER_GROUND; layer--)
    for (const Unit *unit = view_next_reserve(view, NULL); unit;
         unit = view_next_reserve(view, unit))
      if (unit->layer == layer && unit->due <= view_turn(view)) add_task(cpu, unit->id);
  if (cpu->count == 0) return;
  cpu->newest = NONE;
  for (UnitRef ref; (ref = view_next_own_unit(view, cpu->newest)) != NONE;) cpu->newest = ref;
}

static bool deploy(Player *player, View *view, Task *task, Order *order) {
  Cpu *cpu = player->memory;
  const Unit *unit = view_next_reserve(view, NULL);
  while (unit && unit->id != task->ref) unit = view_next_reserve(view, unit);
  return unit && cpu_deploy(view, unit, cpu->options, order);
}

// Guns first, then the others, then those just deployed.
static void list_units(Cpu *cpu, View *view) {
  int others = 0;
  cpu->count = 0;
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref))
    if (ref <= cpu->newest && cpu_is_gun(unit_profile(view_scenario(view), view_friend(view, ref))))
      add_task(cpu, ref);
    else
      put_aside(cpu, others++, (Task){ref, false});
  for (int i = 0; i < others; i++) add_task(cpu, cpu->unsorted[i].ref);
}

static bool merge(Player *player, View *view, Task *task, Order *order) {
  (void)player;
  const Unit *unit = unit_of(view, task->ref);
  if (!unit || !view_allows(view, ORDER_MERGE) || !cpu_merge(view, unit, order)) return false;
  task->ref = NONE;
  return true;
}

static bool try_supply(const View *view, const Unit *unit, Order *order) {
  *order = unit_order(unit, ORDER_SUPPLY, NONE);
  return view_accepts(view, order);
}

static bool supply(Player *player, View *view, Task *task, Order *order) {
  (void)player;
  const Unit *unit = unit_of(view, task->ref);
  if (!unit || !cpu_is_low(view, unit)) return false;
  if (unit->supply_rate == 0 && !cpu_seek_depot(view, task->ref, order)) return false;
  task->ref = NONE;
  return unit->supply_rate == 0 || try_supply(view, unit, order);
}

static bool is_next_to_gun(const View *view, const Unit *unit) {
  const int *steps = hex_steps(&view_scenario(view)->map, unit->hex);
  for (int d = 0; d < DIRECTIONS; d++) {
    UnitRef ref = view_unit_at(view, unit->hex + steps[d], LAYER_GROUND);
    if (ref == NONE) continue;
    Unit neighbor = view_unit(view, ref);
    if (cpu_is_gun(unit_profile(view_scenario(view), &neighbor))) return true;
  }
  return false;
}

static bool holds(const View *view, const Unit *unit) {
  const Profile *profile = unit_profile(view_scenario(view), unit);
  const Flag *flag = view_flag_at(view, unit->hex);
  if (!profile_is_land(profile)) return false;
  if (flag && flag->objective) return true;
  return cpu_aggression(view) < 0 &&
         (flag || unit->entrenchment >= 6 || cpu_is_gun(profile) || is_next_to_gun(view, unit));
}

enum { BOMBERS, SURFACE, AIRCRAFT, GUNS, GROUPS };

// The tenth and eleventh classes are the bombers in Panzer General's data.
static int group_of(const View *view, const Unit *unit) {
  int unit_class = view_scenario(view)->types[unit->type].unit_class;
  if (cpu_is_gun(&unit->own)) return GUNS;
  if (unit_class == 9 || unit_class == 10) return BOMBERS;
  return unit->own.flags & UNIT_FLYING ? AIRCRAFT : SURFACE;
}

// By group, and all but the guns in reverse.
static void put_in_acting_order(Cpu *cpu, View *view) {
  int sizes[GROUPS] = {0}, places[GROUPS], count = 0;
  for (int i = 0; i < cpu->count; i++) {
    const Unit *unit = unit_of(view, cpu->tasks[i].ref);
    if (!unit) continue;
    put_aside(cpu, count++, (Task){cpu->tasks[i].ref, holds(view, unit)});
    sizes[group_of(view, unit)]++;
  }
  for (int group = 0, start = 0; group < GROUPS; start += sizes[group++])
    places[group] = group == GUNS ? start : start + sizes[group] - 1;
  for (int i = 0; i < count; i++) {
    int group = group_of(view, view_friend(view, cpu->unsorted[i].ref));
    cpu->tasks[places[group]] = cpu->unsorted[i];
    places[group] += group == GUNS ? 1 : -1;
  }
  cpu->count = count;
}

static bool try_attack(const View *view, const Unit *unit, const Target *target, Order *order) {
  if (!unit || !target || view_unit_at(view, target->hex, target->layer) != target->ref)
    return false;
  *order = unit_order(unit, ORDER_ATTACK, target->hex);
  order->to_layer = target->layer;
  return view_can_attack(view, unit, target->ref);
}

static bool bombard(Player *player, View *view, Task *task, Order *order) {
  Cpu *cpu = player->memory;
  const Unit *unit = unit_of(view, task->ref);
  return unit && unit_profile(player->scenario, unit)->flags & UNIT_ATTACK_FIRST &&
         try_attack(view, unit, cpu_plan_bombardment(cpu->planner, view, unit), order);
}

static bool act(Player *player, View *view, Task *task, Order *order) {
  Cpu *cpu = player->memory;
  const Unit *unit = unit_of(view, task->ref);
  if (!unit) return false;
  Plan plan = cpu_plan(cpu->planner, view, task->ref, task->holds);
  if (plan.hex == unit->hex)
    return plan.target ? try_attack(view, unit, plan.target, order) : try_supply(view, unit, order);
  if (plan.target) {
    cpu->mover = task->ref;
    cpu->target = *plan.target;
  }
  *order = unit_order(unit, plan.lands ? ORDER_DEBARK_SEA : ORDER_MOVE, plan.hex);
  return true;
}

// With no unit limit it buys nothing.
static void list_free_places(Cpu *cpu, View *view) {
  int limit = view_scenario(view)->sides[view_side(view)].unit_limit;
  int places = min_int(limit, MAX_SIDE_UNITS) - view_means(view).units;
  cpu->count = view_allows(view, ORDER_PURCHASE) ? max_int(0, places) : 0;
  cpu->tasks = grow_list(cpu->tasks, &cpu->task_room, cpu->count, sizeof(Task));
}

static bool purchase(Player *player, View *view, Task *task, Order *order) {
  (void)task;
  *order = order_of(ORDER_PURCHASE);
  order->type = ((Cpu *)player->memory)->purchases[player_pick(player, 100)];
  return view_accepts(view, order);
}

static const struct {
  void (*prepare)(Cpu *cpu, View *view); // makes the step's list, or is NULL to keep the last
  bool (*decide)(Player *player, View *view, Task *task, Order *order);
} STEPS[] = {
    {list_reserve, deploy},         {list_units, merge}, {NULL, supply},
    {put_in_acting_order, bombard}, {NULL, act},         {list_free_places, purchase},
};

static void begin_step(Cpu *cpu, View *view, int step) {
  cpu->step = step;
  cpu->next = 0;
  if (step < COUNT_OF(STEPS) && STEPS[step].prepare) STEPS[step].prepare(cpu, view);
}

// In the deployment turn it leaves every unit where it is.
static void begin_turn(Player *player, View *view) {
  Cpu *cpu = player->memory;
  cpu->mover = NONE;
  begin_step(cpu, view, view_in_deployment(view) ? COUNT_OF(STEPS) : 0);
}

static Order next(Player *player, View *view) {
  Cpu *cpu = player->memory;
  Order order;
  // The planned attack follows a move if it is still legal from wherever the unit ended up.
  const Unit *mover = unit_of(view, cpu->mover);
  cpu->mover = NONE;
  if (try_attack(view, mover, &cpu->target, &order)) return order;
  for (; cpu->step < COUNT_OF(STEPS); begin_step(cpu, view, cpu->step + 1))
    while (cpu->next < cpu->count)
      if (STEPS[cpu->step].decide(player, view, &cpu->tasks[cpu->next++], &order)) return order;
  return order_of(ORDER_END_TURN);
}

const PlayerKind CPU_PLAYER = {
    .name = "cpu",
    .version = 1,
    .memory_size = sizeof(Cpu),
    .open = open_cpu,
    .close = close_cpu,
    .begin_turn = begin_turn,
    .next = next,
};
