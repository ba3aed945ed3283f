// A match's record on disk: JSON Lines, appended to after each order.
#pragma once

#include "match/match.h"

// {0} is a record that is not kept: every function then only plays.
typedef struct {
  const char *path;
  int file;
} Record;

// Takes the file for this process alone. A new file gets the header; one that holds this game is
// played into `match`, which must be new. Any other is left as it is.
bool record_open(Record *record, const char *path, Match *match, Fault *fault);
void record_close(Record *record);

// Plays an accepted order and stores it. After a failure the match is ahead of its record, so
// nothing more of it may be shown or played.
bool record_play(Record *record, Match *match, const Order *order, Fault *fault);

// The same for the built-in players, until a remote side is to move or the game is over.
bool record_play_built_in(Record *record, Match *match, Fault *fault);
