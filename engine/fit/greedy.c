#include "fit.h"
#include "players/search.h"
#include "view/tactics.h"

typedef struct {
  Judge judge;
  Sandbox *sandbox;
  int pass;
  UnitRef unit;
} Greedy;

// Guns and aircraft act first, then the others, and last any that has a shot left.
enum { SUPPORT, LINE, LEFTOVERS, PASSES };

static void open_greedy(Player *player, View *view) {
  (void)view;
  Greedy *greedy = player->memory;
  judge_init(&greedy->judge, player->scenario, player->side);
  greedy->sandbox = sandbox_new(player->scenario, player->side);
}

static void close_greedy(Player *player) {
  Greedy *greedy = player->memory;
  judge_release(&greedy->judge);
  sandbox_free(greedy->sandbox);
}

static void begin_turn(Player *player, View *view) {
  Greedy *greedy = player->memory;
  judge_set_goals(&greedy->judge, sandbox_imagine(greedy->sandbox, view));
  greedy->pass = SUPPORT;
  greedy->unit = view_next_own_unit(view, NONE);
}

static bool choose(Greedy *greedy, View *view, Order *order) {
  const Unit *unit = view_friend(view, greedy->unit);
  bool supports = unit->own.range > 0 || unit->own.flags & UNIT_FLYING;
  if (unit->strength == 0 || (unit->movement == 0 && unit->attacks == 0) ||
      (greedy->pass != LEFTOVERS && supports != (greedy->pass == SUPPORT)))
    return false;
  const State *known = sandbox_imagine(greedy->sandbox, view);
  Intent intents[MAX_INTENTS];
  intent_list(&greedy->judge, known, search_find_unit(known, unit->id), intents);
  *order = intent_first_order(&intents[0], unit);
  return order->kind != ORDER_END_TURN && view_accepts(view, order);
}

static Order next(Player *player, View *view) {
  Greedy *greedy = player->memory;
  Order order;
  if (greedy->pass == SUPPORT && search_deploy(&greedy->judge, view, &order)) return order;
  for (; greedy->pass < PASSES; greedy->pass++, greedy->unit = view_next_own_unit(view, NONE))
    for (; greedy->unit != NONE; greedy->unit = view_next_own_unit(view, greedy->unit))
      if (choose(greedy, view, &order)) return order;
  return search_purchase(&greedy->judge, view, &order) ? order : order_of(ORDER_END_TURN);
}

const PlayerKind GREEDY_PLAYER = {
    .name = "greedy",
    .version = 1,
    .memory_size = sizeof(Greedy),
    .open = open_greedy,
    .close = close_greedy,
    .begin_turn = begin_turn,
    .next = next,
};
