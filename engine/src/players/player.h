// The built-in players. Each decides from its side's view alone, one order at a time:
//
//   view_update(view, game.state);
//   Order order = player_next(player, view);
//   game_play(&game, &order); // always accepted
//
// A player remembers nothing from one side turn to the next, so a new one can take over at the
// start of any. Within a turn, it must be asked for every order, and each must be played.
#pragma once

#include "view/view.h"

typedef struct Player Player;

// The name of each kind of player, counted from 0; NULL after the last.
const char *player_name(int index);

// NULL for an unknown name. The seed is the game's: players draw from a stream apart from the dice.
Player *player_new(const char *name, const Scenario *scenario, int side, uint64_t seed);
void player_free(Player *player);

// Makes the player as good as new, for another game of the same scenario and side.
void player_reset(Player *player, uint64_t seed);

// The view must be that of the player's side, which must be to move.
Order player_next(Player *player, View *view);
