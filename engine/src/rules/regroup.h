// Merging, splitting and disbanding.
#pragma once

#include "rules/game.h"

// The unit on a neighbouring hex that `unit`, counted at `strength`, could absorb; or NULL.
Unit *regroup_partner(const State *state, const Unit *unit, int strength, Hex hex);

Refusal regroup_check_merge(const State *state, const Unit *unit, Hex hex);
void regroup_merge(Game *game, Unit *unit, Hex hex);

// The strength that the unit could spare now. One split gives away at most 9 of it.
int regroup_split_limit(const State *state, const Unit *unit);

Refusal regroup_check_split(const State *state, const Unit *unit, int strength, Hex hex);

// Returns the receiver or the new unit.
Unit *regroup_split(Game *game, Unit *unit, int strength, Hex hex);

void regroup_disband(Game *game, Unit *unit);
