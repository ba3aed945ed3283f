// The loop of a simulated game, and its JSON.
#include "match/sim.h"

#include <assert.h>
#include <time.h>

#include "match/result_json.h"

enum { MAX_ROLLOUTS = 10000 };

typedef struct {
  const State *start;
  bool begun;                          // its first side turn
  const Player *remembered[MAX_SIDES]; // whose memory each player starts with, or NULL
  const atomic_bool *stop;             // or NULL
  State *state;
  View *views[MAX_SIDES];
  Player *players[MAX_SIDES];
} Sim;

static Sim sim_open(const Setup *setup, const State *start) {
  Sim sim = {.start = start, .state = state_new_empty(setup->scenario)};
  for (int side = 0; side < setup->scenario->side_count; side++) {
    sim.views[side] = view_new(setup->scenario, side);
    sim.players[side] = player_new(setup->players[side], setup->scenario, side, setup->seed);
  }
  return sim;
}

static void sim_close(Sim *sim) {
  for (int side = 0; side < MAX_SIDES; side++) {
    view_free(sim->views[side]);
    player_free(sim->players[side]);
  }
  state_free(sim->state);
}

// Returns the number of orders. It is never inlined, so that callgrind can count the play alone.
__attribute__((noinline)) static int sim_play(Sim *sim, uint64_t seed) {
  State *state = sim->state;
  state_copy(state, sim->start);
  for (int side = 0; side < state->scenario->side_count; side++) {
    player_reset(sim->players[side], seed);
    if (sim->remembered[side]) player_copy_memory(sim->players[side], sim->remembered[side]);
  }
  Game game = {.state = state, .dice = {.seed = seed}};
  if (!sim->begun) game_start(&game);
  int orders = 0;
  for (; !state->outcome && !(sim->stop && *sim->stop); orders++) {
    View *view = sim->views[state->side];
    view_update(view, state);
    Order order = player_next(sim->players[state->side], view);
    Refusal refusal = game_play(&game, &order);
    assert(refusal == ACCEPTED);
    (void)refusal;
  }
  return orders;
}

static void print_game(const State *state, uint64_t seed, int orders, FILE *file) {
  Text out = {0};
  Nest game = put_object(&out, NULL);
  put_int(&out, "seed", (int64_t)seed);
  put_int(&out, "orders", orders);
  hash_write(&out, state);
  result_write(&out, state);
  put_end(&out, game);
  fputs(text_string(&out), file);
  text_release(&out);
}

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sim_run(const Setup *setup, int games, FILE *out) {
  State *start = state_new(setup->scenario);
  Sim sim = sim_open(setup, start);
  double seconds = 0;
  fputs("{\"results\":[", out);
  for (int i = 0; i < games; i++) {
    double before = cpu_seconds();
    int orders = sim_play(&sim, setup->seed + i);
    seconds += cpu_seconds() - before;
    if (i > 0) fputc(',', out);
    print_game(sim.state, setup->seed + i, orders, out);
  }
  fprintf(out, "],\"games\":%d,\"cpu_seconds\":%.6f}\n", games, seconds);
  sim_close(&sim);
  state_free(start);
}

static bool read_rollout(Setup *setup, int64_t *games, const json_t *request, Fault *fault) {
  static const char *const KEYS[] = {"games", "players", "seed", NULL};
  setup->seed = 1;
  for (int side = 0; side < setup->scenario->side_count; side++)
    if (!setup->players[side]) setup->players[side] = STAND_IN;
  if (!input_check_keys(request, "A rollout", KEYS, fault) ||
      !setup_amend(setup, input_member(request, "seed"), input_member(request, "players"), fault) ||
      !setup_check_built_in(setup, fault))
    return false;
  return whole_number_from_json(json_object_get(request, "games"), 1, MAX_ROLLOUTS, games) ||
         fail(fault, "bad_request", "\"games\" must be a whole number from 1 to %d.", MAX_ROLLOUTS);
}

bool sim_rollout(Text *out, const Match *match, const json_t *request, const atomic_bool *stop,
                 Fault *fault) {
  Setup setup = *match->setup;
  int64_t games = 0;
  if (!read_rollout(&setup, &games, request, fault)) return false;
  Sim sim = sim_open(&setup, match->game.state);
  sim.begun = true;
  sim.stop = stop;
  for (int side = 0; side < setup.scenario->side_count; side++)
    if (setup_same_player(&setup, match->setup, side)) sim.remembered[side] = match->players[side];
  Nest reply = put_object(out, NULL), results = put_array(out, "results");
  for (int i = 0; i < games; i++) {
    sim_play(&sim, setup.seed + i);
    if (!sim.state->outcome) break;
    Nest result = put_object(out, NULL);
    result_write(out, sim.state);
    put_end(out, result);
  }
  put_end(out, results);
  put_end(out, reply);
  sim_close(&sim);
  return true;
}
