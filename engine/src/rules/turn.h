// The sequence of play: an optional deployment turn, then turns of one side turn for each side.
#pragma once

#include "rules/game.h"

// Makes a unit fresh, with its full movement and attacks. It does not dig in.
void turn_ready_unit(const State *state, Unit *unit);

// Begins the side turn of `side`, or of the first after it that has one; or ends the game.
void turn_begin(Game *game, int side);

void turn_end(Game *game);
