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

Player *noisy_hire(const char *name, const Scenario *scenario, int side, uint64_t seed) {
  static const PlayerKind *const KINDS[] = {&GREEDY_PLAYER, &CAMP_PLAYER, &BAIT_PLAYER,
                                            &BLOCK_PLAYER, &CHARGE_PLAYER};
  for (int i = 0; i < COUNT_OF(KINDS); i++)
    if (strcmp(name, KINDS[i]->name) == 0) return player_of_kind(KINDS[i], scenario, side, seed);
  return player_new(name, scenario, side, seed);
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
    noisy->player->in_turn = false;
    return order_of(ORDER_END_TURN);
  }
}

Game noisy_start(const Ground *ground, uint64_t seed) {
  Game game = {.state = state_new(ground->scenario), .dice = {.seed = seed}};
  game_start(&game);
  return game;
}

void noisy_play(const Ground *ground, Game *game, Bout *bout) {
  enum { SLIPS_STREAM = 0x736c6970 };
  Scenario *scenario = ground->scenario;
  uint64_t seed = game->dice.seed;
  Noisy sides[2];
  int as_set[] = {scenario->sides[0].aggression, scenario->sides[1].aggression};
  for (int side = 0; side < 2; side++) {
    const Style *style = &bout->styles[side];
    if (!style->as_set) scenario->sides[side].aggression = style->aggression;
    Player *player = noisy_hire(style->player, scenario, side, seed);
    if (player->kind == &MASTER_PLAYER) master_set_tutor(player, bout->tutors[side]);
    sides[side] = (Noisy){style, player, view_new(scenario, side),
                          .stream = mix(mix(SLIPS_STREAM, seed), side)};
  }
  while (!game->state->outcome) {
    Order order = next_order(&sides[game->state->side], game);
    bout->follow(bout->context, game, &order);
  }
  for (int side = 0; side < 2; side++) {
    scenario->sides[side].aggression = as_set[side];
    player_free(sides[side].player);
    view_free(sides[side].view);
    options_release(&sides[side].options);
  }
}
