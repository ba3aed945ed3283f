// The contract's `Result`.
#pragma once

#include "match/text.h"
#include "rules/state.h"

// Its members, for a game that is over, and those of a `RecordResult`.
void result_write(Text *out, const State *state);
void result_write_recorded(Text *out, const State *state);

// Its member `sides` alone, for any game. It tells of hidden units.
void result_write_sides(Text *out, const State *state);

// The member `hash`.
void hash_write(Text *out, const State *state);
