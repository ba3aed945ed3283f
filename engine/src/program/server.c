#include "program/server.h"

#include <event2/buffer.h>

#include "program/connections.h"
#include "program/routes.h"
#include "program/tokens.h"

struct Server {
  Table *table; // NULL once it is closed
  Tokens tokens;
  Connections *connections;
  Witness witness;
  Text url;
  int users; // its connections as a whole, and each request that is not yet answered
};

// What a request knows of where it came from.
typedef struct {
  Server *server;
  Call *call; // NULL once the connection has closed
} Caller;

static void release(void *context) {
  Server *server = context;
  if (--server->users > 0) return;
  text_release(&server->url);
  free(server);
}

static const char *target_of(const Call *call) {
  const char *target = evhttp_request_get_uri(call->request);
  const char *host = *target == '/' ? NULL : strstr(target, "://");
  return host ? host + 3 + strcspn(host + 3, "/") : target;
}

static void send_reply(Call *call, Request *request) {
  struct evkeyvalq *headers = evhttp_request_get_output_headers(call->request);
  int status = routes_status(request);
  if (status == 401) evhttp_add_header(headers, "WWW-Authenticate", "Bearer");
  if (status == 405) evhttp_add_header(headers, "Allow", routes_method(target_of(call)));
  // The fault names a path, which is for whoever started the game and not for a player.
  if (api_is_broken_by(&request->fault))
    fail(&request->fault, request->fault.code,
         "The game's record cannot be written, so the game stops. It can go on from that record.");
  if (request->fault.code) api_failure(&request->reply, &request->fault);
  call_answer(call, status, request->reply.bytes, request->reply.length);
}

static void answer(Request *request) {
  Caller *caller = request->caller;
  Server *server = caller->server;
  if (server->table && request->table == server->table && (request->played || server->table->fault))
    server->witness.tell(server->witness.context, server->witness.game, request);
  if (caller->call) send_reply(caller->call, request);
  free(caller);
  release(server);
}

// Its request is still carried out, but is held no longer.
static void on_gone(void *context, Call *call) {
  (void)context;
  Request *request = call->pending;
  ((Caller *)request->caller)->call = NULL;
  if (request->timer) event_active(request->timer, EV_TIMEOUT, 0);
}

static void identify(Server *server, Call *call, Request *request) {
  const char *header =
      evhttp_find_header(evhttp_request_get_input_headers(call->request), "Authorization");
  const Viewer *viewer = header ? tokens_find(&server->tokens, header) : NULL;
  if (viewer) request->viewer = (int)(viewer - server->table->api.match->viewers);
  call->caller = request->viewer + 1;
  if (header && !viewer)
    fail(&request->fault, "unauthorized",
         "That is no token of this game. Send your side's as \"Authorization: Bearer TOKEN\".");
}

static void on_request(void *context, Call *call) {
  Server *server = context;
  Caller *caller = allocate(1, sizeof *caller);
  *caller = (Caller){server, call};
  server->users++;
  Request *request = call->pending = request_new(answer, caller);
  if (!server->table) {
    table_fail_closed(&request->fault);
    request_answer(request);
    return;
  }
  struct evbuffer *input = evhttp_request_get_input_buffer(call->request);
  text_add(&request->body, (const char *)evbuffer_pullup(input, -1), evbuffer_get_length(input));
  identify(server, call, request);
  enum evhttp_cmd_type method = evhttp_request_get_command(call->request);
  routes_submit(server->table, request,
                method == EVHTTP_REQ_GET    ? "GET"
                : method == EVHTTP_REQ_POST ? "POST"
                                            : "",
                target_of(call));
}

static bool listen_as_told(Server *server, const json_t *options, Fault *fault) {
  const json_t *host = input_member(options, "host"), *port_json = input_member(options, "port");
  int64_t port = 0;
  if (port_json && !whole_number_from_json(port_json, 0, UINT16_MAX, &port))
    return fail(fault, "bad_job", "The port must be a whole number from 0 to %d.", UINT16_MAX);
  if (host && !json_is_string(host)) return fail(fault, "bad_job", "The host must be a string.");
  server->connections = connections_listen(
      server->table->hall->base, host ? json_string_value(host) : "127.0.0.1", (int)port,
      (Handlers){on_request, on_gone, release, server}, &server->url, fault);
  return server->connections != NULL;
}

Server *server_open(Table *table, const json_t *options, Witness witness, Fault *fault) {
  Server *server = allocate(1, sizeof *server);
  *server = (Server){.table = table, .witness = witness, .users = 1};
  if (tokens_init(&server->tokens, table->api.match, json_object_get(options, "tokens"), fault) &&
      listen_as_told(server, options, fault))
    return server;
  release(server);
  return NULL;
}

void server_write_address(Text *out, Server *server) {
  put_string(out, "url", text_string(&server->url));
  tokens_write(out, &server->tokens);
}

void server_close(Server *server) {
  server->table = NULL;
  connections_close(server->connections);
}
