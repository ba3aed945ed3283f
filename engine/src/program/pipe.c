#include "program/pipe.h"

#include <limits.h>

#include "match/copy.h"
#include "match/result_json.h"
#include "program/commands.h"
#include "program/routes.h"
#include "program/server.h"

enum { MAX_HEAD_BYTES = 4096 };

typedef struct {
  Table *table;
  Server *server;
} Place;

struct Pipe {
  Hall *hall;
  Text *out;
  void (*flush)(void *context);
  void *context;
  Source *scenarios[MAX_SCENARIOS];
  Place games[MAX_GAMES];
};

static void add_number(Text *out, int64_t number) {
  text_add_int(out, number);
  text_add_string(out, " ");
}

static void send_line(Pipe *pipe, int64_t number, int status, int steps, const Text *json) {
  add_number(pipe->out, number);
  add_number(pipe->out, status);
  add_number(pipe->out, steps);
  text_add(pipe->out, json->bytes, json->length);
  if (json->length == 0) text_add_string(pipe->out, "{}");
  if (pipe->out->bytes[pipe->out->length - 1] != '\n') text_add_string(pipe->out, "\n");
}

static void answer(Request *request) {
  Pipe *pipe = request->caller;
  const Table *table = request->table;
  if (request->fault.code) api_failure(&request->reply, &request->fault);
  send_line(pipe, request->number, routes_status(request),
            table && !table->parent ? table->steps : NONE, &request->reply);
  pipe->flush(pipe->context);
}

// The owner must hear of orders given over HTTP, or it could not play them again after a crash.
static void tell_owner(void *context, int game, Request *request) {
  Pipe *pipe = context;
  Text json = {0};
  Nest notice = put_object(&json, NULL);
  put_int(&json, "game", game);
  if (request->played) {
    put_int(&json, "viewer", request->viewer);
    put_string(&json, "body", text_string(&request->body));
  } else {
    Nest error = put_object(&json, "error");
    fault_write(&json, request->table->fault);
    put_end(&json, error);
  }
  put_end(&json, notice);
  send_line(pipe, 0, 0, request->table->steps, &json);
  pipe->flush(pipe->context);
  text_release(&json);
}

// Gives `use` the request's body, parsed. It is an operation that is never held.
static bool with_body(Request *request, void (*use)(Request *request, const json_t *body)) {
  json_t *body = input_parse(request->body.bytes, request->body.length, &request->fault);
  if (body) use(request, body);
  json_decref(body);
  return true;
}

static bool check_slot(int slot, int count, Fault *fault) {
  return (slot >= 0 && slot < count) ||
         fail(fault, "bad_request", "A slot is a number from 0 to %d.", count - 1);
}

static bool check_free(Pipe *pipe, int game, Fault *fault) {
  return check_slot(game, MAX_GAMES, fault) &&
         (!pipe->games[game].table || fail(fault, "bad_request", "Game %d is in use.", game));
}

static void load_scenario(Request *request, const json_t *body) {
  Pipe *pipe = request->caller;
  if (!check_slot(request->slot, MAX_SCENARIOS, &request->fault)) return;
  source_release(pipe->scenarios[request->slot]);
  pipe->scenarios[request->slot] = source_from_json(body, &request->fault);
}

static void start(Request *request, const json_t *body) {
  Pipe *pipe = request->caller;
  Fault *fault = &request->fault;
  if (!check_free(pipe, request->game, fault) || !check_slot(request->slot, MAX_SCENARIOS, fault))
    return;
  Source *source = pipe->scenarios[request->slot];
  if (!source) {
    fail(fault, "bad_scenario", "No scenario is loaded in slot %d.", request->slot);
    return;
  }
  Table *table = table_new(pipe->hall);
  bool valid = setup_from_source(&table->setup, source, body, fault);
  pipe->games[request->game].table = table_seat(table, valid ? match_new(&table->setup) : NULL);
}

static void open_record(Request *request, const json_t *body) {
  Table *table = request->table;
  Match *match = table->api.match;
  const char *path = json_string_value(json_object_get(body, "path"));
  const json_t *steps_json = input_member(body, "take_back_to");
  int64_t steps = NONE;
  if (!path || (steps_json && !whole_number_from_json(steps_json, 0, INT_MAX, &steps))) {
    fail(&request->fault, "bad_job", "A record is a path, and steps are a whole number.");
  } else if (table->record.path || match->line.length == 0 || match->order_count > 0) {
    fail(&request->fault, "bad_request", "Only a game that was just started can take a record.");
  } else {
    match_resume_onlookers(match);
    Cut cut = {(int)steps, json_is_true(json_object_get(body, "always"))};
    if (!record_open(&table->record, path, match, cut, &request->fault)) return;
    table->api.keep = record_keep;
    table->api.keeper = &table->record;
    api_orders(&request->reply, &table->api);
  }
}

static void copy(Request *request, const json_t *body) {
  Pipe *pipe = request->caller;
  Fault *fault = &request->fault;
  if (!check_free(pipe, request->slot, fault)) return;
  const Match *from = request->table->api.match;
  const Viewer *viewer = request_viewer(request);
  Table *table = table_new(pipe->hall);
  pipe->games[request->slot].table =
      table_seat(table, viewer ? copy_imagine(&table->setup, from, viewer, body, fault)
                               : copy_clone(&table->setup, from, body, fault));
}

