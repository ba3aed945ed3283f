// The program that trains `master` and its value function, and tries them. It is not shipped.
#pragma once

#include <jansson.h>

#include "analysis/luck.h"
#include "analysis/value.h"
#include "players/master.h"

// greedy.c: gives each unit the intent that `search` likes best before any trial. It is a
// fair way to `search` in strength, and cheap enough to play thousands of games.
extern const PlayerKind GREEDY_PLAYER;

// scripts.c: simple plans that a strong player must not fall for.
extern const PlayerKind CAMP_PLAYER, BAIT_PLAYER, BLOCK_PLAYER, CHARGE_PLAYER;

// temper.c: `master` with a liking of its own, which makes it a sparring partner of another style.

typedef struct Temper Temper;

// NULL for an unknown name.
const Temper *temper_named(const char *name);

// Always takes the choice that its policy scores highest, with any temper added.
typedef struct {
  const Policy *policy;
  const Temper *temper;
} Habit;

Tutor tutor_of(Habit *habit);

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
  bool as_set; // it has the aggression that the scenario gives its side instead
  Slip slip;
  double share;         // of its orders that slip
  const Temper *temper; // for a `master`, or NULL
  int force;            // the per cent of its units' strength that it starts a lesson with
} Style;

// A scenario of two sides, and the one whose points count.
typedef struct {
  Scenario *scenario;
  int side;
  PointsTable table;
  uint64_t seed;    // added to that of a trial
  Style pairing[2]; // if it names players, every lesson here is between them
} Ground;

// Must play the order.
typedef void Follow(void *context, Game *game, const Order *order);

// Each is by side.
typedef struct {
  Style styles[2];
  const Tutor *tutors[2]; // for a `master`, or NULL
  Follow *follow;
  void *context;
} Bout;

// NULL for an unknown name.
Player *noisy_hire(const char *name, const Scenario *scenario, int side, uint64_t seed);

// A game with its first turn begun. The caller frees its state.
Game noisy_start(const Ground *ground, uint64_t seed);
void noisy_play(const Ground *ground, Game *game, Bout *bout);

// adam.c

typedef struct Matrix Matrix;

typedef struct {
  float *weights, *gradient, *mean, *square, *spare;
  int count, steps;
  Matrix *matrices;
} Adam;

Adam adam_new(float *weights, int count);
void adam_release(Adam *adam);

// Names a part of the weights that is one matrix. A bias that follows it can count as a last row.
void adam_add_matrix(Adam *adam, const void *weights, int rows, int columns);

// Moves the weights against the gradient, and clears it.
void adam_step(Adam *adam, float rate, float decay);

// Random weights that keep the scale of `inputs` inputs.
void adam_scatter(float *weights, int inputs, int width, float scale, uint64_t *stream);

HOT_INLINE void add_scaled(float *restrict to, const float *restrict from, float scale, int count) {
  int whole = count - count % VECTOR;
#pragma GCC unroll 10
  for (int i = 0; i < whole; i += VECTOR) *(Vector *)&to[i] += scale * *(const Vector *)&from[i];
  for (int i = whole; i < count; i++) to[i] += scale * from[i];
}

// For a layer as layer_sum runs it, given the blame on its sums: adds to its gradients, and unless
// `in_blame` is NULL sets the blame on each input that is not 0.
HOT_INLINE void layer_blame(const float *restrict in, int count, const float *restrict weights,
                            const float *restrict blame, int width, float *restrict gradient,
                            float *restrict in_blame) {
  for (int i = 0; i < count; i++) {
    if (in_blame) in_blame[i] = 0;
    if (in[i] == 0) continue;
    add_scaled(gradient + i * width, blame, in[i], width);
    if (!in_blame) continue;
    float sums[LANES] = {0};
    for (int start = 0; start < width; start += LANES)
      for (int j = 0; j < LANES; j++) sums[j] += blame[start + j] * weights[i * width + start + j];
    for (int j = 0; j < LANES / 2; j++) sums[j] += sums[j + LANES / 2];
    in_blame[i] =
        ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
  }
}

// pupil.c: learns the policy.

typedef struct Pupil Pupil;

void pupil_scatter(Policy *policy, uint64_t *stream);

// Starts the policy for vast maps from all that it has learned elsewhere.
void pupil_begin_vast(Policy *policy);

// It learns either how to play on a vast map, or all else.
Pupil *pupil_new(Policy *policy, bool vast, uint64_t seed);
void pupil_free(Pupil *pupil);

// Draws a choice by its chance, and keeps the decision under a mark of the caller's.
int pupil_choose(Pupil *pupil, const Decision *decision, int side, int mark);

// Learns from the kept decisions, by the advantage of each mark to each side, and forgets them.
void pupil_review(Pupil *pupil, const float (*advantages)[2], float curiosity);
void pupil_step(Pupil *pupil, float rate);

// critic.c: learns the value function.

typedef struct Critic Critic;

void critic_scatter(ValueNetwork *network, uint64_t *stream);
Critic *critic_new(ValueNetwork *network, uint64_t seed);
void critic_free(Critic *critic);

// A position to learn from. It holds for at least a game.
typedef struct {
  float targets[HEADS];
  Portrait portrait;
} Example;

Example *critic_add(Critic *critic);
void critic_learn(Critic *critic, float rate);

// learn.c

typedef struct {
  Ground *grounds;
  Style (*pairings)[2]; // the style of the ground's side, and its opponent's
  int ground_count, pairing_count, games;
  uint64_t seed;
  bool teaches_policy, vast; // the latter as pupil_new has it
  // Of what a side plays for, the share that is its objectives at the end and not its points; and
  // the weight beside that of its margin.
  double objectives, margin;
  // Each falls evenly from the first figure to the second as the games go by.
  double rate[2], curiosity[2];
} Lessons;

// Each game is on a random ground between a random pairing.
void learn(Policy *policy, ValueNetwork *network, const Lessons *lessons);

// From 0 up to 1, moving the stream on.
static inline double uniform(uint64_t *stream) {
  *stream = mix(*stream, 0);
  return (double)(*stream >> 11) / 0x1p53;
}
