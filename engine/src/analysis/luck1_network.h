// The value function of luck version 1: a small network from a position's features to a share from
// 0 to 1. Stored results are verified by it, so it must never change.
#pragma once

#include "analysis/luck1_features.h"

enum { FIRST_LAYER = 32, SECOND_LAYER = 16 };

typedef struct {
  float first[FEATURES][FIRST_LAYER], first_bias[FIRST_LAYER];
  float second[FIRST_LAYER][SECOND_LAYER], second_bias[SECOND_LAYER];
  float last[SECOND_LAYER], last_bias;
} Layers;

// The files in weights/ hold `all`, as whole multiples of 1 / WEIGHT_SCALE.
enum { WEIGHTS = sizeof(Layers) / sizeof(float), WEIGHT_SCALE = 512 };

typedef union {
  Layers layers;
  float all[WEIGHTS];
} Network;

// The fitted network for a side's part: to attack, to defend, or to meet an equal in an arena.
void network_load(Network *network, const Scenario *scenario, int side);

float network_run(const Network *network, const float features[FEATURES]);
