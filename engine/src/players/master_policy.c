#include "players/master_policy.h"

// `npm run fit -- master` writes this.
static const int16_t WEIGHTS[POLICY_WEIGHTS] = {
#include "players/weights/master.generated.txt"
};

void policy_load(Policy *policy) {
  weights_load(policy->all, WEIGHTS, POLICY_WEIGHTS);
}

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

// On a vast map the policy alone dawdles, and trades units too freely. These were chosen on the
// four kukgen scenarios that `search` was tuned on.
static void lean_for_vast_map(float *direct) {
  direct[F_KILLS] += 4;
  direct[F_TEMPTS] -= 6;
  direct[F_BLIND_STEPS] -= 2;
  direct[F_PROGRESS + AIM_NEAR] += 3;
}

int policy_run(const Policy *policy, const Decision *decision, Verdict *verdict) {
  const PolicyLayers *layers = &policy->layers[decision->kind];
  layer_run(decision->situation, SITUATION_FEATURES, (const float *)layers->situation,
            layers->situation_bias, verdict->situation, SITUATION_WIDTH);
  layer_sum(verdict->situation, SITUATION_WIDTH, (const float *)layers->taste, layers->taste_bias,
            verdict->taste, TASTE_WIDTH);
  if (decision->vast && decision->kind == DECIDE_UNIT)
    lean_for_vast_map(verdict->taste + TASTE_DIRECT);
  for (int first = 0; first < decision->count; first += LANES)
    score_block(layers, verdict->taste, decision->blocks[first / LANES],
                min_int(LANES, decision->count - first), verdict->scores + first);
  int best = 0;
  for (int i = 1; i < decision->count; i++)
    if (verdict->scores[i] > verdict->scores[best]) best = i;
  return best;
}
