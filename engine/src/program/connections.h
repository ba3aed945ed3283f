// The HTTP server's sockets: it listens, limits its connections and sends JSON.
//
// No connection times out, since an agent may think for hours between two calls. Instead, one
// connection too many closes the longest idle of the caller that has the most, so that nobody's
// slow or abandoned connections can keep a player out.
#pragma once

#include <event2/http.h>

#include "match/fault.h"

enum { MAX_CONNECTIONS = 128, MAX_HEADER_BYTES = 16 * 1024, MAX_CALLERS = MAX_SIDES + 2 };

typedef struct Connections Connections;

// A request, until it is answered.
typedef struct {
  struct evhttp_request *request;
  int caller;    // below MAX_CALLERS; 0 until the connection shows a token
  void *pending; // the handler's own, until it answers
} Call;

typedef struct {
  void (*on_request)(void *context, Call *call); // must answer it, now or later
  void (*on_gone)(void *context, Call *call);    // its connection closed: it must not be answered
  void (*on_freed)(void *context);               // the last word after connections_close
  void *context;
} Handlers;

// `host` is a numeric address or localhost, and port 0 is any free one. Adds the URL to `url`.
Connections *connections_listen(struct event_base *base, const char *host, int port,
                                Handlers handlers, Text *url, Fault *fault);

// Stops listening, and closes every connection a moment later, so that the last answers get out.
void connections_close(Connections *connections);

void call_answer(Call *call, int status, const char *json, size_t length);