static void serve(Request *request, const json_t *body) {
  Pipe *pipe = request->caller;
  Server **server = &pipe->games[request->game].server;
  Witness witness = {tell_owner, pipe, request->game};
  if (!*server) *server = server_open(request->table, body, witness, &request->fault);
  if (!*server) return;
  Nest address = put_object(&request->reply, NULL);
  server_write_address(&request->reply, *server);
  put_end(&request->reply, address);
}

static bool run_record(Request *request) {
  return with_body(request, open_record);
}

static bool run_copy(Request *request) {
  return with_body(request, copy);
}

static bool run_serve(Request *request) {
  return with_body(request, serve);
}

static void play(Request *request, const json_t *body) {
  Api *api = &request->table->api;
  if (!api_play_again(api, json_object_get(body, "orders"), &request->fault) ||
      !api_play_built_in(api, &request->fault))
    return;
  Nest played = put_object(&request->reply, NULL);
  match_write_result(&request->reply, api->match);
  put_int(&request->reply, "orders", api->match->order_count);
  hash_write(&request->reply, api->match->game.state);
  put_end(&request->reply, played);
}

static bool run_play(Request *request) {
  return with_body(request, play);
}

static void analyze(Request *request, const json_t *body) {
  const char *path = json_string_value(json_object_get(body, "record"));
  FILE *file = fopen(path ? path : "", "r");
  replay_write_report(&request->reply, file, (ReplayWork){body, true});
  if (file) fclose(file);
}

static void work_on_analysis(Job *job) {
  with_body((Request *)job, analyze);
}

static void answer_job(Job *job) {
  request_answer((Request *)job);
}

// What only the owner may do at a table.
static const struct {
  const char *verb;
  Pace pace;
  bool (*run)(Request *request);
} COMMANDS[] = {
    {"record", PACE_SLOW, run_record},
    {"play", PACE_PLAY, run_play},
    {"copy", PACE_QUICK, run_copy},
    {"serve", PACE_QUICK, run_serve},
    {"rollout", PACE_ROLLOUT, routes_rollout},
};

static void submit(Pipe *pipe, Request *request, const char *verb, const char *target) {
  Place *game = &pipe->games[request->game];
  Table *table = game->table;
  if (strcmp(verb, "close") == 0) {
    if (game->server) server_close(game->server);
    *game = (Place){0};
    table_close(table, request);
    return;
  }
  for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (strcmp(verb, COMMANDS[i].verb) != 0) continue;
    request->run = COMMANDS[i].run;
    request->pace = COMMANDS[i].pace;
    table_submit(table, request);
    return;
  }
  routes_submit(table, request, verb, target);
}

static void dispatch(Pipe *pipe, Request *request, const char *verb, const char *target) {
  const Table *table =
      request->game >= 0 && request->game < MAX_GAMES ? pipe->games[request->game].table : NULL;
  if (strcmp(verb, "scenario") == 0) {
    with_body(request, load_scenario);
  } else if (strcmp(verb, "start") == 0) {
    with_body(request, start);
  } else if (strcmp(verb, "analyze") == 0) {
    request->job = (Job){.work = work_on_analysis, .done = answer_job};
    workers_add(pipe->hall->workers, &request->job);
    return;
  } else if (!table) {
    table_fail_closed(&request->fault);
  } else if (request->viewer < NONE || request->viewer >= table->api.match->viewer_count) {
    fail(&request->fault, "bad_request", "There is no viewer %d.", request->viewer);
  } else {
    submit(pipe, request, verb, target);
    return;
  }
  request_answer(request);
}

// A whole word that is a number from -1 to `max`, or else -2.
static int64_t read_number(const char *word, int64_t max) {
  char *end;
  int64_t number = strtoll(word, &end, 10);
  return *word && !*end && number >= NONE && number <= max ? number : NONE - 1;
}

size_t pipe_take(Pipe *pipe, const char *bytes, size_t length, Fault *fault) {
  enum { NUMBER, GAME, VIEWER, VERB, TARGET, LENGTH, WORDS };
  const char *end = memchr(bytes, '\n', length < MAX_HEAD_BYTES ? length : MAX_HEAD_BYTES);
  if (!end && length < MAX_HEAD_BYTES) return 0;
  size_t head_length = end ? (size_t)(end - bytes) : 0;
  char head[MAX_HEAD_BYTES], *rest = memcpy(head, bytes, head_length), *words[WORDS];
  head[head_length++] = '\0';
  for (int i = 0; i < WORDS; i++) words[i] = strsep(&rest, " ");
  int64_t body_length = words[LENGTH] && !rest ? read_number(words[LENGTH], MAX_JOB_BYTES) : NONE;
  int64_t number = read_number(words[NUMBER], MAX_SEED);
  if (body_length < 0 || number < 1)
    return fail(fault, "bad_request",
                "A request starts with a line NUMBER GAME VIEWER VERB TARGET LENGTH.");
  if (length - head_length < (size_t)body_length) return 0;

  Request *request = request_new(answer, pipe);
  request->number = number;
  request->game = (int)read_number(words[GAME], INT_MAX);
  request->viewer = (int)read_number(words[VIEWER], INT_MAX);
  request->slot = (int)read_number(words[TARGET], INT_MAX);
  text_add(&request->body, bytes + head_length, (size_t)body_length);
  dispatch(pipe, request, words[VERB], words[TARGET]);
  return head_length + (size_t)body_length;
}

Pipe *pipe_new(Hall *hall, Text *out, void (*flush)(void *context), void *context) {
  Pipe *pipe = allocate(1, sizeof *pipe);
  pipe->hall = hall;
  pipe->out = out;
  pipe->flush = flush;
  pipe->context = context;
  return pipe;
}
