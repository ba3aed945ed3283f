// Fits a network to games as they are played: TD(λ) targets (Sutton, 1988), cross-entropy, and
// Adam (Kingma and Ba, 2015) on batches drawn from the latest positions.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fit.h"

enum { POOL = 1 << 17, BATCH = 128, LESSONS_PER_POSITION = 2 };
static const float LAMBDA = 0.93f, FIRST_RATE = 0.002f, DECAY = 0.05f;

typedef struct {
  float features[FEATURES], target;
} Example;

typedef struct {
  Network *network, gradient, mean, square;
  Example *pool; // a ring
  int64_t examples, batches;
  Observer observer;
  uint64_t stream;
} Trainer;

// Keeps the positions that are valued: after dice, and between turns.
static void follow(void *context, Game *game, const Order *order) {
  Trainer *trainer = context;
  observer_note(&trainer->observer, game->state, order);
  game_play(game, order);
  if (game->state->outcome || (order->kind != ORDER_ATTACK && order->kind != ORDER_END_TURN))
    return;
  Example *example = &trainer->pool[trainer->examples++ % POOL];
  observer_describe(&trainer->observer, game->state, example->features);
}

static void play_game(Trainer *trainer, const Lessons *lessons) {
  Ground *ground = &lessons->grounds[(int)(uniform(&trainer->stream) * lessons->ground_count)];
  const Style *styles =
      lessons->pairings[(int)(uniform(&trainer->stream) * lessons->pairing_count)];
  Game game = noisy_start(ground, trainer->stream);
  trainer->observer = observer_of(game.state, ground->side);
  int64_t first = trainer->examples;
  float target = (float)noisy_play(ground, &game, styles, follow, trainer);
  for (int64_t i = trainer->examples; i-- > first;) {
    Example *example = &trainer->pool[i % POOL];
    example->target = target;
    float value = network_run(trainer->network, example->features, &(Activity){0});
    target = LAMBDA * target + (1 - LAMBDA) * value;
  }
}

HOT_INLINE void add_scaled(float *restrict to, const float *restrict from, float scale, int count) {
  for (int i = 0; i < count; i++) to[i] += scale * from[i];
}

static void add_gradient(Trainer *trainer, const Example *example) {
  const Layers *layers = &trainer->network->layers;
  Layers *gradient = &trainer->gradient.layers;
  Activity active, blame = {0};
  float error = network_run(trainer->network, example->features, &active) - example->target;
  gradient->last_bias += error;
  add_scaled(gradient->last, active.second, error, SECOND_LAYER);
  for (int i = 0; i < SECOND_LAYER; i++)
    blame.second[i] = active.second[i] > 0 ? error * layers->last[i] : 0;
  add_scaled(gradient->second_bias, blame.second, 1, SECOND_LAYER);
  for (int i = 0; i < FIRST_LAYER; i++) {
    if (active.first[i] == 0) continue;
    add_scaled(gradient->second[i], blame.second, active.first[i], SECOND_LAYER);
    for (int j = 0; j < SECOND_LAYER; j++) blame.first[i] += blame.second[j] * layers->second[i][j];
  }
  add_scaled(gradient->first_bias, blame.first, 1, FIRST_LAYER);
  for (int i = 0; i < FEATURES; i++)
    add_scaled(gradient->first[i], blame.first, example->features[i], FIRST_LAYER);
}

static void learn_batch(Trainer *trainer, float rate) {
  memset(&trainer->gradient, 0, sizeof trainer->gradient);
  int64_t filled = trainer->examples < POOL ? trainer->examples : POOL;
  for (int i = 0; i < BATCH; i++)
    add_gradient(trainer, &trainer->pool[(int)(uniform(&trainer->stream) * (double)filled)]);
  float *weights = trainer->network->all, *mean = trainer->mean.all, *square = trainer->square.all;
  for (int i = 0; i < WEIGHTS; i++) {
    // The tiny terms keep the moments of an unused weight from becoming slow, subnormal numbers.
    float gradient = trainer->gradient.all[i] / BATCH + 1e-15f;
    mean[i] += 0.1f * (gradient - mean[i]);
    square[i] += 0.005f * (gradient * gradient - square[i]);
    weights[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-6f) + DECAY * weights[i]);
  }
  trainer->batches++;
}

void train(Network *network, const Lessons *lessons) {
  Trainer *trainer = allocate(1, sizeof *trainer);
  trainer->network = network;
  trainer->pool = allocate(POOL, sizeof(Example));
  trainer->stream = lessons->seed;
  for (int i = 0; i < WEIGHTS; i++) network->all[i] = (float)(uniform(&trainer->stream) - 0.5) / 4;
  for (int game = 0; game < lessons->games; game++) {
    play_game(trainer, lessons);
    float rate = FIRST_RATE * (1 - (float)game / (float)lessons->games);
    while (trainer->batches * BATCH < trainer->examples * LESSONS_PER_POSITION)
      learn_batch(trainer, rate);
  }
  free(trainer->pool);
  free(trainer);
}
