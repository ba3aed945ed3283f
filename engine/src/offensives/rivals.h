// Short-sighted players, which measure how deep an offensive is. Each is told the weather that will
// really come, and its columns are never in each other's way.
#pragma once

#include "offensives/staff.h"
#include "operations/habits.h"

// It looks at every line of `depth` turns, and follows one that takes the most towns. With
// NEAREST_FIRST, each column makes for its soonest capture. `opening` plans until the report and
// `rest` after it, so that the first keeps its costly routes from the start for the next call.
bool rival_wins(Staff *opening, Staff *rest, Situation start, int branch, int depth);
