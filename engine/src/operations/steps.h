// What each unit can do in a formation. No rule is written here: a step is found by setting the
// formation up and playing the orders that the engine lists, and is then kept for every formation
// that looks the same from that unit.
#pragma once

#include "operations/formation.h"

typedef enum {
  ACTOR_LEAD,
  ACTOR_REST, // the lead, doing nothing, and so refuelling
  ACTOR_GUN,
  ACTOR_REAR, // the bridge, and the purchase of either
  ACTORS,
} Actor;

typedef struct {
  int32_t shift;  // of the formation's number
  int32_t orders; // the first in `Steps.orders`
  int8_t order_count;
  int8_t takes;  // an objective, or NONE
  int16_t needs; // NONE, or the set in `Steps.needs` that the objectives taken must belong to
} Step;

typedef struct {
  int32_t first, count;
} Span;

typedef struct Probe Probe;

typedef struct {
  const Formations *formations;
  int words; // in a set that has a bit for each value of `Position.taken`; even
  Step *steps;
  Order *orders;
  uint64_t *needs;
  Probe *probe;
} Steps;

void steps_init(Steps *steps, const Formations *formations);
void steps_release(Steps *steps);

// By formation. A gun and the rear may pass, which is a step with no order. The call may move
// `steps`, `orders` and `needs`, but the spans stay.
const Span *steps_of(Steps *steps, Actor actor, int weather, int turn);

static inline bool set_has(const uint64_t *set, unsigned taken) {
  return set[taken >> 6] >> (taken & 63) & 1;
}
static inline void set_add(uint64_t *set, unsigned taken) {
  set[taken >> 6] |= (uint64_t)1 << (taken & 63);
}
