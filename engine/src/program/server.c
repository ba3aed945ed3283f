#include "program/server.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>

#include "program/connections.h"
#include "program/tokens.h"

enum { MAX_WAIT_SECONDS = 300 };

// Made from openapi.generated.json by program.mk.
extern const unsigned char CONTRACT[];
extern const size_t CONTRACT_LENGTH;

struct Server {
  Api api;
  Tokens tokens;
  Connections *connections;
  Text url, reply;
  Fault broken, cause; // why the game cannot go on: as callers are told it, and in full
};

// Every other code is an order that the rules refuse: 422.
static const struct {
  const char *code;
  int status;
} STATUSES[] = {
    {"bad_json", 400},           {"bad_request", 400}, {"bad_action", 400},
    {"unauthorized", 401},       {"spectator", 403},   {"not_found", 404},
    {"method_not_allowed", 405}, {"stale_state", 409}, {"not_your_turn", 409},
    {"game_over", 409},          {"too_large", 413},   {"record_failed", 507},
};

static void answer(Server *server, Call *call, int status) {
  call_answer(call, status, server->reply.bytes, server->reply.length);
  server->reply.length = 0;
}

static void refuse(Server *server, Call *call, const Fault *fault) {
  int status = 422;
  for (int i = 0; i < COUNT_OF(STATUSES); i++)
    if (strcmp(STATUSES[i].code, fault->code) == 0) status = STATUSES[i].status;
  api_failure(&server->reply, fault);
  answer(server, call, status);
}

static const Viewer *viewer_of(const Server *server, const Call *call) {
  return call->caller ? &server->api.match->viewers[call->caller - 1] : NULL;
}

static void answer_state(void *context, Call *call) {
  Server *server = context;
  api_state(&server->reply, &server->api, viewer_of(server, call), call->since);
  answer(server, call, HTTP_OK);
}

static bool has_news(const Server *server, const Call *call) {
  const State *state = server->api.match->game.state;
  const Viewer *viewer = viewer_of(server, call);
  if (state->outcome) return true;
  return call->since == NONE ? state->side == viewer->side : viewer->version > call->since;
}

static void release_poll(void *context, Call *call) {
  Server *server = context;
  if (server->broken.code)
    refuse(server, call, &server->broken);
  else if (has_news(server, call))
    answer_state(server, call);
}

// Reads digits, with a decimal point if `fraction` allows one. Negative if it is anything else.
static double read_amount(const char *text, bool fraction) {
  char *end;
  double value = strtod(text, &end);
  bool plain = *text && !text[strspn(text, fraction ? "0123456789.e-" : "0123456789")];
  return plain && !*end ? value : -1;
}

static bool read_parameter(const struct evkeyval *parameter, const Viewer *viewer, int *since,
                           double *wait, Fault *fault) {
  if (strcmp(parameter->key, "wait") == 0) {
    *wait = read_amount(parameter->value, true);
    return (*wait >= 0 && *wait <= MAX_WAIT_SECONDS) ||
           fail(fault, "bad_request", "\"wait\" must be from 0 to %d seconds.", MAX_WAIT_SECONDS);
  }
  if (strcmp(parameter->key, "since") != 0)
    return fail(fault, "bad_request", "/state takes \"since\" and \"wait\", and no \"%.60s\".",
                parameter->key);
  double version = read_amount(parameter->value, false);
  if (version < 0 || version > viewer->version)
    return fail(fault, "bad_request", "\"since\" must be one of your versions, from 0 to %d.",
                viewer->version);
  *since = (int)version;
  return true;
}

static bool get_state(Server *server, Call *call, Fault *fault) {
  const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(call->request));
  struct evkeyvalq parameters;
  if (evhttp_parse_query_str(query ? query : "", &parameters) != 0)
    return fail(fault, "bad_request", "The query must look like ?since=3&wait=60.");
  double wait = 0;
  call->since = NONE;
  for (const struct evkeyval *next = parameters.tqh_first; next; next = next->next.tqe_next)
    if (!read_parameter(next, viewer_of(server, call), &call->since, &wait, fault)) break;
  evhttp_clear_headers(&parameters);
  if (fault->code) return false;
  if (wait > 0 && !has_news(server, call))
    call_hold(call, wait);
  else
    answer_state(server, call);
  return true;
}

static bool post_action(Server *server, Call *call, Fault *fault) {
  struct evbuffer *input = evhttp_request_get_input_buffer(call->request);
  size_t length = evbuffer_get_length(input);
  const char *body = length ? (const char *)evbuffer_pullup(input, -1) : "";
  if (api_action(&server->reply, &server->api, viewer_of(server, call), body, length, fault)) {
    answer(server, call, HTTP_OK);
  } else if (api_is_broken_by(fault)) {
    // The fault names a path, which is for whoever started the engine and not for a player.
    fail(&server->broken, fault->code,
         "The game's record cannot be written, so the engine stops. A new one goes on from it.");
    server->cause = *fault;
    connections_stop_soon(server->connections);
  } else {
    return false;
  }
  connections_visit_held(server->connections, release_poll);
  return true;
}

