// The loop of a simulated game, and its JSON.
#include "match/sim.h"

#include <assert.h>
#include <inttypes.h>
#include <time.h>

#include "players/player.h"
#include "rules/game.h"

typedef struct {
  const State *start;
  State *state;
  View *views[MAX_SIDES];
  Player *players[MAX_SIDES];
} Table;

json_t *sim_result_json(const Scenario *scenario, const Result *result) {
  json_t *sides = json_object();
  for (int i = 0; i < scenario->side_count; i++) {
    const SideFacts *s = &result->sides[i];
    json_object_set_new(sides, scenario->sides[i].id,
                        json_pack("{si si si si si si si si}", "units", s->units, "strength",
                                  s->strength, "objectives", s->objectives, "prestige", s->prestige,
                                  "units_lost", s->units_lost, "strength_lost", s->strength_lost,
                                  "units_destroyed", s->units_destroyed, "strength_destroyed",
                                  s->strength_destroyed));
  }
  const Outcome *outcome = result->outcome;
  return json_pack("{ss ss ss? si so}", "label", outcome->label, "message", outcome->message,
                   "winner", outcome->winner == NONE ? NULL : scenario->sides[outcome->winner].id,
                   "turn", result->turns_played, "sides", sides);
}

// Returns the number of orders. It is never inlined, so that callgrind can count the play alone.
__attribute__((noinline)) static int sim_play(Table *table, uint64_t seed) {
  State *state = table->state;
  state_copy(state, table->start);
  for (int side = 0; side < state->scenario->side_count; side++)
    player_reset(table->players[side], seed);
  Game game = {.state = state, .dice = {.seed = seed}};
  game_start(&game);
  int orders = 0;
  for (; !state->outcome; orders++) {
    View *view = table->views[state->side];
    view_update(view, state);
    Order order = player_next(table->players[state->side], view);
    Refusal refusal = game_play(&game, &order);
    assert(refusal == ACCEPTED);
    (void)refusal;
  }
  return orders;
}

static void write_game(const State *state, uint64_t seed, int orders, FILE *out) {
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, state_hash(state));
  Result result = result_of(state);
  json_t *json = json_pack("{sI si ss}", "seed", (json_int_t)seed, "orders", orders, "hash", hash);
  json_object_update_new(json, sim_result_json(state->scenario, &result));
  json_dumpf(json, out, JSON_COMPACT);
  json_decref(json);
}

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void play_all(Table *table, uint64_t seed, int games, FILE *out) {
  double seconds = 0;
  fputs("{\"results\":[", out);
  for (int i = 0; i < games; i++) {
    double start = cpu_seconds();
    int orders = sim_play(table, seed + i);
    seconds += cpu_seconds() - start;
    if (i > 0) fputc(',', out);
    write_game(table->state, seed + i, orders, out);
  }
  fprintf(out, "],\"games\":%d,\"cpu_seconds\":%.6f}\n", games, seconds);
}

bool sim_run(const Scenario *scenario, const char *const *players, uint64_t seed, int games,
             FILE *out) {
  State *start = state_new(scenario);
  Table table = {.start = start, .state = state_new(scenario)};
  bool known = true;
  for (int side = 0; side < scenario->side_count; side++) {
    table.views[side] = view_new(scenario, side);
    table.players[side] = player_new(players[side], scenario, side, seed);
    known = known && table.players[side];
  }
  if (known) play_all(&table, seed, games, out);
  for (int side = 0; side < scenario->side_count; side++) {
    view_free(table.views[side]);
    player_free(table.players[side]);
  }
  state_free(table.state);
  state_free(start);
  return known;
}
