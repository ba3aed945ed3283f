// Units coming and going: their slots, their losses and their order in the roster.
//
// Slots are kept apart from positions, as in the original: a move cut short on a friend's hex
// takes that slot, and a unit that leaves a hex empties the slot, whoever is in it.
#pragma once

#include "rules/game.h"

void roster_take(State *state, const Unit *unit);
void roster_put(State *state, Unit *unit, Hex hex);

// Lowers a unit's strength, and counts the loss. `by` is the unit that caused it, or NULL.
void roster_harm(State *state, Unit *unit, int loss, const Unit *by);

// Takes a unit off the map. It leaves the roster when the side turn ends.
void roster_retire(State *state, Unit *unit);

// The same, counted and reported, with any strength that it still has.
void roster_remove(Game *game, Unit *unit, RemovalCause cause, const Unit *by);

// Drops the units that have left the game.
void roster_sweep(State *state);

// Moves the liftable units to the end, in their order.
void roster_move_liftable_last(State *state);

// Lists the living units on and next to a hex, in roster order. Seven hexes have 14 slots; the rest
// of the room is for units that have lost theirs.
enum { MAX_IN_CONTACT = 64 };
int roster_in_contact(const State *state, Hex hex, Unit *units[MAX_IN_CONTACT]);

void roster_gain_prestige(State *state, int side, int prestige);