static bool get_health(Server *server, Call *call, Fault *fault) {
  (void)fault;
  api_health(&server->reply, &server->api, viewer_of(server, call));
  answer(server, call, HTTP_OK);
  return true;
}

static bool get_scenario(Server *server, Call *call, Fault *fault) {
  (void)fault;
  api_scenario(&server->reply, &server->api);
  answer(server, call, HTTP_OK);
  return true;
}

static bool get_contract(Server *server, Call *call, Fault *fault) {
  (void)server, (void)fault;
  call_answer(call, HTTP_OK, (const char *)CONTRACT, CONTRACT_LENGTH);
  return true;
}

// Each handler answers or holds the call, or else fails.
static const struct Route {
  const char *path;
  enum evhttp_cmd_type method;
  bool needs_token;
  bool (*handle)(Server *server, Call *call, Fault *fault);
} ROUTES[] = {
    {"/action", EVHTTP_REQ_POST, true, post_action},
    {"/state", EVHTTP_REQ_GET, true, get_state},
    {"/healthz", EVHTTP_REQ_GET, false, get_health},
    {"/scenario", EVHTTP_REQ_GET, true, get_scenario},
    {"/openapi.json", EVHTTP_REQ_GET, false, get_contract},
};

static bool identify(Server *server, Call *call, const struct Route *route, Fault *fault) {
  const char *header =
      evhttp_find_header(evhttp_request_get_input_headers(call->request), "Authorization");
  const Viewer *viewer = header ? tokens_find(&server->tokens, header) : NULL;
  call->caller = viewer ? 1 + (int)(viewer - server->api.match->viewers) : 0;
  if (viewer || (!header && !route->needs_token)) return true;
  evhttp_add_header(evhttp_request_get_output_headers(call->request), "WWW-Authenticate", "Bearer");
  return fail(fault, "unauthorized", "%s Send your side's as \"Authorization: Bearer TOKEN\".",
              header ? "That is no token of this game." : "This call needs a token.");
}

static bool dispatch(Server *server, Call *call, Fault *fault) {
  const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(call->request));
  for (const struct Route *route = ROUTES; path && route < ROUTES + COUNT_OF(ROUTES); route++) {
    if (strcmp(path, route->path) != 0) continue;
    if (evhttp_request_get_command(call->request) == route->method)
      return identify(server, call, route, fault) && route->handle(server, call, fault);
    const char *method = route->method == EVHTTP_REQ_GET ? "GET" : "POST";
    evhttp_add_header(evhttp_request_get_output_headers(call->request), "Allow", method);
    return fail(fault, "method_not_allowed", "Use %s %s.", method, path);
  }
  return fail(fault, "not_found",
              "The calls are GET /healthz, /scenario, /state and /openapi.json, and POST /action.");
}

static void on_request(void *context, Call *call) {
  Server *server = context;
  Fault fault;
  fault.code = NULL;
  if (server->broken.code)
    refuse(server, call, &server->broken);
  else if (!dispatch(server, call, &fault))
    refuse(server, call, &fault);
}

static bool listen_as_told(Server *server, const json_t *job, Fault *fault) {
  const json_t *host = json_object_get(job, "host"), *port_json = json_object_get(job, "port");
  int64_t port = 0;
  if (port_json && !whole_number_from_json(port_json, 0, UINT16_MAX, &port))
    return fail(fault, "bad_job", "The port must be a whole number from 0 to %d.", UINT16_MAX);
  if (host && !json_is_string(host)) return fail(fault, "bad_job", "The host must be a string.");
  server->connections =
      connections_listen(host ? json_string_value(host) : "127.0.0.1", (int)port,
                         (Handlers){on_request, answer_state, server}, &server->url, fault);
  return server->connections != NULL;
}

Server *server_new(Match *match, Record *record, const json_t *job, Fault *fault) {
  Server *server = allocate(1, sizeof *server);
  server->api = (Api){match, record, archive_new(match)};
  if (tokens_init(&server->tokens, match, json_object_get(job, "tokens"), fault) &&
      listen_as_told(server, job, fault))
    return server;
  server_free(server);
  return NULL;
}

void server_free(Server *server) {
  if (server->connections) connections_free(server->connections);
  archive_free(server->api.archive);
  text_release(&server->url);
  text_release(&server->reply);
  free(server);
}

void server_write_address(Text *out, Server *server) {
  put_string(out, "url", text_string(&server->url));
  tokens_write(out, &server->tokens);
}

void server_run(Server *server, Fault *fault) {
  connections_run(server->connections);
  *fault = server->cause;
}
