#include "program/routes.h"

#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <inttypes.h>
#include <stdio.h>

#include "match/copy.h"
#include "match/sim.h"

enum { MAX_WAIT_SECONDS = 300, MAX_IMAGINED = 256 };

// Made from openapi.generated.json by program.mk.
extern const unsigned char CONTRACT[];
extern const size_t CONTRACT_LENGTH;

// Every other code is an order that the rules refuse: 422.
static const struct {
  const char *code;
  int status;
} STATUSES[] = {
    {"bad_json", 400},      {"bad_request", 400},        {"bad_action", 400},
    {"bad_job", 400},       {"bad_controls", 400},       {"bad_guess", 400},
    {"unauthorized", 401},  {"spectator", 403},          {"not_imagined", 403},
    {"not_found", 404},     {"method_not_allowed", 405}, {"stale_state", 409},
    {"not_your_turn", 409}, {"game_over", 409},          {"game_closed", 410},
    {"too_large", 413},     {"too_many_games", 429},     {"record_failed", 507},
};

int routes_status(const Request *request) {
  if (!request->fault.code) return HTTP_OK;
  for (int i = 0; i < COUNT_OF(STATUSES); i++)
    if (strcmp(STATUSES[i].code, request->fault.code) == 0) return STATUSES[i].status;
  return 422;
}

static bool has_news(const Request *request) {
  const State *state = request->table->api.match->game.state;
  const Viewer *viewer = request_viewer(request);
  if (state->outcome) return true;
  return request->since == NONE ? state->side == viewer->side : viewer->version > request->since;
}

static bool get_state(Request *request) {
  const Viewer *viewer = request_viewer(request);
  int since = request->since;
  if (since != NONE && (since < viewer->first_version || since > viewer->version))
    fail(&request->fault, "bad_request", "\"since\" must be one of your versions, from %d to %d.",
         viewer->first_version, viewer->version);
  else if (request->wait > 0 && !has_news(request))
    return false;
  else
    api_state(&request->reply, &request->table->api, viewer, since);
  return true;
}

// A list that was stopped by a refusal has been answered, with the refusal inside the reply.
static bool post_action(Request *request) {
  if (api_action(&request->reply, &request->table->api, request_viewer(request),
                 request->body.bytes, request->body.length, &request->fault))
    request->fault.code = NULL;
  return true;
}

static bool get_health(Request *request) {
  // A caller with no token is told the version of some viewer.
  if (request->viewer == NONE) match_resume_onlookers(request->table->api.match);
  api_health(&request->reply, &request->table->api, request_viewer(request));
  return true;
}

static bool get_scenario(Request *request) {
  api_scenario(&request->reply, &request->table->api, request_viewer(request));
  return true;
}

static bool get_contract(Request *request) {
  text_add(&request->reply, (const char *)CONTRACT, CONTRACT_LENGTH);
  return true;
}

static void write_path(Text *out, const char *key, const Table *table, int viewer) {
  put_key(out, key);
  text_printf(out, "\"/imagined/%" PRIu32 "/%d\"", table->id, viewer);
}

static void write_paths(Text *out, const Table *table) {
  const Match *match = table->api.match;
  Nest reply = put_object(out, NULL);
  write_path(out, "path", table, match->game.state->side);
  Nest paths = put_object(out, "paths");
  for (int i = 0; i < match->viewer_count; i++) {
    put_name(out, match->viewers[i].name);
    write_path(out, NULL, table, i);
  }
  put_end(out, paths);
  put_end(out, reply);
}

static bool check_room(const Table *real, int imaginer, Fault *fault) {
  int count = 0;
  for (const Table *table = real->imagined; table; table = table->next)
    count += table->imaginer == imaginer;
  return count < MAX_IMAGINED ||
         fail(fault, "too_many_games", "A side has at most %d imagined games open. Close some.",
              MAX_IMAGINED);
}

// A game imagined in an imagined one stands beside it, and belongs to the same caller.
static bool post_imagine(Request *request) {
  Table *from = request->table, *real = from->parent ? from->parent : from;
  int imaginer = from->parent ? from->imaginer : request->viewer;
  Fault *fault = &request->fault;
  if (!check_room(real, imaginer, fault)) return true;
  json_t *body = request->body.length
                     ? input_parse(request->body.bytes, request->body.length, fault)
                     : json_object();
  if (!body) return true;
  Table *table = table_new(from->hall);
  table = table_seat(
      table, copy_imagine(&table->setup, from->api.match, request_viewer(request), body, fault));
  json_decref(body);
  if (!table) return true;
  table->parent = real;
  table->imaginer = imaginer;
  table->id = real->hall->first_id + ++real->ids[imaginer];
  table->next = real->imagined;
  real->imagined = table;
  write_paths(&request->reply, table);
  return true;
}

bool routes_rollout(Request *request) {
  Api *api = &request->table->api;
  json_t *body = input_parse(request->body.bytes, request->body.length, &request->fault);
  if (body) sim_rollout(&request->reply, api->match, body, &api->abandoned, &request->fault);
  json_decref(body);
  return true;
}

typedef enum { FOR_ANYONE, FOR_VIEWERS, FOR_IMAGINED } Access;

