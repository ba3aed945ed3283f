// Every legal order of a side, with what it may know of the outcome. All lists are empty unless the
// side is to move. An order is accepted if, and only if, it is listed.
#pragma once

#include "rules/estimate.h"
#include "view/view.h"

typedef struct {
  Order order;       // with its layers filled in
  bool mounts;       // a move that boards the unit's ground transport
  bool embarks;      // a deployment that puts the unit aboard a sea or air transport
  bool transfers;    // a split that goes to the unit in `order.to_layer`, not to a new one
  int price;         // of a purchase or refund
  Estimate estimate; // of an attack, with the known supporter worst for the attacker
} Option;

// Start with {0} and reuse. Each function below appends: set `count` to 0 to start again.
typedef struct {
  Option *items;
  int count, capacity;
} Options;

void options_release(Options *options);

// For a unit on the map: by kind, then by strength (of a split), then in map order, ground first.
void view_unit_options(View *view, UnitRef ref, Options *options);

// For a unit in reserve: its refund, or where it can be deployed, in map order.
void view_reserve_options(View *view, const Unit *unit, Options *options);

// What the side can buy and afford now: each type alone, then with each transport.
void view_purchase_options(View *view, Options *options);

// All of the above, and last the end of the turn.
void view_all_options(View *view, Options *options);

// Fills in the layers that an order leaves as LAYER_ANY, where only one makes sense, and returns
// what game_play would then answer, or REFUSED_NOT_YOUR_TURN or REFUSED_AMBIGUOUS_LAYER.
Refusal view_resolve(const View *view, Order *order);
