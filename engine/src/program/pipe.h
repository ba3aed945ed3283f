// Many games for one owner, the launcher, over a stream of bytes. README.md gives the protocol.
#pragma once

#include "program/table.h"

enum { MAX_GAMES = 1 << 16, MAX_SCENARIOS = 64 };

typedef struct Pipe Pipe;

// Replies and notices are added to `out`, and `flush` is called after each.
Pipe *pipe_new(Hall *hall, Text *out, void (*flush)(void *context), void *context);

// Takes the first request from `bytes`, and returns its length: 0 if it is not whole yet, or is so
// malformed that no later one can be found, which is a fault.
size_t pipe_take(Pipe *pipe, const char *bytes, size_t length, Fault *fault);
