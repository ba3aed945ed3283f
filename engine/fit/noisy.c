// Built-in players that slip now and then, as models do.
#include <string.h>

#include "fit.h"
#include "view/options.h"

typedef struct {
  const Style *style;
  Player *player;
  View *view;
  Options options;
  uint64_t stream;
} Noisy;

static Player *hire(const char *name, const Scenario *scenario, int side, uint64_t seed) {
  if (strcmp(name, GREEDY_PLAYER.name) != 0) return player_new(name, scenario, side, seed);
  Player *player = allocate(1, sizeof *player);
  *player = (Player){&GREEDY_PLAYER, scenario, side, allocate(1, GREEDY_PLAYER.memory_size),
                     .seed = seed};
  return player;
}

// A random order for the same unit, short of disbanding it; else the order itself.
static Order wander(Noisy *noisy, Order order) {
  Options *options = &noisy->options;
  options->count = 0;
  view_unit_options(noisy->view, view_unit_at(noisy->view, order.unit, order.layer), options);
  Order other = options->items[(int)(uniform(&noisy->stream) * options->count)].order;
  return other.kind == ORDER_MOVE || other.kind == ORDER_ATTACK || other.kind == ORDER_SUPPLY
             ? other
             : order;
}

// A player takes its orders to have been played, so after a slip it may give one that is refused.
static Order next_order(Noisy *noisy, const Game *game) {
  view_update(noisy->view, game->state);
  for (;;) {
    Order order = player_next(noisy->player, noisy->view);
    if (game_check(game->state, &order) != ACCEPTED) continue;
    if (!order_has_unit(order.kind) || uniform(&noisy->stream) >= noisy->style->share) return order;
    if (noisy->style->slip == SLIP_WANDER) return wander(noisy, order);
    if (noisy->style->slip == SLIP_FORGET) continue;
    player_reset(noisy->player, game->dice.seed);
    return order_of(ORDER_END_TURN);
  }
}

Game noisy_start(Ground *ground, uint64_t seed) {
  state_copy(ground->state, ground->start);
  Game game = {.state = ground->state, .dice = {.seed = seed}};
  game_start(&game);
  return game;
}

double noisy_play(Ground *ground, Game *game, const Style styles[CAMPS], Follow *follow,
                  void *context) {
  enum { SLIPS_STREAM = 0x736c6970 };
  Scenario *scenario = ground->scenario;
  uint64_t seed = game->dice.seed;
  Noisy sides[CAMPS];
  for (int side = 0; side < CAMPS; side++) {
    const Style *style = &styles[side == ground->side ? OURS : THEIRS];
    scenario->sides[side].aggression = style->aggression;
    sides[side] = (Noisy){style, hire(style->player, scenario, side, seed), ground->views[side],
                          .stream = mix(mix(SLIPS_STREAM, seed), side)};
  }
  while (!game->state->outcome) {
    Order order = next_order(&sides[game->state->side], game);
    follow(context, game, &order);
  }
  for (int side = 0; side < CAMPS; side++) {
    player_free(sides[side].player);
    options_release(&sides[side].options);
  }
  return points_of(&ground->table, scenario, game->state->outcome, ground->side);
}
