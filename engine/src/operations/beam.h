// A stand-in for a player who reasons, which measures how hard an operation is to plan. It knows
// the weather that will really come, and the shortest tour of the objectives with every gate open.
// It follows a fixed number of lines at once, keeping each turn those that this tour favours.
#pragma once

#include "operations/lookahead.h"

typedef struct Beam Beam;

Beam *beam_new(const Lookahead *roads);
void beam_free(Beam *beam);

// Whether one of `width` lines wins.
bool beam_wins(Beam *beam, Position start, int turn, Branch branch, int width);
