// Depots, supply rates and resupplying.
#pragma once

#include "rules/game.h"

// Whether a hex holds a `carrier` that is the unit's friend.
bool supply_has_carrier(const State *state, const Unit *unit, Hex hex);

bool supply_is_depot(const State *state, const Unit *unit, Hex hex);

// In percent, for a unit of the side to move where it is now.
int supply_rate(const State *state, const Unit *unit);

Refusal supply_check(const State *state, const Unit *unit);
void supply_unit(Game *game, Unit *unit, bool automatic);

// The end of a side turn: aircraft burn fuel, refuel or crash, and idle vehicles resupply.
void supply_end_turn(Game *game);
