// Quick questions for a player that weighs many choices. The view's side must be to move.
#pragma once

#include "rules/estimate.h"
#include "rules/reach.h"
#include "view/view.h"

// Whether any order of a kind can be given now, and whether one with all its layers would be.
bool view_allows(const View *view, OrderKind kind);
bool view_accepts(const View *view, const Order *order);

// Where one of the side's units can go. It holds until the next call that takes a mutable view.
const Reach *view_reach(View *view, UnitRef ref);

// Lists the known units, friends or hostile ones, within `radius` of a hex, in no particular order.
// It holds until the next call of this or of an options function.
typedef struct {
  const UnitRef *refs;
  int count;
} UnitRefs;

UnitRefs view_units_near(View *view, Hex center, int radius, bool hostile);

// For one of the side's units, or a copy of it that stands elsewhere, against a known hostile one.
bool view_can_attack(const View *view, const Unit *attacker, UnitRef target);
Estimate view_estimate(const View *view, const Unit *attacker, UnitRef target);

// The same pair's estimate_kill_chance.
double view_kill_chance(const View *view, const Unit *attacker, UnitRef target);

// The friend on a neighbouring hex that one of the side's units could absorb now, or NULL.
const Unit *view_partner(const View *view, const Unit *unit, Hex hex);

// Whether a friendly flag or carrier on the hex supplies the unit.
bool view_is_depot(const View *view, const Unit *unit, Hex hex);

// Whether the side may buy a type, prestige and the unit limit aside.
bool view_is_for_sale(const View *view, int type);
