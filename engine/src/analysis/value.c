#include "analysis/value.h"

// `npm run fit:value` writes this.
static const int16_t WEIGHTS[VALUE_WEIGHTS] = {
#include "analysis/weights/value.generated.txt"
};

void value_load(ValueNetwork *network) {
  weights_load(network->all, WEIGHTS, VALUE_WEIGHTS);
}

// Runs each of `count` parts through one layer, and sums what comes out.
HOT_INLINE void run_parts(const float *parts, int count, int features, const float *weights,
                          const float *bias, float (*out)[PART_WIDTH], float *restrict sums) {
  memset(sums, 0, PART_WIDTH * sizeof *sums);
  for (int i = 0; i < count; i++) {
    layer_run(parts + i * features, features, weights, bias, out[i], PART_WIDTH);
    for (int j = 0; j < PART_WIDTH; j++) sums[j] += PART_SCALE * out[i][j];
  }
}

void value_run(const ValueNetwork *network, const Portrait *portrait, ValueActivity *activity) {
  const ValueLayers *layers = &network->layers;
  float *joined = activity->joined;
  for (int party = 0; party < PARTIES; party++, joined += 2 * PART_WIDTH) {
    run_parts((const float *)portrait->pieces[party], portrait->piece_counts[party], PIECE_FEATURES,
              (const float *)layers->piece[party], layers->piece_bias[party],
              activity->pieces[party], joined);
    run_parts((const float *)portrait->places[party], portrait->place_counts[party], PLACE_FEATURES,
              (const float *)layers->place[party], layers->place_bias[party],
              activity->places[party], joined + PART_WIDTH);
  }
  memcpy(joined, portrait->overall, sizeof portrait->overall);
  layer_run(activity->joined, JOINED, (const float *)layers->trunk, layers->trunk_bias,
            activity->trunk, TRUNK_WIDTH);
  layer_run(activity->trunk, TRUNK_WIDTH, (const float *)layers->top, layers->top_bias,
            activity->top, TOP_WIDTH);
  for (int head = 0; head < HEADS; head++) {
    float sum = layers->head_bias[head];
    for (int i = 0; i < TOP_WIDTH; i++) sum += activity->top[i] * layers->heads[head][i];
    activity->heads[head] = logistic(sum);
  }
}

Worth worth_of_heads(const float heads[HEADS], const Scenario *scenario, int mover, int side) {
  double margin = 2.0 * heads[HEAD_MARGIN] - 1;
  if (side_is_friend(scenario, mover, side)) return (Worth){heads[HEAD_MOVING], margin};
  return (Worth){heads[HEAD_WAITING], -margin};
}

Worth worth_of_result(const State *state, const PointsTable *table, int side) {
  const Scenario *scenario = state->scenario;
  int kept[2] = {0}, lost[2] = {0};
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    kept[!side_is_friend(scenario, side, unit->side)] += unit->strength;
  for (int other = 0; other < scenario->side_count; other++)
    lost[!side_is_friend(scenario, side, other)] += state->sides[other].strength_lost;
  return (Worth){points_of(table, scenario, state->outcome, side),
                 (double)kept[0] / max_int(1, kept[0] + lost[0]) -
                     (double)kept[1] / max_int(1, kept[1] + lost[1])};
}

Worth worth_of_position(const ValueNetwork *network, const State *state, const Manner *manners,
                        const PointsTable *table, int side) {
  if (state->outcome) return worth_of_result(state, table, side);
  Portrait portrait;
  ValueActivity activity;
  portrait_take(&portrait, state, manners, table);
  value_run(network, &portrait, &activity);
  return worth_of_heads(activity.heads, state->scenario, state->side, side);
}
