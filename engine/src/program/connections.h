// The HTTP server's sockets: it listens, limits its connections, holds requests and sends JSON.
//
// No connection times out, since an agent may think for hours between two calls. Instead, one
// connection too many closes the longest idle of the caller that has the most, so that nobody's
// slow or abandoned connections can keep a player out.
#pragma once

#include <event2/http.h>

#include "match/fault.h"

enum { MAX_CONNECTIONS = 128, MAX_HEADER_BYTES = 16 * 1024, MAX_CALLERS = MAX_SIDES + 2 };

typedef struct Connections Connections;

// A request, and what its handler needs in order to answer it later.
typedef struct {
  struct evhttp_request *request;
  int caller; // below MAX_CALLERS; 0 until the connection shows a token
  int since;
} Call;

typedef struct {
  void (*on_request)(void *context, Call *call); // must answer or hold it
  void (*on_timeout)(void *context, Call *call); // must answer it
  void *context;
} Handlers;

// `host` is a numeric address or localhost, and port 0 is any free one. Adds the URL to `url`.
Connections *connections_listen(const char *host, int port, Handlers handlers, Text *url,
                                Fault *fault);
void connections_free(Connections *connections);

// Serves until connections_stop_soon, and a moment more so that the last answers get out.
void connections_run(Connections *connections);
void connections_stop_soon(Connections *connections);

void call_answer(Call *call, int status, const char *json, size_t length);
void call_hold(Call *call, double seconds);

// Gives each held call to `visit`, which may answer it.
void connections_visit_held(Connections *connections, void (*visit)(void *context, Call *call));
