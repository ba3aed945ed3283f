// The turn of the `search` player: deploy, draft a plan, then improve and play it one order at a
// time, so that each order knows what the last one's dice and scouting showed. Last, purchase.
#include "players/search.h"

#include "players/kind.h"
#include "view/tactics.h"

// The trials that each intent gets in the first round, when drafting and before an order.
enum { DRAFT_SAMPLES = 2, ORDER_SAMPLES = 4 };

typedef struct {
  Judge judge;
  Sandbox *sandbox;
  TurnPlan plan;
  bool drafted, looked_again;
  Task *tasks;
  int task_room;
} Search;

static void open_search(Player *player, View *view) {
  (void)view;
  Search *search = player->memory;
  judge_init(&search->judge, player->scenario, player->side);
  search->sandbox = sandbox_new(player->scenario, player->side);
}

static void close_search(Player *player) {
  Search *search = player->memory;
  judge_release(&search->judge);
  sandbox_free(search->sandbox);
  free(search->tasks);
}

static void begin_turn(Player *player, View *view) {
  Search *search = player->memory;
  search->drafted = search->looked_again = false;
  judge_set_goals(&search->judge, sandbox_imagine(search->sandbox, view));
}

// Lower goes first. Guns and aircraft soften a target before the others close in, and a gun with
// nothing to fire at waits until the others have looked.
static int urgency(Search *search, const State *known, const Unit *unit) {
  enum { FIRING_GUN, AIRCRAFT, ARRIVED, LINE, MOVING_GUN, RANK = 1 << 16 };
  int rank = unit->movement > 0 ? LINE : ARRIVED;
  if (unit->own.flags & UNIT_FLYING)
    rank = AIRCRAFT;
  else if (unit->own.range > 0)
    rank = intent_has_target(known, unit) ? FIRING_GUN : MOVING_GUN;
  return rank * RANK + judge_goal_distance(&search->judge, unit, unit->hex) - unit->own.spotting;
}

// Puts the tasks in the order of play. Those of lost units are done.
static void order_tasks(Search *search, const State *known) {
  Task *tasks = search->plan.tasks;
  for (int i = 0; i < search->plan.count; i++) {
    Task task = tasks[i];
    const Unit *unit = task.done ? NULL : search_find_unit(known, task.id);
    task.done = !unit;
    task.urgency = unit ? urgency(search, known, unit) : INT32_MAX;
    int place = i;
    for (; place > 0 && tasks[place - 1].urgency > task.urgency; place--)
      tasks[place] = tasks[place - 1];
    tasks[place] = task;
  }
}

static void improve(Search *search, const State *known, Task *task, int samples) {
  Intent intents[MAX_INTENTS];
  int count = intent_list(&search->judge, known, search_find_unit(known, task->id), intents);
  sandbox_choose(search->sandbox, &search->judge, &search->plan, task, intents, count, samples);
}

// Every unit starts with the intent that looks best, and then, last first, answers the others'.
static void draft(Search *search, const State *known) {
  search->tasks = grow_list(search->tasks, &search->task_room, known->unit_count, sizeof(Task));
  search->plan = (TurnPlan){search->tasks, 0};
  for (const Unit *unit = known->units; unit < known->units + known->unit_count; unit++) {
    if (unit->side != known->side) continue;
    Intent intents[MAX_INTENTS];
    intent_list(&search->judge, known, unit, intents);
    search->tasks[search->plan.count++] = (Task){.id = unit->id, .intent = intents[0]};
  }
  order_tasks(search, known);
  for (int i = search->plan.count; i-- > 1;)
    improve(search, known, &search->tasks[i], DRAFT_SAMPLES);
  search->drafted = true;
}

static bool play_plan(Search *search, const State *known, View *view, Order *order) {
  order_tasks(search, known);
  for (Task *task = search->tasks; task < search->tasks + search->plan.count; task++) {
    if (task->done) continue;
    improve(search, known, task, ORDER_SAMPLES);
    *order = intent_first_order(&task->intent, search_find_unit(known, task->id));
    task->done = order->kind == ORDER_END_TURN || !view_accepts(view, order);
    if (task->done) continue;
    // What is left of the intent: the attack after a move, or nothing.
    if (order->kind == ORDER_ATTACK) task->intent.target = NONE;
    task->intent.first = ORDER_END_TURN;
    return true;
  }
  return false;
}

// A unit that chose to rest may have a better shot now that the others have acted.
static void look_again(Search *search, const State *known) {
  for (Task *task = search->tasks; task < search->tasks + search->plan.count; task++) {
    const Unit *unit = search_find_unit(known, task->id);
    task->done = !unit || !intent_has_target(known, unit);
  }
  search->looked_again = true;
}

// In the deployment turn it leaves every unit where it is.
static Order next(Player *player, View *view) {
  Search *search = player->memory;
  Order order;
  if (view_in_deployment(view)) return order_of(ORDER_END_TURN);
  if (!search->drafted && search_deploy(&search->judge, view, &order)) return order;
  const State *known = sandbox_imagine(search->sandbox, view);
  judge_set_goals(&search->judge, known);
  if (!search->drafted) draft(search, known);
  if (play_plan(search, known, view, &order)) return order;
  if (!search->looked_again) {
    look_again(search, known);
    if (play_plan(search, known, view, &order)) return order;
  }
  return search_purchase(&search->judge, view, &order) ? order : order_of(ORDER_END_TURN);
}

const PlayerKind SEARCH_PLAYER = {
    .name = "search",
    .version = 1,
    .memory_size = sizeof(Search),
    .open = open_search,
    .close = close_search,
    .begin_turn = begin_turn,
    .next = next,
};
