// The built-in players of operations.
#pragma once

#include "players/kind.h"

// `solver` plays the planning side, and passes in any other seat or scenario. Every built-in player
// on the other side is the timetable.
extern const PlayerKind SOLVER_PLAYER, TIMETABLE_PLAYER;

// The patrol destroys what is next to it, and goes on to its hex for the next turn.
Order timetable_order(View *view);

// Makes an order of a plan fit the game that it is played in, and returns whether it is legal.
bool plan_order_fits(const View *view, Order *order);
