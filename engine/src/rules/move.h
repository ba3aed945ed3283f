// Moving a unit along its path.
#pragma once

#include "rules/game.h"

// If it accepts, the state's reach is left ready for move_unit.
Refusal move_check(const State *state, const Unit *unit, Hex to);

// Moves a unit towards a destination of the state's reach, as an EVENT_MOVE or EVENT_RETREAT.
// Returns the unit that ambushes it, for the caller to fight, or NULL.
Unit *move_unit(Game *game, Unit *unit, Hex to, EventKind kind);
