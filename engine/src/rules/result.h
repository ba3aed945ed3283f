// The facts of a game, from which a scorer gives points. They tell of hidden units, so a side may
// have them only once the game is over.
#pragma once

#include "rules/state.h"

typedef struct {
  int units, strength; // on the map
  int objectives;      // that it owns
  int prestige;
  // By any cause but merging and escape: fire, surrender, a crash, a jump or disbanding.
  int units_lost, strength_lost;
  // Of hostile units, by its fire or by their surrender to it.
  int units_destroyed, strength_destroyed;
} SideFacts;

typedef struct {
  const Outcome *outcome; // NULL while the game goes on
  int turns_played;       // the turn in which it ended, counted from 1
  SideFacts sides[MAX_SIDES];
} Result;

Result result_of(const State *state);

// A side wins with any side that it counts as a friend.
static inline bool result_is_won(const Scenario *scenario, const Outcome *outcome, int side) {
  return outcome->winner != NONE && side_is_friend(scenario, side, outcome->winner);
}
