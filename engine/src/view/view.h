// What one side may know. This is all that a player gets, built in or remote.
//
// A view is a lens on a state, not a copy, so it costs nothing to keep up while its side moves.
// A side that waits sees what its friends' units and flags see from where they are now.
#pragma once

#include "rules/event.h"
#include "rules/order.h"
#include "rules/unit.h"

typedef struct State State;
typedef struct View View;

// The side of a view that sees everything and can order nothing.
enum { SPECTATOR = NONE };

View *view_new(const Scenario *scenario, int side);
void view_free(View *view);

// Points the view at a state. Call it again after each order, of any side, before using the view.
void view_update(View *view, const State *state);

// Public facts.
const Scenario *view_scenario(const View *view);
const Weather *view_weather(const View *view);
int view_side(const View *view);
int view_turn(const View *view); // from 0
bool view_in_deployment(const View *view);
bool view_is_to_move(const View *view);
const Flag *view_flags(const View *view);            // the scenario's `flag_count`, in map order
const Flag *view_flag_at(const View *view, Hex hex); // or NULL

// The side's own means; not for a spectator.
typedef struct {
  int prestige;
  int units; // those that count against the unit limit
  int free_transports[POOLS];
} Means;

Means view_means(const View *view);

bool view_sees(const View *view, Hex hex);
const uint64_t *view_seen(const View *view); // the same as a set of hexes

// The living units that the side knows of, its own included, in roster order:
//   for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref))
// The order of hostile units tells of their past, so sort them by hex before showing them.
UnitRef view_next_unit(const View *view, UnitRef after);
UnitRef view_next_own_unit(const View *view, UnitRef after);

// The unit that the side knows to be in a slot, or NONE.
UnitRef view_unit_at(const View *view, Hex hex, Layer layer);

// A known unit. Of a hostile one, all but the first group of Unit's fields is 0, and `id` and
// `tag` are NONE.
Unit view_unit(const View *view, UnitRef ref);

// A unit of the side or of a friend, living or not, without the copy; NULL for a hostile one.
const Unit *view_friend(const View *view, UnitRef ref);

// The side's units in reserve, in order of waiting (all sides' for a spectator). Start with NULL.
const Unit *view_next_reserve(const View *view, const Unit *after);

// Cuts an event down to what the side saw of it, and returns false if that is nothing. Call it
// from the sink, on a view that was last updated just before the order.
bool view_witness(const View *view, const Event *event, Event *seen);

// Makes `state` a position that holds only what the side to move knows, to simulate from. Hostile
// units are there if seen, with full ammunition and fuel; hostile sides have no prestige or
// reserve.
// Victory tests see only that much too, so a side with no unit in sight counts as having none.
void view_imagine(const View *view, State *state);
