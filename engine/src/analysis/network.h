// The value function: a small neural network from a position's features to a share from 0 to 1.
//
// It only adds, multiplies and divides floats, in a fixed order, so it gives the same bits on any
// machine.
#pragma once

#include "analysis/features.h"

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

typedef struct {
  float first[FIRST_LAYER], second[SECOND_LAYER];
} Activity;

// The fitted network for a side's part: to attack, to defend, or to meet an equal in an arena.
void network_load(Network *network, const Scenario *scenario, int side);

// `activity` gets what the hidden layers held, which fitting needs.
float network_run(const Network *network, const float features[FEATURES], Activity *activity);