// Closing is no operation of the table's: it does not wait its turn.
static const struct Route {
  const char *path, *method;
  Access access;
  Pace pace;
  bool (*run)(Request *request);
} ROUTES[] = {
    {"/action", "POST", FOR_VIEWERS, PACE_PLAY, post_action},
    {"/state", "GET", FOR_VIEWERS, PACE_QUICK, get_state},
    {"/healthz", "GET", FOR_ANYONE, PACE_QUICK, get_health},
    {"/scenario", "GET", FOR_VIEWERS, PACE_QUICK, get_scenario},
    {"/openapi.json", "GET", FOR_ANYONE, PACE_QUICK, get_contract},
    {"/imagine", "POST", FOR_VIEWERS, PACE_QUICK, post_imagine},
    {"/rollout", "POST", FOR_IMAGINED, PACE_ROLLOUT, routes_rollout},
    {"/close", "POST", FOR_IMAGINED, PACE_QUICK, NULL},
};

// A target taken apart: [/imagined/ID/VIEWER]PATH[?QUERY]
typedef struct {
  bool imagined;
  int64_t id, viewer;
  const struct Route *route; // NULL if there is none
  const char *query;
} Target;

static Target read_target(const char *text) {
  static const char PREFIX[] = "/imagined/";
  Target target = {.imagined = strncmp(text, PREFIX, sizeof PREFIX - 1) == 0};
  if (target.imagined) {
    char *end;
    target.id = strtoll(text + sizeof PREFIX - 1, &end, 10);
    target.viewer = *end == '/' ? strtoll(end + 1, &end, 10) : NONE;
    text = end;
  }
  size_t length = strcspn(text, "?");
  target.query = text + length + (text[length] == '?');
  for (const struct Route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++)
    if (strlen(route->path) == length && memcmp(route->path, text, length) == 0)
      target.route = route;
  return target;
}

const char *routes_method(const char *target) {
  const struct Route *route = read_target(target).route;
  return route ? route->method : NULL;
}

// Reads digits, with a decimal point if `fraction` allows one. Negative if it is anything else.
static double read_amount(const char *text, bool fraction) {
  char *end;
  double value = strtod(text, &end);
  bool plain = *text && !text[strspn(text, fraction ? "0123456789.e-" : "0123456789")];
  return plain && !*end ? value : -1;
}

static bool read_parameter(const struct evkeyval *parameter, Request *request) {
  Fault *fault = &request->fault;
  if (strcmp(parameter->key, "wait") == 0) {
    request->wait = read_amount(parameter->value, true);
    return (request->wait >= 0 && request->wait <= MAX_WAIT_SECONDS) ||
           fail(fault, "bad_request", "\"wait\" must be from 0 to %d seconds.", MAX_WAIT_SECONDS);
  }
  if (strcmp(parameter->key, "since") != 0)
    return fail(fault, "bad_request", "/state takes \"since\" and \"wait\", and no \"%.60s\".",
                parameter->key);
  double version = read_amount(parameter->value, false);
  request->since = version < 0 || version > INT32_MAX ? INT32_MAX : (int)version; // never one
  return true;
}

static bool read_query(const char *query, Request *request) {
  if (!*query) return true;
  struct evkeyvalq parameters;
  if (evhttp_parse_query_str(query, &parameters) != 0)
    return fail(&request->fault, "bad_request", "The query must look like ?since=3&wait=60.");
  for (const struct evkeyval *next = parameters.tqh_first; next; next = next->next.tqe_next)
    if (!read_parameter(next, request)) break;
  evhttp_clear_headers(&parameters);
  return !request->fault.code;
}

static bool check_call(const Target *target, const char *method, Request *request) {
  const struct Route *route = target->route;
  Fault *fault = &request->fault;
  if (!route)
    return fail(fault, "not_found",
                "The calls are GET /healthz, /scenario, /state and /openapi.json, and POST /action "
                "and /imagine. An imagined game also has POST /rollout and /close.");
  if (strcmp(method, route->method) != 0)
    return fail(fault, "method_not_allowed", "Use %s %s.", route->method, route->path);
  if (fault->code) return false;
  if (request->viewer == NONE && (route->access != FOR_ANYONE || target->imagined))
    return fail(fault, "unauthorized",
                "This call needs a token. Send your side's as \"Authorization: Bearer TOKEN\".");
  if (route->access == FOR_IMAGINED && !target->imagined)
    return fail(fault, "not_imagined", "Only an imagined game has %s. POST /imagine makes one.",
                route->path);
  if (request->body.length > MAX_BODY_BYTES)
    return fail(fault, "too_large", "A body holds at most %d bytes.", MAX_BODY_BYTES);
  return route->run != get_state || read_query(target->query, request);
}

// Also makes the request that of the imagined game's viewer.
static Table *find_imagined(Table *real, const Target *target, Request *request) {
  for (Table *table = real->imagined; table; table = table->next) {
    if (table->id != target->id || table->imaginer != request->viewer) continue;
    if (target->viewer < 0 || target->viewer >= table->api.match->viewer_count) break;
    request->viewer = (int)target->viewer;
    return table;
  }
  fail(&request->fault, "game_closed",
       "You have no such imagined game. It was closed, or its engine was restarted.");
  return NULL;
}

void routes_submit(Table *table, Request *request, const char *method, const char *text) {
  Target target = read_target(text);
  if (!check_call(&target, method, request) ||
      (target.imagined && !(table = find_imagined(table, &target, request)))) {
    request_answer(request);
  } else if (!target.route->run) {
    text_add_string(&request->reply, "{}");
    table_close(table, request);
  } else {
    request->run = target.route->run;
    request->pace = target.route->pace;
    table_submit(table, request);
  }
}
