// Every viewer's snapshot at any of its versions. The last few are kept; an older one is made anew
// by playing the orders again, so it is the same after a restart, and memory stays small.
#pragma once

#include "match/match.h"
#include "match/snapshot.h"

typedef struct Archive Archive;

Archive *archive_new(const Match *match);
void archive_free(Archive *archive);

// A snapshot holds until two more have been asked for.
const Snapshot *archive_get(Archive *archive, const Viewer *viewer, int version);
