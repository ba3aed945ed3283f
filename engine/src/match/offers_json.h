// What a side was offered as it gave each of its orders, which a record leaves out.
#pragma once

#include "match/match.h"

// The member `offers`: one object for each order of the side, in a match that began at the
// scenario's start. It has the options of the unit that acts, or before the end of a turn those of
// every unit, of the reserve and of the market.
void offers_write(Text *out, const Match *match, int side);
