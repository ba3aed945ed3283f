// The review of an operation, as the client's `OperationReview`.
#pragma once

#include "match/match.h"

// The member `review`, for a match whose scenario is an operation.
void postmortem_write(Text *out, const Match *match, int side);
