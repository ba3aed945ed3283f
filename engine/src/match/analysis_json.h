// What a job asks of a record beyond its replay, and the answers.
#pragma once

#include "match/match.h"

// `request` is {"points"?: TABLE, "luck"?: [SIDE], "luck_version"?, "offers"?: SIDE, "review"?:
// SIDE}; anything else asks for nothing. Adds the members `luck`, by side, `offers` and `review`,
// for the orders that the match has played.
bool analysis_write(Text *out, const Match *match, const json_t *request, Fault *fault);
