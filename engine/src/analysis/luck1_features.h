// Describes a position to the value function of luck version 1, as one side would have it: its own
// camp first. Stored results are verified by it, so it must never change.
#pragma once

#include "rules/state.h"

enum { OURS, THEIRS, CAMPS };

// Of each camp, so many of the objectives that it began with are described one by one.
enum { POSTS = 3 };

enum {
  GAME_FEATURES = 24,
  CAMP_FEATURES = 41,
  POST_FEATURES = 18,
  FEATURES = GAME_FEATURES + CAMPS * (CAMP_FEATURES + POSTS * POST_FEATURES),
};

// How a camp has played so far. It holds what the dice should have given and not what they gave,
// which lets the value function tell a strong player from a lucky one.
typedef struct {
  int moves, attacks, expected_kills, expected_losses;
} Conduct;

typedef struct {
  const Scenario *scenario;
  int side;
  int posts[CAMPS][POSTS]; // indices of flags, the furthest from the enemy first; or NONE
  Conduct conduct[CAMPS];
} Observer;

// `start` is the position before the first order.
Observer observer_of(const State *start, int side);

// Takes note of an accepted order, before it is played.
void observer_note(Observer *observer, const State *state, const Order *order);

// Most features lie between 0 and 1, and many are 0.
void observer_describe(const Observer *observer, const State *state, float features[FEATURES]);
