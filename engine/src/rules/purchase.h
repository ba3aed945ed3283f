// Buying units, and the reserve in which they wait.
#pragma once

#include "rules/game.h"

// Whether a side's nations sell a type on the scenario's date, as a unit of its own.
bool purchase_is_offered(const Scenario *scenario, int side, int type);
bool purchase_is_transport_for(const Scenario *scenario, int side, int transport,
                               const UnitType *type);

int purchase_price(const Scenario *scenario, int type, int transport);

Refusal purchase_check(const State *state, int type, int transport);
void purchase_unit(Game *game, int type, int transport);

// The unit of the side to move with that id in reserve, or NULL.
Unit *purchase_find_reserve(const State *state, int id);

// Takes a unit out of the reserve, and out of its side's counts.
Unit purchase_take_reserve(State *state, Unit *unit);

Refusal purchase_check_refund(const State *state, const Unit *unit);
void purchase_refund(Game *game, Unit *unit);

// Sends the due units that the side to move held back to the end of the queue.
void purchase_end_turn(State *state);
