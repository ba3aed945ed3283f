// Pinned counts and hashes. A change that moves one changes how games go, so it must also raise
// RULES_VERSION or that player's version, and its commit should quote the new values.
#include "test.h"
#include "view/options.h"

// The number of ways to give `depth` orders in a row, as chess programs count moves with "perft".
static long count_orders(const Match *m, const State *state, int depth) {
  if (state->outcome) return 0;
  Options options = {0};
  view_update(m->views[state->side], state);
  view_all_options(m->views[state->side], &options);
  long count = depth == 1 ? options.count : 0;
  Game game = {.state = depth == 1 ? NULL : state_new(m->scenario), .dice = m->game.dice};
  for (int i = 0; i < options.count && depth > 1; i++) {
    state_copy(game.state, state);
    CHECK_INT(game_play(&game, &options.items[i].order), ACCEPTED);
    count += count_orders(m, game.state, depth - 1);
  }
  state_free(game.state);
  options_release(&options);
  return count;
}

static void order_counts_are_pinned(void) {
  json_t *json = fixture_plain(11, 11);
  fixture_add_unit(json, "rifles", "red", 5, 5);
  Match m = match_new(json, "idle", 1);
  // 36 hexes within 3, 6 splits each of 4, 5 and 6, disbanding and the end of the turn.
  CHECK_INT(count_orders(&m, m.state, 1), 36 + 18 + 1 + 1);
  match_free(&m);

  json = fixture_plain(7, 6);
  fixture_set_terrain(json, 'r', 3, 2);
  fixture_set_terrain(json, 'f', 3, 3);
  fixture_set(fixture_add_unit(json, "gun", "red", 1, 2), "transport", "'lorry'");
  fixture_add_unit(json, "rifles", "red", 2, 3);
  fixture_add_unit(json, "tank", "blue", 4, 2);
  m = match_new(json, "idle", 1);
  CHECK_INT(count_orders(&m, m.state, 1), 54);
  CHECK_INT(count_orders(&m, m.state, 2), 1514);
  CHECK_INT(count_orders(&m, m.state, 3), 4574);
  CHECK_INT(count_orders(&m, m.state, 4), 51681);
  match_free(&m);
}

// Of the last positions of 30 games.
static uint32_t signature_of(const char *player) {
  uint64_t signature = 0;
  for (int seed = 1; seed <= 30; seed++) {
    Match m = match_new(fixture_random(seed), player, seed);
    while (!m.state->outcome) match_play(&m, match_next_order(&m));
    signature = mix(signature, state_hash(m.state));
    match_free(&m);
  }
  return (uint32_t)signature;
}

static void games_between_players_are_pinned(void) {
  CHECK_INT(signature_of("cpu"), 3019982805);
  CHECK_INT(signature_of("random"), 3915900269);
  CHECK_INT(signature_of("rush"), 587562245);
  CHECK_INT(signature_of("master"), 2032915135);
}

void signature_tests(void) {
  RUN(order_counts_are_pinned);
  RUN(games_between_players_are_pinned);
}
