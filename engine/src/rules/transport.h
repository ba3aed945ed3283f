// Sea and air transport, from each side's two pools.
#pragma once

#include "rules/game.h"

bool transport_is_free(const State *state, int side, PoolKind pool);

// Whether the side has a free sea transport that could stand on the hex.
bool transport_can_float(const State *state, int side, Hex hex);

// Puts a unit that is in no slot aboard a transport of the pool, or takes it off.
void transport_board(State *state, Unit *unit, PoolKind pool);
void transport_leave(State *state, Unit *unit);

// A bit for each direction in which the unit can embark or land by sea.
unsigned transport_shores(const State *state, const Unit *unit);

// For the orders from ORDER_EMBARK_SEA to ORDER_DROP. Those that stay in place ignore `to`.
Refusal transport_check(const State *state, const Unit *unit, OrderKind kind, Hex to);
void transport_apply(Game *game, Unit *unit, OrderKind kind, Hex to);
