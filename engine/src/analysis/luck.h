// Follows a game for one side, and adds up what the dice gave it.
//
// The luck of an order is the value of the position after its real dice, less the mean value after
// fresh ones: the control variate of AIVAT (Burch et al., 2018). Both have the same expectation,
// whatever the value function, so points less luck have the same mean as points.
//
// An opposing `cpu` can be asked what it would do after any dice. So its whole turn is thrown
// afresh as one, which also takes out how it answers its dice, and its random purchases.
//
// Version 1 goes by a small network made for the ladder. Version 2 goes by the value function of
// `master`, and off the battles by the mean of the two, since their errors differ.
#pragma once

#include "analysis/luck1_network.h"
#include "analysis/value.h"
#include "players/player.h"
#include "rules/game.h"

// A version names a value function. Results that were stored with an earlier one are verified by
// it.
enum { LUCK_VERSION = 2 };

// What a value function knows of how the game has been played: one for each version.
typedef struct {
  Observer observer;
  Manner manners[MAX_SIDES];
} Notes;

// All that changes as a game is followed. Copy it to follow a branch, and put it back afterwards.
typedef struct {
  Notes notes;
  double luck;
  uint64_t stream; // of the fresh dice
  bool in_cpu_turn;
  double cpu_turn_mean; // the value expected at its end
} Account;

typedef struct {
  Account account;
  const PointsTable *table;
  int side, version;
  bool blends;     // version 2 takes in the network of version 1
  bool of_masters; // the value takes both sides to play as `master` does, however they have played
  struct {
    Network first;
    ValueNetwork second;
  } network;
  State *before, *trial;
  Player *cpus[MAX_SIDES]; // NULL but for another side that `cpu` plays
  View *views[MAX_SIDES];
} Appraiser;

// A game as its record has it, finished or not. The rules must accept each order.
typedef struct {
  const Scenario *scenario;
  uint64_t seed;
  const char *const *players; // by side: a built-in player's name, or NULL
  const Order *orders;        // of all sides
  int count;
} PlayedGame;

// `players` is as in a PlayedGame. The scenario and the table must outlive it.
Appraiser *appraiser_new(const Scenario *scenario, const char *const *players, int side,
                         const PointsTable *table, int version);
void appraiser_free(Appraiser *appraiser);

// Opens the account of a game that has just been started.
void appraiser_start(Appraiser *appraiser, const Game *game);

// The points that the side can expect, or those that it got if the game is over.
double appraiser_value(const Appraiser *appraiser, const State *state);

// Plays an accepted order, of any side, and adds its luck to the account.
void appraiser_play(Appraiser *appraiser, Game *game, const Order *order);

double luck_of_game(const PlayedGame *played, int side, const PointsTable *table, int version);
