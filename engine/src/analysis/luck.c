#include "analysis/luck.h"

#include <string.h>

// The fresh throws of each order. Their own scatter adds 1 / THROWS of the variance that is taken
// out. A large battle gets fewer, which bounds the work and adds no bias.
enum { THROWS = 32, UNITS_AT_ALL_THROWS = 32 };

Appraiser *appraiser_new(const Scenario *scenario, const char *const *players, int side,
                         const PointsTable *table, int version) {
  Appraiser *appraiser = allocate(1, sizeof *appraiser);
  appraiser->side = side;
  appraiser->version = version;
  appraiser->table = table;
  appraiser->before = state_new(scenario);
  appraiser->trial = state_new(scenario);
  appraiser->blends = version > 1 && strcmp(scenario->name, "battle") != 0;
  network_load(&appraiser->network.first, scenario, side);
  value_load(&appraiser->network.second);
  for (int other = 0; other < scenario->side_count; other++) {
    if (other == side || !players[other] || strcmp(players[other], "cpu") != 0) continue;
    appraiser->cpus[other] = player_new("cpu", scenario, other, 0);
    appraiser->views[other] = view_new(scenario, other);
  }
  return appraiser;
}

void appraiser_free(Appraiser *appraiser) {
  for (int side = 0; side < MAX_SIDES; side++) {
    player_free(appraiser->cpus[side]);
    view_free(appraiser->views[side]);
  }
  state_free(appraiser->before);
  state_free(appraiser->trial);
  free(appraiser);
}

void appraiser_start(Appraiser *appraiser, const Game *game) {
  enum { FRESH_DICE = 0x6c75636b };
  appraiser->account = (Account){
      .notes.observer = observer_of(game->state, appraiser->side),
      .stream = mix(FRESH_DICE, game->dice.seed),
  };
}

// The version whose network judges the throw of this number. Where two blend they take turns, which
// costs no more than one.
static int judge_of(const Appraiser *appraiser, int number) {
  return appraiser->blends && !appraiser->of_masters && number % 2 ? 1 : appraiser->version;
}

static double value_by(const Appraiser *appraiser, int judge, const State *state) {
  const Notes *notes = &appraiser->account.notes;
  if (judge == 1 && !state->outcome) {
    float features[FEATURES];
    observer_describe(&notes->observer, state, features);
    return network_run(&appraiser->network.first, features);
  }
  const Manner *manners = appraiser->of_masters ? NULL : notes->manners;
  return worth_of_position(&appraiser->network.second, state, manners, appraiser->table,
                           appraiser->side)
      .points;
}

double appraiser_value(const Appraiser *appraiser, const State *state) {
  int judge = judge_of(appraiser, 0), other = judge_of(appraiser, 1);
  double value = value_by(appraiser, judge, state);
  return other == judge ? value : (value + value_by(appraiser, other, state)) / 2;
}

static void take_note(Appraiser *appraiser, const State *state, const Order *order) {
  Notes *notes = &appraiser->account.notes;
  if (judge_of(appraiser, 1) == 1) observer_note(&notes->observer, state, order);
  if (appraiser->version > 1) manner_note(notes->manners, state, order);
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

static double value_after_order(Appraiser *appraiser, int judge, const Order *order,
                                uint64_t seed) {
  return value_by(appraiser, judge, play_again(appraiser, order, (Dice){.seed = seed}));
}

static double value_after_cpu_turn(Appraiser *appraiser, int judge, uint64_t seed) {
  Notes kept = appraiser->account.notes;
  State *state = appraiser->trial;
  state_copy(state, appraiser->before);
  Player *cpu = appraiser->cpus[state->side];
  View *view = appraiser->views[state->side];
  player_reset(cpu, seed);
  Order order;
  do {
    view_update(view, state);
    order = player_next(cpu, view);
    take_note(appraiser, state, &order);
    game_play(&(Game){.state = state, .dice = {.seed = seed}}, &order);
  } while (order.kind != ORDER_END_TURN && !state->outcome);
  double value = value_by(appraiser, judge, state);
  appraiser->account.notes = kept;
  return value;
}

// With fresh dice, from `before`: after an order, or with none, after the turn of `cpu`.
static double mean_value(Appraiser *appraiser, const Order *order) {
  int units = max_int(appraiser->before->unit_count, UNITS_AT_ALL_THROWS);
  int throws = max_int(2, THROWS * UNITS_AT_ALL_THROWS / units);
  if (appraiser->blends) throws += throws % 2;
  uint64_t *stream = &appraiser->account.stream;
  double total = 0;
  for (int i = 0; i < throws; i++) {
    *stream = mix(*stream, 0);
    int judge = judge_of(appraiser, i);
    total += order ? value_after_order(appraiser, judge, order, *stream)
                   : value_after_cpu_turn(appraiser, judge, *stream);
  }
  return total / throws;
}

static void play_cpu_order(Appraiser *appraiser, Game *game, const Order *order) {
  Account *account = &appraiser->account;
  if (!account->in_cpu_turn) {
    state_copy(appraiser->before, game->state);
    account->cpu_turn_mean = mean_value(appraiser, NULL);
  }
  take_note(appraiser, game->state, order);
  game_play(game, order);
  account->in_cpu_turn = order->kind != ORDER_END_TURN && !game->state->outcome;
  if (!account->in_cpu_turn)
    account->luck += appraiser_value(appraiser, game->state) - account->cpu_turn_mean;
}

static void play_order(Appraiser *appraiser, Game *game, const Order *order) {
  Account *account = &appraiser->account;
  take_note(appraiser, game->state, order);
  state_copy(appraiser->before, game->state);
  game_play(game, order);
  if (rolls_dice(appraiser, order))
    account->luck += appraiser_value(appraiser, game->state) - mean_value(appraiser, order);
}

void appraiser_play(Appraiser *appraiser, Game *game, const Order *order) {
  (appraiser->cpus[game->state->side] ? play_cpu_order : play_order)(appraiser, game, order);
}

double luck_of_game(const PlayedGame *played, int side, const PointsTable *table, int version) {
  if (played->scenario->operation) return 0; // no die matters in one
  Appraiser *appraiser = appraiser_new(played->scenario, played->players, side, table, version);
  Game game = {.state = state_new(played->scenario), .dice = {.seed = played->seed}};
  game_start(&game);
  appraiser_start(appraiser, &game);
  for (int i = 0; i < played->count; i++) appraiser_play(appraiser, &game, &played->orders[i]);
  double luck = appraiser->account.luck;
  state_free(game.state);
  appraiser_free(appraiser);
  return luck;
}
