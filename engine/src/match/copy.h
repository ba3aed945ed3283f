// New matches made from one that is being played. Each fills in a setup, which must outlive the new
// match and be released whether or not there is one, and returns NULL on failure.
#pragma once

#include "match/match.h"

// An exact copy, hidden units and dice included, but for any `seed` and `controls` in the request.
Match *copy_clone(Setup *setup, const Match *match, const json_t *request, Fault *fault);

// Answers an `ImagineRequest`. The new match depends on nothing but the request and what the
// viewer, which must be to move, has been shown.
Match *copy_imagine(Setup *setup, const Match *match, const Viewer *viewer, const json_t *request,
                    Fault *fault);
