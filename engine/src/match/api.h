// The bodies of the REST API's replies (openapi.yaml). It knows nothing of sockets or tokens.
#pragma once

#include "match/archive.h"
#include "program/record.h"

enum { API_SCHEMA = 3, MAX_BODY_BYTES = 256 * 1024, MAX_LIST_ORDERS = 1000 };

typedef struct {
  Match *match;
  Record *record;
  Archive *archive;
} Api;

// `viewer` is NULL for a caller with no token.
void api_health(Text *out, const Api *api, const Viewer *viewer);
void api_scenario(Text *out, const Api *api);

// A `State`, or an `Update` from a version of the viewer if `since` is not NONE.
void api_state(Text *out, Api *api, const Viewer *viewer, int since);

// Plays the orders in a request's body. On failure it has written nothing, and, unless the code is
// `record_failed`, changed nothing.
bool api_action(Text *out, Api *api, const Viewer *viewer, const char *body, size_t length,
                Fault *fault);

// Whether the fault is `record_failed`, after which the API must not be called again.
bool api_is_broken_by(const Fault *fault);

void api_failure(Text *out, const Fault *fault);
