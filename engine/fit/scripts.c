// Four scripts. All of them take any attack whose odds are good, guns first, and resupply at rest.
//
//   camp    stays where it is, and buys the dearest unit that it can
//   block   the same, but buys the cheapest, and rings its objectives with its units
//   bait    camps, but walks its weakest unit at the enemy; in the last third, the rest charge
//   charge  sends all but its garrisons at the nearest hostile objective
#include "fit.h"
#include "view/options.h"
#include "view/tactics.h"

typedef struct {
  Options options;
  UnitRef bait;
} Script;

static void close_script(Player *player) {
  options_release(&((Script *)player->memory)->options);
}

static bool is_garrison(const View *view, const Unit *unit) {
  const Flag *flag = view_flag_at(view, unit->hex);
  return flag && flag->objective;
}

static void begin_turn(Player *player, View *view) {
  Script *script = player->memory;
  script->bait = NONE;
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref)) {
    const Unit *unit = view_friend(view, ref);
    if (stands_in_line(unit) && !is_garrison(view, unit) &&
        (script->bait == NONE || odds_force(unit) < odds_force(view_friend(view, script->bait))))
      script->bait = ref;
  }
}

static int distance_to_objective(const View *view, Hex hex, bool own) {
  const Scenario *scenario = view_scenario(view);
  int least = 2 * MAX_MAP_SIDE;
  for (const Flag *flag = view_flags(view); flag < view_flags(view) + scenario->flag_count; flag++)
    if (flag->objective && flag->side != NONE &&
        flag_is_friendly(scenario, flag, view_side(view)) == own)
      least = min_int(least, hex_distance(&scenario->map, hex, flag->hex));
  return least;
}

// How much better the unit would stand on a hex.
static int gain_of_move(const Player *player, const View *view, const Option *option) {
  const Order *order = &option->order;
  UnitRef ref = view_unit_at(view, order->unit, order->layer);
  const Unit *unit = view_friend(view, ref);
  if (unit->layer == LAYER_AIR || is_garrison(view, unit) || option->mounts) return 0;
  int forward = distance_to_objective(view, order->unit, false) -
                distance_to_objective(view, order->to, false);
  if (player->kind == &BLOCK_PLAYER)
    return distance_to_objective(view, order->unit, true) -
           distance_to_objective(view, order->to, true);
  bool late = 3 * view_turn(view) >= 2 * player->scenario->turns;
  bool lures = player->kind == &BAIT_PLAYER && (late || ref == ((Script *)player->memory)->bait);
  return lures || player->kind == &CHARGE_PLAYER ? forward : 0;
}

// The order with the highest score above 0 is given.
static int score_of(const Player *player, const View *view, const Option *option) {
  enum { SUPPLY = 1, PURCHASE = 2000, MOVE = 4000, ATTACK = 6000, SHELL = 8000, DEPLOY = 20000 };
  const Order *order = &option->order;
  switch (order->kind) {
  case ORDER_DEPLOY:
    return DEPLOY - 8 * distance_to_objective(view, order->to, true) -
           distance_to_objective(view, order->to, false);
  case ORDER_ATTACK: {
    int gain = option->estimate.kills - option->estimate.loss;
    if (view_friend(view, view_unit_at(view, order->unit, order->layer))->own.range > 0)
      return SHELL + gain;
    return gain > 0 ? ATTACK + gain : 0;
  }
  case ORDER_MOVE: {
    int gain = gain_of_move(player, view, option);
    return gain > 0 ? MOVE + gain : 0;
  }
  case ORDER_PURCHASE: return PURCHASE + (player->kind == &BLOCK_PLAYER ? -1 : 1) * option->price;
  case ORDER_SUPPLY: return SUPPLY;
  default: return 0;
  }
}

static Order next(Player *player, View *view) {
  Options *options = &((Script *)player->memory)->options;
  options->count = 0;
  view_all_options(view, options);
  Order best = order_of(ORDER_END_TURN);
  int highest = 0;
  for (const Option *option = options->items; option < options->items + options->count; option++) {
    int score = score_of(player, view, option);
    if (score > highest) best = option->order, highest = score;
  }
  return best;
}

#define SCRIPT(called)                                                                             \
  {                                                                                                \
    .name = called, .memory_size = sizeof(Script), .close = close_script,                          \
    .begin_turn = begin_turn, .next = next                                                         \
  }

const PlayerKind CAMP_PLAYER = SCRIPT("camp"), BLOCK_PLAYER = SCRIPT("block"),
                 BAIT_PLAYER = SCRIPT("bait"), CHARGE_PLAYER = SCRIPT("charge");
