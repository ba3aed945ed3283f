// An expected failure: a stable code, and a message that names the input, the cause and the remedy.
#pragma once

#include "match/text.h"

typedef struct {
  const char *code; // NULL while nothing has failed
  char message[1024];
} Fault;

// Fills in `fault` and returns false, so that a caller can `return fail(...)`.
bool fail(Fault *fault, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The members `code` and `message`.
void fault_write(Text *out, const Fault *fault);
