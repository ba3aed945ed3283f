#include "analysis/luck.h"

// The fresh throws of each order. Their own scatter adds 1 / THROWS of the variance that is taken
// out. A large battle gets fewer, which bounds the work and adds no bias.
enum { THROWS = 32, UNITS_AT_ALL_THROWS = 32 };

Appraiser *appraiser_new(const Scenario *scenario, int side, const PointsTable *table) {
  Appraiser *appraiser = allocate(1, sizeof *appraiser);
  appraiser->account.observer.side = side;
  appraiser->table = table;
  appraiser->before = state_new(scenario);
  appraiser->trial = state_new(scenario);
  network_load(&appraiser->network, scenario, side);
  return appraiser;
}

void appraiser_free(Appraiser *appraiser) {
  state_free(appraiser->before);
  state_free(appraiser->trial);
  free(appraiser);
}

void appraiser_start(Appraiser *appraiser, const Game *game) {
  enum { FRESH_DICE = 0x6c75636b };
  appraiser->account = (Account){
      .observer = observer_of(game->state, appraiser->account.observer.side),
      .stream = mix(FRESH_DICE, game->dice.seed),
  };
}

double appraiser_value(const Appraiser *appraiser, const State *state) {
  const Observer *observer = &appraiser->account.observer;
  if (state->outcome)
    return points_of(appraiser->table, state->scenario, state->outcome, observer->side);
  float features[FEATURES];
  observer_describe(observer, state, features);
  return network_run(&appraiser->network, features, &(Activity){0});
}

// The faces vary, as a pinned unit that always threw the same could retreat into ambushes for ever.
static int count_draw(void *draws, int faces) {
  return (int)(mix(0, ++*(int *)draws) % (uint64_t)faces);
}

static const State *play_again(Appraiser *appraiser, const Order *order, Dice dice) {
  state_copy(appraiser->trial, appraiser->before);
  game_play(&(Game){.state = appraiser->trial, .dice = dice}, order);
  return appraiser->trial;
}

// The rules themselves are asked, so that no kind of order can be overlooked.
static bool rolls_dice(Appraiser *appraiser, const Order *order) {
  int draws = 0;
  play_again(appraiser, order, (Dice){.draw = count_draw, .context = &draws});
  return draws > 0;
}

static double mean_value(Appraiser *appraiser, const Order *order) {
  int units = max_int(appraiser->before->unit_count, UNITS_AT_ALL_THROWS);
  int throws = max_int(2, THROWS * UNITS_AT_ALL_THROWS / units);
  uint64_t *stream = &appraiser->account.stream;
  double total = 0;
  for (int i = 0; i < throws; i++) {
    *stream = mix(*stream, 0);
    total += appraiser_value(appraiser, play_again(appraiser, order, (Dice){.seed = *stream}));
  }
  return total / throws;
}

void appraiser_play(Appraiser *appraiser, Game *game, const Order *order) {
  Account *account = &appraiser->account;
  observer_note(&account->observer, game->state, order);
  state_copy(appraiser->before, game->state);
  game_play(game, order);
  if (rolls_dice(appraiser, order))
    account->luck += appraiser_value(appraiser, game->state) - mean_value(appraiser, order);
}

double luck_of_game(const Scenario *scenario, uint64_t seed, const Order *orders, int count,
                    int side, const PointsTable *table) {
  Appraiser *appraiser = appraiser_new(scenario, side, table);
  Game game = {.state = state_new(scenario), .dice = {.seed = seed}};
  game_start(&game);
  appraiser_start(appraiser, &game);
  for (int i = 0; i < count; i++) appraiser_play(appraiser, &game, &orders[i]);
  double luck = appraiser->account.luck;
  state_free(game.state);
  appraiser_free(appraiser);
  return luck;
}
