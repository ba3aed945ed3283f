// Every route worth driving for one column: a forward search from town to town, in which arriving
// sooner, with more towns and with more fuel dominates.
#pragma once

#include "offensives/front.h"

// Where a route has got to.
typedef struct {
  Towns towns;         // stopped in so far
  int32_t before;      // the stop before, or NONE at the start
  int32_t next, rival; // of the same turn, and of the same towns and cell
  uint8_t cell, turn, burnt;
  bool beaten;
} Stop;

// A set of the towns left that a column can take, and none that is part of another.
typedef struct {
  Towns towns;
  int32_t stop;   // the last of the route that burns least, and then ends soonest
  int32_t weight; // scratch, for whoever sorts them
} Share;

typedef struct {
  Share *items;
  int count;
} Shares;

typedef struct Atlas Atlas;

Atlas *atlas_new(const Front *front);
void atlas_free(Atlas *atlas);

// The shares of `left` that a column can take before turn `end`. They hold until the next call for
// that branch and column. The count is NONE if there are too many routes to list.
Shares atlas_shares(Atlas *atlas, int branch, int column, Column from, Towns left, int end);

// Those of the last call for that branch and column.
const Stop *atlas_stops(const Atlas *atlas, int branch, int column);
