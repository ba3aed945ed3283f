// A game of its own, made from what the side to move knows, that the side may be shown in full.
// view_imagine is quicker, but keeps the order of hostile units and the scenario's secrets.
#pragma once

#include "view/view.h"

// The scenario as the side knows it: weather that is not yet forecast stays as in the turn before,
// no more news comes,
// and other sides have no income, deployment turn or temperament. `knows_all` says that there are
// no units but those in the position. Without it, or if they go by a tag, no test of killed units
// ever holds.
Scenario *imagine_scenario(const View *view, bool knows_all);

// The position in that scenario. Other sides have the units in sight, with full ammunition and
// fuel, and no prestige, reserve or spare transports. Add any guesses, and then finish it.
State *imagine_state(const View *view, const Scenario *scenario);
void imagine_finish(State *state, bool knows_all);
