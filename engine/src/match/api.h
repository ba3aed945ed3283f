// The bodies of the REST API's replies (openapi.yaml). It knows nothing of sockets, tokens or
// files.
#pragma once

#include <stdatomic.h>

#include "match/archive.h"

enum { API_SCHEMA = 3, MAX_BODY_BYTES = 256 * 1024, MAX_LIST_ORDERS = 1000 };

typedef struct {
  Match *match;
  Archive *archive;
  // If set, this is given the match's line after each order. Once it has failed, the match is ahead
  // of what was kept, so nothing more of it may be shown or played.
  bool (*keep)(void *keeper, Match *match, Fault *fault);
  void *keeper;
  atomic_bool abandoned; // another thread may set this, to cut the built-in players short
} Api;

// Plays for the built-in players, until a remote side is to move or the game is over.
bool api_play_built_in(Api *api, Fault *fault);

// All that were given, as {"orders": [...]}, and the playing of such a list on another match. A
// built-in player gives its own order in place of the one listed.
void api_orders(Text *out, const Api *api);
bool api_play_again(Api *api, const json_t *orders, Fault *fault);

// `viewer` is NULL for a caller with no token.
void api_health(Text *out, const Api *api, const Viewer *viewer);
void api_scenario(Text *out, const Api *api, const Viewer *viewer);

// A `State`, or an `Update` from a version of the viewer if `since` is not NONE.
void api_state(Text *out, Api *api, const Viewer *viewer, int since);

// Plays the orders in a request's body. On failure it has written nothing, and, unless the code is
// `record_failed`, changed nothing.
bool api_action(Text *out, Api *api, const Viewer *viewer, const char *body, size_t length,
                Fault *fault);

// Whether the fault is `record_failed`, after which the API must not be called again.
bool api_is_broken_by(const Fault *fault);

void api_failure(Text *out, const Fault *fault);
