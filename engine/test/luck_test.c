// Luck has a mean of 0, whatever is ordered and wherever a game stops, and misses no die.
#include <math.h>

#include "analysis/luck.h"
#include "test.h"

static const PointsTable NO_TABLE = {0};
static const char *const REMOTES[MAX_SIDES] = {0}, *const CPUS[MAX_SIDES] = {"cpu", "cpu"};

static void count_dice_event(void *count, const Event *event) {
  EventKind kind = event->kind;
  *(int *)count += kind == EVENT_FIGHT || kind == EVENT_BOMB || kind == EVENT_DROP;
}

// Fresh dice are drawn for an order if, and only if, it fights, bombs or jumps.
static void every_order_with_dice_counts(void) {
  int counted[ORDER_KINDS] = {0};
  for (test_seed = 1; test_seed <= 40; test_seed++) {
    Match match = match_new(fixture_random(test_seed), "random", test_seed);
    Appraiser *appraiser = appraiser_new(match.scenario, REMOTES, 0, &NO_TABLE, LUCK_VERSION);
    appraiser_start(appraiser, &match.game);
    while (!match.state->outcome) {
      int events = 0;
      match.game.sink = &(EventSink){count_dice_event, &events};
      Order order = match_next_order(&match);
      Account before = appraiser->account;
      appraiser_play(appraiser, &match.game, &order);
      CHECK_INT(appraiser->account.stream != before.stream, events > 0);
      CHECK(isfinite(appraiser->account.luck));
      counted[order.kind] += events > 0;
    }
    appraiser_free(appraiser);
    match_free(&match);
  }
  CHECK(counted[ORDER_ATTACK] && counted[ORDER_MOVE] && counted[ORDER_BOMB] && counted[ORDER_DROP]);
}

static json_t *skirmish(void) {
  json_t *scenario = fixture_plain(9, 7);
  fixture_set(scenario, "end_when_no_units", "true");
  for (int y = 2; y <= 3; y++) {
    fixture_add_unit(scenario, "rifles", "red", 3, y);
    fixture_add_unit(scenario, "rifles", "blue", 4, y);
  }
  return scenario;
}

// The side gives up once its luck is bad: the stop that would bias a careless method most.
static double luck_until_giving_up(Match *match, Appraiser *appraiser) {
  appraiser_start(appraiser, &match->game);
  while (!match->state->outcome && appraiser->account.luck > -0.02) {
    Order order = match_next_order(match);
    appraiser_play(appraiser, &match->game, &order);
  }
  return appraiser->account.luck;
}

static void check_no_bias(const char *const *players) {
  enum { GAMES = 600 };
  double sum = 0, squares = 0;
  for (test_seed = 1; test_seed <= GAMES; test_seed++) {
    Match match = match_new(skirmish(), "cpu", test_seed);
    Appraiser *appraiser = appraiser_new(match.scenario, players, 0, &NO_TABLE, LUCK_VERSION);
    double luck = luck_until_giving_up(&match, appraiser);
    sum += luck;
    squares += luck * luck;
    appraiser_free(appraiser);
    match_free(&match);
  }
  CHECK(sqrt(squares / GAMES) > 0.02);
  CHECK(fabs(sum) < 3 * sqrt(squares));
}

static void luck_has_no_bias(void) {
  check_no_bias(REMOTES);
  check_no_bias(CPUS);
}

void luck_tests(void) {
  RUN(every_order_with_dice_counts);
  RUN(luck_has_no_bias);
}
