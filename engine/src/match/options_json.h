// Legal orders as the contract lists them. `options` is scratch space.
#pragma once

#include "match/text.h"
#include "view/options.h"

// The members of `UnitOrders`.
void options_write_for_unit(Text *out, View *view, UnitRef ref, Options *options);

// An array of `ReserveUnit`, and one of `Purchase`.
void options_write_reserve(Text *out, View *view, Options *options);
void options_write_purchases(Text *out, View *view, Options *options);
