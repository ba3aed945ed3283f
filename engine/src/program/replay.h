// Reads a record and plays it again, checking every line against the one that the rules give.
#pragma once

#include <stdio.h>

#include "match/match.h"

enum { RECORD_FORMAT = 1 };

// Start with {.file = ...}.
typedef struct {
  FILE *file;
  bool ends_at_zeros; // which a power cut leaves where the disk had not been written
  char *buffer;
  size_t capacity;
  const char *line; // the one last read, without its line end
  size_t length;
  int number;      // of that line, from 1
  off_t offset;    // how far the file has been read
  off_t sound_end; // where the last whole line ends; what follows it is torn
  bool terminated; // that line has its newline
} RecordReader;

void reader_release(RecordReader *reader);

// The header, if it is of this format and these rules. Else NULL, with no fault if there is no
// whole line.
json_t *replay_read_header(RecordReader *reader, Fault *fault);

// Takes back the steps after the first `steps`. Unless `always` is set, it does so only if they are
// all one remote side's, within one turn: orders whose reply was lost, and that will be given
// again.
typedef struct {
  int steps; // NONE to take back nothing
  bool always;
} Cut;

// Plays the rest of the record on a new match of the header's game. What is cut off is left to
// follow the reader's `sound_end`, as a torn line does.
bool replay_steps(RecordReader *reader, const json_t *header, Match *match, Cut cut, Fault *fault);

typedef struct {
  const json_t *request; // for analysis_write, or NULL
  bool trusts_players;   // the built-in ones are not asked for their orders again
} ReplayWork;

// Replays a whole record, and adds an object with its facts or its first fault to a list. `file` is
// NULL, with errno set, if it could not be opened.
void replay_write_report(Text *out, FILE *file, ReplayWork work);
