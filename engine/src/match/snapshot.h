// A viewer's whole view at one version, legal orders included. Each unit is kept as its JSON, so a
// state is these joined, and the changes between two versions are those that differ.
#pragma once

#include "match/board.h"
#include "view/options.h"

typedef struct {
  int side;
  Board board;  // sorted
  Text units;   // the JSON of each of the board's pieces, with commas between
  size_t *ends; // by piece: where its JSON ends
  Text reserve, purchases;
} Snapshot;

void snapshot_init(Snapshot *snapshot, const Scenario *scenario, int side);
void snapshot_release(Snapshot *snapshot);

// `options` is scratch space.
void snapshot_take(Snapshot *snapshot, View *view, Options *options);

// The members of the contract's `Changes`, or with no `before` those of its `Board`.
void snapshot_write(Text *out, const Snapshot *before, const Snapshot *now);
