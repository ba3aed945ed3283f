#include "program/tokens.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

static bool draw(char *secret, Fault *fault) {
  unsigned char bytes[16];
  if (getentropy(bytes, sizeof bytes) != 0)
    return fail(fault, "no_entropy", "The system gave no random bytes: %s.", strerror(errno));
  for (size_t i = 0; i < sizeof bytes; i++) snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
  return true;
}

static bool adopt(Tokens *tokens, int viewer, const json_t *given, Fault *fault) {
  const char *secret = json_string_value(given);
  size_t length = json_string_length(given);
  bool usable = length >= MIN_TOKEN_LENGTH && length <= MAX_TOKEN_LENGTH;
  for (size_t i = 0; usable && i < length; i++) usable = secret[i] > ' ' && secret[i] < 0x7f;
  for (int i = 0; usable && i < viewer; i++) usable = strcmp(secret, tokens->secrets[i]) != 0;
  if (!usable)
    return fail(fault, "bad_job",
                "The token of %s must be %d to %d visible ASCII characters, and its alone.",
                tokens->match->viewers[viewer].name, MIN_TOKEN_LENGTH, MAX_TOKEN_LENGTH);
  memcpy(tokens->secrets[viewer], secret, length);
  return true;
}

bool tokens_init(Tokens *tokens, const Match *match, const json_t *given, Fault *fault) {
  *tokens = (Tokens){.match = match};
  for (int i = 0; i < match->viewer_count; i++) {
    const Viewer *viewer = &match->viewers[i];
    if (viewer->side != SPECTATOR && match->players[viewer->side]) continue;
    const json_t *secret = json_object_get(given, viewer->name);
    if (!(secret ? adopt(tokens, i, secret, fault) : draw(tokens->secrets[i], fault))) return false;
  }
  return true;
}

const Viewer *tokens_find(const Tokens *tokens, const char *authorization) {
  static const char SCHEME[] = "Bearer ";
  if (strncasecmp(authorization, SCHEME, sizeof SCHEME - 1) != 0) return NULL;
  const char *start = authorization + sizeof SCHEME - 1;
  start += strspn(start, " ");
  size_t length = strlen(start);
  if (length < MIN_TOKEN_LENGTH || length > MAX_TOKEN_LENGTH) return NULL;
  char offered[MAX_TOKEN_LENGTH] = {0};
  memcpy(offered, start, length);

  const Viewer *found = NULL;
  for (int viewer = 0; viewer < tokens->match->viewer_count; viewer++) {
    volatile int difference = 0; // so that the compiler cannot stop at the first
    for (int i = 0; i < MAX_TOKEN_LENGTH; i++)
      difference |= offered[i] ^ tokens->secrets[viewer][i];
    if (difference == 0) found = &tokens->match->viewers[viewer];
  }
  return found;
}

void tokens_write(Text *out, const Tokens *tokens) {
  Nest object = put_object(out, "tokens");
  for (int i = 0; i < tokens->match->viewer_count; i++) {
    if (!tokens->secrets[i][0]) continue;
    put_name(out, tokens->match->viewers[i].name);
    put_string(out, NULL, tokens->secrets[i]);
  }
  put_end(out, object);
}
