#include "analysis/luck1_network.h"

#include "players/layer.h"

static const int16_t ARENA[WEIGHTS] = {
#include "analysis/weights/luck1-arena.generated.txt"
};
static const int16_t ATTACK[WEIGHTS] = {
#include "analysis/weights/luck1-attack.generated.txt"
};
static const int16_t DEFENSE[WEIGHTS] = {
#include "analysis/weights/luck1-defense.generated.txt"
};

// The defender is the side that wins if nothing happens.
void network_load(Network *network, const Scenario *scenario, int side) {
  int defender = scenario->otherwise.winner;
  const int16_t *weights = defender == NONE                           ? ARENA
                           : side_is_friend(scenario, side, defender) ? DEFENSE
                                                                      : ATTACK;
  for (int i = 0; i < WEIGHTS; i++) network->all[i] = (float)weights[i] / WEIGHT_SCALE;
}

// One layer of rectified linear units.
HOT_INLINE void run_layer(const float *restrict in, int in_count, const float *restrict weights,
                          const float *restrict bias, float *restrict out, int out_count) {
  float sums[FIRST_LAYER];
  memcpy(sums, bias, out_count * sizeof *sums);
  for (int i = 0; i < in_count; i++, weights += out_count) {
    if (in[i] == 0) continue;
#pragma GCC unroll 32
    for (int j = 0; j < out_count; j++) sums[j] += in[i] * weights[j];
  }
  for (int j = 0; j < out_count; j++) out[j] = sums[j] > 0 ? sums[j] : 0;
}

float network_run(const Network *network, const float features[FEATURES]) {
  float first[FIRST_LAYER], second[SECOND_LAYER];
  const Layers *layers = &network->layers;
  run_layer(features, FEATURES, (const float *)layers->first, layers->first_bias, first,
            FIRST_LAYER);
  run_layer(first, FIRST_LAYER, (const float *)layers->second, layers->second_bias, second,
            SECOND_LAYER);
  float sum = layers->last_bias;
  for (int i = 0; i < SECOND_LAYER; i++) sum += second[i] * layers->last[i];
  return logistic(sum);
}
