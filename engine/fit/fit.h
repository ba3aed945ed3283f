// The program that fits the value function, and tries it on other players. It is not shipped.
#pragma once

#include <jansson.h>

#include "analysis/luck.h"
#include "players/kind.h"

// greedy.c: gives each unit the intent that `search` likes best before any trial. It is a
// fair way to `search` in strength, and cheap enough to play thousands of games.
extern const PlayerKind GREEDY_PLAYER;

// noisy.c

typedef enum {
  SLIP_WANDER, // a random order for the same unit takes the place of an order
  SLIP_FORGET, // an order is not given
  SLIP_HURRY,  // the turn ends in place of an order
  SLIPS,
} Slip;

typedef struct {
  const char *player;
  int aggression;
  Slip slip;
  double share; // of its orders that slip
} Style;

// A scenario of two sides, and the one whose points count.
typedef struct {
  Scenario *scenario;
  int side;
  PointsTable table;
  State *start, *state;
  View *views[CAMPS];
} Ground;

// Must play the order.
typedef void Follow(void *context, Game *game, const Order *order);

// A game on the ground's own state, with its first turn begun.
Game noisy_start(Ground *ground, uint64_t seed);

// Plays the game out, the ground's side in the first style, and returns that side's points.
double noisy_play(Ground *ground, Game *game, const Style styles[CAMPS], Follow *follow,
                  void *context);

// train.c

typedef struct {
  Ground *grounds;
  Style (*pairings)[CAMPS];
  int ground_count, pairing_count, games;
  uint64_t seed;
} Lessons;

// Each game is on a random ground between a random pairing.
void train(Network *network, const Lessons *lessons);

// From 0 up to 1, moving the stream on.
static inline double uniform(uint64_t *stream) {
  *stream = mix(*stream, 0);
  return (double)(*stream >> 11) / 0x1p53;
}
