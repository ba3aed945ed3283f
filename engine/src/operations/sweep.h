// Carries a set of positions through one turn, forwards or backwards. A set has a row of bits for
// each formation, one bit for each choice of objectives taken, so one step moves hundreds of
// positions at once.
#pragma once

#include "operations/steps.h"

typedef struct {
  uint64_t *bits;
  bool *used; // by formation; a row that is not used is empty, whatever its bits
} Positions;

// A turn is a path from the first stage to the last, with one step along each link.
enum { FIRST_STAGE, LAST_STAGE = 5, STAGES, MAX_LINKS = 7 };

typedef struct {
  int from, to;
  Actor actor;
} Link;

typedef struct {
  Formations formations;
  Steps steps;
  Link links[MAX_LINKS]; // each after all that lead to its `from`
  int link_count;
  Positions stages[STAGES];
} Sweeper;

// The scenario must be an operation.
void sweeper_init(Sweeper *sweeper, const Scenario *scenario);
void sweeper_release(Sweeper *sweeper);

// Empty at first.
Positions positions_new(const Sweeper *sweeper);
void positions_free(Positions *set);
void positions_clear(const Sweeper *sweeper, Positions *set);
void positions_add(const Sweeper *sweeper, Positions *set, Position position);

// Leaves in `set` only what is also in `other`.
void positions_intersect(const Sweeper *sweeper, Positions *set, const Positions *other);

static inline uint64_t *positions_row(const Sweeper *sweeper, const Positions *set, int formation) {
  return set->bits + (size_t)formation * sweeper->steps.words;
}
static inline bool positions_have(const Sweeper *sweeper, const Positions *set, Position position) {
  return set->used[position.formation] &&
         set_has(positions_row(sweeper, set, position.formation), position.taken);
}

// Fills `before` with the positions from which the turn can end in one of `after`, or, with
// `or_win`, can take the last objective.
void sweep_back(Sweeper *sweeper, Positions *before, const Positions *after, int weather, int turn,
                bool or_win);

// Fills `after` with the positions in which the turn can end, and returns whether it can win. A
// lead that is `alone` gets no help from a bridge, a gun or a ferry.
bool sweep_on(Sweeper *sweeper, const Positions *before, Positions *after, int weather, int turn,
              bool alone);

// How good it is to begin the next turn in a position; at least 0.
typedef int64_t Judge(void *context, Position position);

// A turn that wins, or else the one judged best, with the fewest orders among equals.
TurnPlan sweep_choose(Sweeper *sweeper, Position from, int weather, int turn, Judge *judge,
                      void *context);
