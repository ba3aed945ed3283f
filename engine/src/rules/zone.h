// Zones of control, and the other snapshot of what the side to move knows: the supporters that
// its estimates count.
//
// The true counts are always current. The snapshots are retaken only at set moments, so an enemy
// revealed by a landing, say, does not yet limit anyone's reach.
#pragma once

#include "rules/state.h"

// Brings the true counts up to date after a unit has moved or left the game.
void zone_follow(State *state, Unit *unit);

// Recounts for a new side to move.
void zone_follow_all(State *state);

// Takes a unit out of all counts, before it leaves the roster.
void zone_forget(State *state, Unit *unit);

// Retakes both snapshots, or only that of the supporters.
void zone_refresh(State *state);
void zone_refresh_supporters(State *state);

// Sets how a unit was counted at the last refreshes, in a position that is put together anew.
void zone_restore(State *state, Unit *unit, bool known, bool listed);
