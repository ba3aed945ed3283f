// Properties of orders and copies, over seeded games on seeded scenarios.
#include <string.h>

#include "test.h"
#include "view/options.h"

typedef struct {
  Match *match;
  Game copy;
  Options listed;
  int accepted;
  int by_kind[ORDER_KINDS];
} Trial;

static bool is_listed(const Options *options, const Order *order) {
  for (int i = 0; i < options->count; i++)
    if (order_equal(&options->items[i].order, order)) return true;
  return false;
}

static void try_order(void *context, const Order *order) {
  Trial *trial = context;
  if (game_play(&trial->copy, order) != ACCEPTED) return;
  CHECK(is_listed(&trial->listed, order));
  trial->accepted++;
  trial->by_kind[order->kind]++;
  state_copy(trial->copy.state, trial->match->state);
}

static void try_refused(void *context, const Order *order) {
  Trial *trial = context;
  if (game_check(trial->copy.state, order) != ACCEPTED)
    CHECK(game_play(&trial->copy, order) != ACCEPTED);
}

static void fail_on_event(void *context, const Event *event) {
  (void)context;
  CHECK(!event);
}

static void try_every_order(Trial *trial) {
  View *view = match_view(trial->match);
  trial->listed.count = trial->accepted = 0;
  view_all_options(view, &trial->listed);
  state_copy(trial->copy.state, trial->match->state);
  match_each_order(view, try_order, trial);
  CHECK_INT(trial->accepted, trial->listed.count);

  trial->copy.sink = &(EventSink){fail_on_event, NULL};
  match_each_order(view, try_refused, trial);
  trial->copy.sink = NULL;
  CHECK(state_hash(trial->copy.state) == state_hash(trial->match->state));
}

static void an_order_is_accepted_if_and_only_if_listed(void) {
  Trial trial = {0};
  for (test_seed = 1; test_seed <= 24; test_seed++) {
    Match m = match_new(fixture_random(test_seed), "random", test_seed);
    trial.match = &m;
    trial.copy = (Game){.state = state_new(m.scenario)};
    for (int i = 0; !m.state->outcome; i++) {
      Order order = match_next_order(&m);
      if (i % 60 == test_seed || (order.kind == ORDER_END_TURN && m.state->turn == 0))
        try_every_order(&trial);
      match_play(&m, order);
    }
    state_free(trial.copy.state);
    match_free(&m);
  }
  for (int kind = 0; kind < ORDER_KINDS; kind++)
    if (trial.by_kind[kind] == 0) test_fail(__FILE__, __LINE__, ORDER_NAMES[kind]);
  options_release(&trial.listed);
}

static int wild_number(uint64_t *stream) {
  static const int EDGES[] = {INT32_MIN, -2, -1, 0, 1, 2, INT32_MAX};
  return test_pick(stream, 2) ? EDGES[test_pick(stream, COUNT_OF(EDGES))] : test_pick(stream, 300);
}

static void any_values_are_safe_to_submit(void) {
  for (test_seed = 1; test_seed <= 10; test_seed++) {
    uint64_t stream = test_seed;
    Match m = match_new(fixture_random(test_seed), "idle", test_seed);
    for (int i = 0; i < 20000 && !m.state->outcome; i++) {
      Order order =
          unit_order(&m.state->units[test_pick(&stream, m.state->unit_count)], ORDER_MOVE, NONE);
      order.kind = (OrderKind)(test_pick(&stream, 500) ? test_pick(&stream, ORDER_END_TURN)
                                                       : ORDER_END_TURN + test_pick(&stream, 3));
      if (order.kind == ORDER_DISBAND) continue;
      int *numbers[] = {&order.to,   &order.strength,  &order.id,
                        &order.type, &order.transport, &order.unit};
      for (int j = test_pick(&stream, 4) ? 5 : 6; j-- > 0;) *numbers[j] = wild_number(&stream);
      order.to_layer = (Layer)(test_pick(&stream, 4) - 1);
      if (test_pick(&stream, 2)) order.layer = (Layer)(test_pick(&stream, 4) - 1);
      if (view_resolve(match_view(&m), &order) == ACCEPTED) match_play(&m, order);
    }
    match_free(&m);
  }
}

