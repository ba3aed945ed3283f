// Follows a game for one side, and adds up what the dice gave it.
//
// The luck of an order is the value of the position after its real dice, less the mean value after
// fresh ones: the control variate of AIVAT (Burch et al., 2018). Both have the same expectation,
// whatever the value function, so points less luck have the same mean as points.
#pragma once

#include "analysis/network.h"
#include "analysis/points.h"
#include "rules/game.h"

// All that changes as a game is followed. Copy it to follow a branch, and put it back afterwards.
typedef struct {
  Observer observer;
  double luck;
  uint64_t stream; // of the fresh dice
} Account;

typedef struct {
  Account account;
  const PointsTable *table;
  Network network;
  State *before, *trial;
} Appraiser;

// The scenario and the table must outlive it.
Appraiser *appraiser_new(const Scenario *scenario, int side, const PointsTable *table);
void appraiser_free(Appraiser *appraiser);

// Opens the account of a game that has just been started.
void appraiser_start(Appraiser *appraiser, const Game *game);

// The points that the side can expect, or those that it got if the game is over.
double appraiser_value(const Appraiser *appraiser, const State *state);

// Plays an accepted order, of any side, and adds its luck to the account.
void appraiser_play(Appraiser *appraiser, Game *game, const Order *order);

// The side's luck over the orders of a game, whether or not they finish it.
double luck_of_game(const Scenario *scenario, uint64_t seed, const Order *orders, int count,
                    int side, const PointsTable *table);
