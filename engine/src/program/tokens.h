// The bearer tokens of a match: one for each remote side, and one for the spectator.
#pragma once

#include "match/match.h"

enum { MIN_TOKEN_LENGTH = 16, MAX_TOKEN_LENGTH = 128 };

typedef struct {
  const Match *match;
  char secrets[MAX_SIDES + 1][MAX_TOKEN_LENGTH + 1]; // by viewer, padded with NULs; empty for none
} Tokens;

// Takes those in `given`, an object by viewer or NULL, and draws the rest from the system's source.
bool tokens_init(Tokens *tokens, const Match *match, const json_t *given, Fault *fault);

// The viewer that an Authorization header names, or NULL. The time taken tells nothing of a token.
const Viewer *tokens_find(const Tokens *tokens, const char *authorization);

// The member `tokens`.
void tokens_write(Text *out, const Tokens *tokens);