// The counts that the rules keep up step by step, against a count from scratch.
static void check_bookkeeping(const State *state) {
  const Map *map = &state->scenario->map;
  Cell *cells = allocate(map->size, sizeof *cells);
  int living[MAX_SIDES] = {0};
  for (int i = 0; i < state->reserve_count; i++) living[state->reserve[i].side]++;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    Hex around[DIRECTIONS + 1], known[DIRECTIONS + 1];
    hex_around(map, unit->hex, around);
    hex_around(map, unit->known == NONE ? unit->hex : unit->known, known);
    for (int i = 0; i < COUNT_OF(around); i++) {
      cells[around[i]].zone[unit->layer] += unit->strength > 0 && !state_is_friend(state, unit);
      cells[known[i]].known[unit->layer] += unit->known != NONE;
    }
    if (unit->strength == 0) continue;
    living[unit->side]++;
    uint16_t number = (uint16_t)(unit - state->units + 1);
    if (!state->displaced || state->cells[unit->hex].slots[unit->layer] == number)
      cells[unit->hex].slots[unit->layer] = number;
  }
  CHECK(memcmp(cells, state->cells, map->size * sizeof *cells) == 0);
  for (int side = 0; side < MAX_SIDES; side++) CHECK_INT(state->sides[side].units, living[side]);
  free(cells);
}

static const char *player_for(int seed) {
  static const char *const NAMES[] = {"cpu", "random", "cpu", "random", "rush", "master", "master"};
  return seed % 30 == 0 ? "search" : NAMES[seed % COUNT_OF(NAMES)];
}

// `search` takes a hundred times as long as the others, so its games stop after two turns.
static Match match_for(int seed) {
  json_t *scenario = fixture_random(seed);
  if (strcmp(player_for(seed), "search") == 0)
    json_object_set_new(scenario, "turn_limit", json_integer(2));
  return match_new(scenario, player_for(seed), seed);
}

static void players_give_legal_orders_and_counts_stay_true(void) {
  for (test_seed = 1; test_seed <= 150; test_seed++) {
    Match m = match_for(test_seed);
    while (!m.state->outcome) {
      match_play(&m, match_next_order(&m));
      check_bookkeeping(m.state);
    }
    match_free(&m);
  }
}

// Each side turn is played again, by a copy of the player, in a state that held another position.
static void a_copy_goes_on_identically(void) {
  for (test_seed = 1; test_seed <= 60; test_seed++) {
    Match m = match_for(test_seed);
    Game copy = {.state = state_new(m.scenario), .dice = m.game.dice};
    State *start = state_new(m.scenario);
    while (!m.state->outcome) {
      int side = m.state->side;
      Player *player = player_copy(m.players[side]);
      state_copy(copy.state, start);
      state_copy(copy.state, m.state);
      for (bool ended = false; !ended && !m.state->outcome;) {
        match_play(&m, match_next_order(&m));
        view_update(m.views[side], copy.state);
        Order order = player_next(player, m.views[side]);
        CHECK_INT(game_play(&copy, &order), ACCEPTED);
        CHECK(state_hash(copy.state) == state_hash(m.state));
        ended = order.kind == ORDER_END_TURN;
      }
      check_bookkeeping(copy.state);
      player_free(player);
    }
    state_free(start);
    state_free(copy.state);
    match_free(&m);
  }
}

void order_tests(void) {
  RUN(an_order_is_accepted_if_and_only_if_listed);
  RUN(any_values_are_safe_to_submit);
  RUN(players_give_legal_orders_and_counts_stay_true);
  RUN(a_copy_goes_on_identically);
}
