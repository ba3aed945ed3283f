// The `random` player. Each unit in turn picks evenly among the kinds of order open to it and
// stopping, then evenly among the orders of that kind. It never disbands or asks for a refund.
#include "players/kind.h"
#include "view/options.h"

typedef struct {
  Options options;
  UnitRef unit; // the one to decide for, or NONE after the last
  bool deployed;
} Random;

static void close_random(Player *player) {
  options_release(&((Random *)player->memory)->options);
}

static void begin_turn(Player *player, View *view) {
  (void)view;
  ((Random *)player->memory)->deployed = false;
}

// Options come grouped by kind. NULL stands for stopping.
static const Option *pick(Player *player, const Options *options, bool may_stop) {
  int starts[ORDER_KINDS], ends[ORDER_KINDS], kinds = 0;
  for (int i = 0; i < options->count; i++) {
    OrderKind kind = options->items[i].order.kind;
    if (kind == ORDER_DISBAND || kind == ORDER_REFUND) continue;
    if (i == 0 || kind != options->items[i - 1].order.kind) starts[kinds++] = i;
    ends[kinds - 1] = i + 1;
  }
  int kind = kinds == 0 ? 0 : player_pick(player, kinds + may_stop);
  if (kind == kinds) return NULL;
  return &options->items[starts[kind] + player_pick(player, ends[kind] - starts[kind])];
}

static const Option *pick_deployment(Player *player, View *view, Options *options) {
  for (const Unit *unit = view_next_reserve(view, NULL); unit;
       unit = view_next_reserve(view, unit)) {
    options->count = 0;
    view_reserve_options(view, unit, options);
    const Option *option = pick(player, options, false);
    if (option) return option;
  }
  return NULL;
}

static Order next(Player *player, View *view) {
  Random *random = player->memory;
  Options *options = &random->options;
  const Option *option;
  if (!random->deployed) {
    if ((option = pick_deployment(player, view, options))) return option->order;
    random->deployed = true;
    random->unit = view_next_own_unit(view, NONE);
  }
  for (; random->unit != NONE; random->unit = view_next_own_unit(view, random->unit)) {
    options->count = 0;
    view_unit_options(view, random->unit, options);
    if ((option = pick(player, options, true))) return option->order;
  }
  options->count = 0;
  view_purchase_options(view, options);
  option = pick(player, options, true);
  return option ? option->order : order_of(ORDER_END_TURN);
}

const PlayerKind RANDOM_PLAYER = {
    .name = "random",
    .version = 1,
    .memory_size = sizeof(Random),
    .close = close_random,
    .begin_turn = begin_turn,
    .next = next,
};
