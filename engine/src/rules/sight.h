// Which hexes a side sees.
#pragma once

#include "rules/state.h"

// Working memory for one search at a time.
Lookout *lookout_new(const Map *map);
void lookout_free(Lookout *lookout);

// Adds to a set the hex and the neighbours of each flag that is friendly to `side`.
void sight_mark_flags(const State *state, int side, uint64_t *set);

// Sets `seen` to what the friends of `side` see from where they are, with their flags.
void sight_survey(const State *state, Lookout *lookout, int side, uint64_t *seen);

// The same for the side to move, which forgets what it saw earlier in the turn.
void sight_rebuild(State *state);

// Adds a unit's view from each of some hexes, if it is a friend of the side to move.
void sight_add(State *state, const Unit *unit, const Hex *hexes, int count);
