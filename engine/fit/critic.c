// Learns the value function by cross-entropy, on batches drawn from the latest positions.
#include "fit.h"

enum { POOL = 1 << 15, BATCH = 512 };

// Neighbouring positions are much alike, so not every one need be drawn.
static const float DRAWS_PER_POSITION = 1;

struct Critic {
  ValueNetwork *network;
  Adam adam;
  uint64_t stream;
  Example *pool; // a ring
  int64_t examples, draws;
};

void critic_scatter(ValueNetwork *network, uint64_t *stream) {
  ValueLayers *layers = memset(&network->layers, 0, sizeof *layers);
  for (int party = 0; party < PARTIES; party++) {
    adam_scatter((float *)layers->piece[party], PIECE_FEATURES, PART_WIDTH, 0.7f, stream);
    adam_scatter((float *)layers->place[party], PLACE_FEATURES, PART_WIDTH, 0.7f, stream);
  }
  adam_scatter((float *)layers->trunk, JOINED, TRUNK_WIDTH, 0.7f, stream);
  adam_scatter((float *)layers->top, TRUNK_WIDTH, TOP_WIDTH, 1, stream);
  adam_scatter((float *)layers->heads, TOP_WIDTH, HEADS, 0.3f, stream);
}

Critic *critic_new(ValueNetwork *network, uint64_t seed) {
  Critic *critic = allocate(1, sizeof *critic);
  *critic = (Critic){network, adam_new(network->all, VALUE_WEIGHTS), seed,
                     .pool = allocate(POOL, sizeof(Example))};
  ValueLayers *layers = &network->layers;
  for (int party = 0; party < PARTIES; party++) {
    adam_add_matrix(&critic->adam, layers->piece[party], PIECE_FEATURES, PART_WIDTH);
    adam_add_matrix(&critic->adam, layers->place[party], PLACE_FEATURES, PART_WIDTH);
  }
  adam_add_matrix(&critic->adam, layers->trunk, JOINED + 1, TRUNK_WIDTH);
  adam_add_matrix(&critic->adam, layers->top, TRUNK_WIDTH + 1, TOP_WIDTH);
  return critic;
}

void critic_free(Critic *critic) {
  adam_release(&critic->adam);
  free(critic->pool);
  free(critic);
}

Example *critic_add(Critic *critic) {
  return &critic->pool[critic->examples++ % POOL];
}

HOT_INLINE void blame_parts(const float *parts, int count, int features,
                            float (*outputs)[PART_WIDTH], const float *blame, float *gradient,
                            float *bias_gradient) {
  for (int i = 0; i < count; i++) {
    float own[PART_WIDTH];
    for (int j = 0; j < PART_WIDTH; j++) own[j] = outputs[i][j] > 0 ? PART_SCALE * blame[j] : 0;
    add_scaled(bias_gradient, own, 1, PART_WIDTH);
    for (int f = 0; f < features; f++)
      add_scaled(gradient + f * PART_WIDTH, own, parts[i * features + f], PART_WIDTH);
  }
}

static void add_gradient(Critic *critic, const Example *example) {
  const ValueLayers *layers = &critic->network->layers;
  ValueLayers *gradient = (ValueLayers *)critic->adam.gradient;
  const Portrait *portrait = &example->portrait;
  ValueActivity active;
  value_run(critic->network, portrait, &active);
  float top[TOP_WIDTH] = {0}, trunk[TRUNK_WIDTH], joined[JOINED];
  for (int head = 0; head < HEADS; head++) {
    float error = active.heads[head] - example->targets[head];
    gradient->head_bias[head] += error;
    add_scaled(gradient->heads[head], active.top, error, TOP_WIDTH);
    add_scaled(top, layers->heads[head], error, TOP_WIDTH);
  }
  for (int j = 0; j < TOP_WIDTH; j++) top[j] = active.top[j] > 0 ? top[j] : 0;
  add_scaled(gradient->top_bias, top, 1, TOP_WIDTH);
  layer_blame(active.trunk, TRUNK_WIDTH, (const float *)layers->top, top, TOP_WIDTH,
              (float *)gradient->top, trunk);
  add_scaled(gradient->trunk_bias, trunk, 1, TRUNK_WIDTH);
  layer_blame(active.joined, JOINED, (const float *)layers->trunk, trunk, TRUNK_WIDTH,
              (float *)gradient->trunk, joined);
  for (int party = 0; party < PARTIES; party++) {
    const float *blame = joined + 2 * party * PART_WIDTH;
    blame_parts((const float *)portrait->pieces[party], portrait->piece_counts[party],
                PIECE_FEATURES, active.pieces[party], blame, (float *)gradient->piece[party],
                gradient->piece_bias[party]);
    blame_parts((const float *)portrait->places[party], portrait->place_counts[party],
                PLACE_FEATURES, active.places[party], blame + PART_WIDTH,
                (float *)gradient->place[party], gradient->place_bias[party]);
  }
}

void critic_learn(Critic *critic, float rate) {
  double filled = critic->examples < POOL ? (double)critic->examples : POOL;
  for (; (double)(critic->draws + BATCH) <= (double)critic->examples * DRAWS_PER_POSITION;
       critic->draws += BATCH) {
    for (int i = 0; i < BATCH; i++)
      add_gradient(critic, &critic->pool[(int)(uniform(&critic->stream) * filled)]);
    adam_step(&critic->adam, rate, 0.02f);
  }
}
