// The built-in players. Each decides from its side's view alone, one order at a time:
//
//   view_update(view, game.state);
//   Order order = player_next(player, view);
//   game_play(&game, &order); // always accepted
//
// Within a turn, a player must be asked for every order, and each must be played. What it remembers
// from turn to turn follows from the views that it was given, so asking it for each order of a
// record rebuilds its memory. A new player remembers nothing, and can take over any game.
#pragma once

#include "view/view.h"

typedef struct Player Player;

// The name of each kind of player, counted from 0; NULL after the last.
const char *player_name(int index);

// Raised whenever that kind of player gives other orders.
int player_version(int index);

// NULL for an unknown name. The seed is the game's: players draw from a stream apart from the dice.
Player *player_new(const char *name, const Scenario *scenario, int side, uint64_t seed);
void player_free(Player *player);

// Makes the player as good as new, for another game of the same scenario and side.
void player_reset(Player *player, uint64_t seed);

// Gives `to` what `from` remembers. Both are of one kind, scenario and side, and between turns.
void player_copy_memory(Player *to, const Player *from);

// A new player that remembers the same. The original must be between turns.
Player *player_copy(const Player *player);

// The view must be that of the player's side, which must be to move.
Order player_next(Player *player, View *view);
