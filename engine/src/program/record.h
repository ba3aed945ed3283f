// A match's record on disk: JSON Lines, appended to after each order.
#pragma once

#include "program/replay.h"

// {0} is a record that is not open.
typedef struct {
  char *path;
  int file;
} Record;

// Takes the file for this game alone. A new file gets the header; one that holds this game is
// played into `match`, which must be new. Any other is left as it is. This can take a while.
bool record_open(Record *record, const char *path, Match *match, Cut cut, Fault *fault);
void record_close(Record *record);

// Appends the match's last line. It is an Api's `keep`.
bool record_keep(void *record, Match *match, Fault *fault);

// Waits until the disk has it all. A result that is filed elsewhere must not outlive its proof in a
// power cut.
bool record_sync(Record *record, Fault *fault);
