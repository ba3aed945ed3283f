// Events as the contract's `Event`.
#pragma once

#include "match/text.h"
#include "rules/event.h"

// Adds an event, as view_witness cut it down, to a list. Some add nothing: a kill is told by its
// fight, and automatic supply and the game's end by the view.
void event_write(Text *out, const Scenario *scenario, const Event *event);
