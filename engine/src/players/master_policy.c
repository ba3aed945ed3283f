#include "players/master_policy.h"

#include <pthread.h>

// `npm run fit` writes this.
static const int16_t WEIGHTS[POLICY_WEIGHTS] = {
#include "players/weights/master.generated.txt"
};

static _Alignas(64) Policy built_in;

static void load(void) {
  weights_load(built_in.all, WEIGHTS, POLICY_WEIGHTS);
}

const Policy *policy_built_in(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return &built_in;
}

// As layer_sum, but it passes over the inputs that are 0, which are most of them.
HOT_INLINE void sparse_sum(const float *restrict in, int count, const float *restrict weights,
                           const float *restrict bias, float *restrict out, int width) {
  enum { MOST_VECTORS = 8 };
  int used[SITUATION_FEATURES], used_count = 0;
  for (int i = 0; i < count; i++) {
    used[used_count] = i;
    used_count += in[i] != 0;
  }
  int vectors = width % (MOST_VECTORS * VECTOR) == 0 ? MOST_VECTORS : 6;
  for (int start = 0; start < width; start += vectors * VECTOR) {
    Vector sums[MOST_VECTORS];
#pragma GCC unroll 8
    for (int j = 0; j < vectors; j++) sums[j] = ((const Vector *)(bias + start))[j];
    for (int i = 0; i < used_count; i++)
#pragma GCC unroll 8
      for (int j = 0; j < vectors; j++)
        sums[j] += in[used[i]] * ((const Vector *)(weights + used[i] * width + start))[j];
#pragma GCC unroll 8
    for (int j = 0; j < vectors; j++) ((Vector *)(out + start))[j] = sums[j];
  }
}

_Static_assert(SITUATION_WIDTH % (6 * VECTOR) == 0 && TASTE_WIDTH % (8 * VECTOR) == 0,
               "sparse_sum takes 6 or 8 vectors at a time");

static bool is_blank(const Lanes lanes) {
  uint32_t bits[LANES], any = 0;
  memcpy(bits, lanes, sizeof bits);
  for (int lane = 0; lane < LANES; lane++) any |= bits[lane];
  return !any;
}

static void score_block(const PolicyLayers *layers, const float *restrict taste,
                        const Lanes *restrict features, int lanes, float *restrict out) {
  enum { AT_ONCE = 8 };
  int used[CHOICE_FEATURES], count = 0;
  for (int feature = 0; feature < CHOICE_FEATURES; feature++) {
    used[count] = feature;
    count += !is_blank(features[feature]);
  }
  Lanes hidden[CHOICE_WIDTH];
  for (int lane = 0; lane < lanes; lane += VECTOR) {
    Vector direct = {0};
    for (int i = 0; i < count; i++)
      direct += taste[TASTE_DIRECT + used[i]] * *(const Vector *)&features[used[i]][lane];
    *(Vector *)&out[lane] = direct;
    for (int first = 0; first < CHOICE_WIDTH; first += AT_ONCE) {
      Vector sums[AT_ONCE] = {{0}};
      for (int i = 0; i < count; i++)
#pragma GCC unroll 8
        for (int j = 0; j < AT_ONCE; j++)
          sums[j] += layers->choice[used[i]][first + j] * *(const Vector *)&features[used[i]][lane];
#pragma GCC unroll 8
      for (int j = 0; j < AT_ONCE; j++) *(Vector *)&hidden[first + j][lane] = sums[j];
    }
    for (int j = 0; j < CHOICE_WIDTH; j++)
      for (int k = lane; k < lane + VECTOR; k++)
        out[k] += taste[TASTE_BLEND + j] * at_least(hidden[j][k] + taste[TASTE_BIAS + j], 0);
  }
}

int policy_run(const Policy *policy, const Decision *decision, Verdict *verdict) {
  const PolicyLayers *layers = &policy->layers[decision->kind];
  sparse_sum(decision->situation, SITUATION_FEATURES, (const float *)layers->situation,
             layers->situation_bias, verdict->situation, SITUATION_WIDTH);
  for (int j = 0; j < SITUATION_WIDTH; j++)
    verdict->situation[j] = at_least(verdict->situation[j], 0);
  sparse_sum(verdict->situation, SITUATION_WIDTH, (const float *)layers->taste, layers->taste_bias,
             verdict->taste, TASTE_WIDTH);
  for (int first = 0; first < decision->count; first += LANES)
    score_block(layers, verdict->taste, decision->blocks[first / LANES],
                min_int(LANES, decision->count - first), verdict->scores + first);
  for (int i = 0; i < decision->count; i++) verdict->scores[i] += decision->advice[i];
  int best = 0;
  for (int i = 1; i < decision->count; i++)
    if (verdict->scores[i] > verdict->scores[best]) best = i;
  return best;
}
