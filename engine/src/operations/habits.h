// What the lesser players of both kinds of operation have in common.
#pragma once

#include "rules/base.h"

// In place of a number of turns to look ahead: it makes for the soonest capture, however far off.
enum { NEAREST_FIRST = 0 };

// The depths that a horizon can be: 1 to 8, 10, 12, 16, 20 and so on.
static inline int lookahead_deeper(int depth) {
  return depth + (depth < 8 ? 1 : depth < 12 ? 2 : 4);
}

// The turns that it plays before it looks again.
static inline int lookahead_stride(int depth) {
  return depth > 8 ? depth / 4 : 1;
}

// A bit for each of a turn's orders that a forgetful player fails to give: one in twenty.
static inline unsigned forgotten_orders(uint64_t seed, int turn, int count) {
  unsigned forgotten = 0;
  for (int i = 0; i < count; i++) forgotten |= (unsigned)(mix(mix(seed, turn), i) % 20 == 0) << i;
  return forgotten;
}
