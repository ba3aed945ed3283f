// The only source of chance in the rules.
//
// A die's value is a hash of the seed, the turn, the side to move, the units involved, how many
// rolls the first has begun in this side turn, the die's purpose and its index. So the same attack
// meets the same dice whatever else was ordered before it.
#pragma once

#include "rules/base.h"

typedef struct {
  uint64_t seed;
  // If set, this supplies every draw instead, from 0 to n - 1, in the original game's order.
  int (*draw)(void *context, int n);
  void *context;
} Dice;

typedef enum {
  DICE_SUPPORTER,
  DICE_RUGGED,
  DICE_INITIATIVE,
  DICE_EVASION,
  DICE_VOLLEY,
  DICE_RETURN_FIRE,
  DICE_ENTRENCHMENT,
  DICE_PRESTIGE,
  DICE_RETURN_PRESTIGE,
  DICE_MORALE,
  DICE_BOMBING,
  DICE_DRIFT,
  DICE_JUMP,
} DicePurpose;

// The dice of one purpose on one occasion.
typedef struct {
  const Dice *dice;
  uint64_t key;
  uint64_t index;
} DiceCup;

static inline DiceCup dice_cup(const Dice *dice, uint64_t occasion, DicePurpose purpose) {
  return (DiceCup){dice, occasion, (uint64_t)purpose << 32};
}

// From 0 to n - 1.
static inline int dice_pick(DiceCup *cup, int n) {
  if (cup->dice->draw) return cup->dice->draw(cup->dice->context, n);
  return (int)((mix(cup->key, cup->index++) >> 32) * (uint64_t)n >> 32);
}

// From 1 to n.
static inline int dice_roll(DiceCup *cup, int n) {
  return 1 + dice_pick(cup, n);
}
