// What the libFuzzer targets share. Each target's input is JSON Lines.
#pragma once

#include "match/api.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts unless the text is JSON, and empties it.
void fuzz_expect_json(Text *text);
