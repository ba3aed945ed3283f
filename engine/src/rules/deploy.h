// Placing units: from the reserve in any turn, and anew in the deployment turn.
#pragma once

#include "rules/game.h"

// Marks the zone of the side to move, as seen too, and the units that it may lift.
void deploy_begin_turn(State *state);
void deploy_end_turn(State *state);

// Whether units from the reserve can be placed on and around a hex, outside the deployment turn.
bool deploy_is_center(const State *state, const Unit *unit, Hex hex);

// For a unit in reserve, or one on the map in the deployment turn.
Refusal deploy_check(const State *state, const Unit *unit, Hex to, Layer layer);

// Whether the deployment turn lets the unit be put down airborne there, the slot aside.
bool deploy_can_fly_in(const State *state, const Unit *unit, Hex hex);

// Whether placing the unit there puts it aboard a transport.
bool deploy_embarks(const State *state, const Unit *unit, Hex to, Layer layer);

// The layer that the unit takes unless it is put aboard an air transport.
Layer deploy_usual_layer(const State *state, const Unit *unit);

// Returns the unit as it is on the map.
Unit *deploy_unit(Game *game, Unit *unit, Hex to, Layer layer);
