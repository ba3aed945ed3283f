// Each line is a request down the pipe, as [GAME, VIEWER, VERB, TARGET, BODY], with the scenario of
// fixtures/theatre.json in slot 0. With a sixth item, the next is sent before this one is answered.
// A line that is no such list is sent as it is. Every request must get one reply, which is JSON.
#include "program/pipe.h"

#include <assert.h>
#include <stdio.h>

#include "fuzz.h"

enum { GAMES = 8, MOST_ROLLOUTS = 2 };

static Hall hall;
static Pipe *host;
static Text out;
static int sent, answered;

static void check_reply(void *unused) {
  (void)unused;
  int start = 0;
  sscanf(text_string(&out), "%*d %*d %*d %n", &start);
  assert(start > 0 && memchr(out.bytes, '\n', out.length) == out.bytes + out.length - 1);
  fuzz_expect_json(&(Text){out.bytes + start, out.length - (size_t)start, 0});
  out.length = 0;
  answered++;
}

// Only games that are closed at the end are made. Nothing may touch a file or a socket.
static bool is_contained(long long game, const char *verb, const char *target) {
  return game < GAMES && strcmp(verb, "record") != 0 && strcmp(verb, "serve") != 0 &&
         strcmp(verb, "analyze") != 0 &&
         (strcmp(verb, "copy") != 0 || strtoll(target, NULL, 10) < GAMES) &&
         !strpbrk(verb, " \n") && !strpbrk(target, " \n");
}

static void send_bytes(const char *bytes, size_t length) {
  Fault fault = {0};
  sent += pipe_take(host, bytes, length, &fault) > 0;
}

static void send_request(int game, int viewer, const char *verb, const char *target, json_t *body) {
  Text json = {0}, request = {0};
  if (body) put_json(&json, NULL, body);
  text_printf(&request, "1 %d %d %s %s %zu\n", game, viewer, verb, target, json.length);
  text_add(&request, json.bytes, json.length);
  send_bytes(request.bytes, request.length);
  text_release(&json);
  text_release(&request);
}

static void wait_for_replies(int but) {
  while (answered + but < sent) event_base_loop(hall.base, EVLOOP_ONCE);
}

// With no verb of the owner's, it can make nothing that lasts.
static void send_raw(const char *line, size_t length) {
  Text request = {0};
  text_add(&request, line, length);
  text_add_string(&request, "\n{}");
  if (strstr(text_string(&request), " GET ") && !strstr(request.bytes, "record") &&
      !strstr(request.bytes, "serve") && !strstr(request.bytes, "analyze") &&
      !strstr(request.bytes, "copy"))
    send_bytes(request.bytes, request.length);
  text_release(&request);
}

static void send_line(const char *line, size_t length) {
  json_t *list = json_loadb(line, length, 0, NULL), *body;
  int game, viewer;
  const char *verb, *target;
  int open = sent - answered;
  if (json_unpack(list, "[iisso]", &game, &viewer, &verb, &target, &body) != 0) {
    send_raw(line, length);
  } else if (is_contained(game, verb, target)) {
    if (json_number_value(json_object_get(body, "games")) > MOST_ROLLOUTS)
      json_object_set_new(body, "games", json_integer(MOST_ROLLOUTS));
    send_request(game, viewer, verb, target, json_is_null(body) ? NULL : body);
    if (json_array_size(list) == 5 && !strchr(target, '?')) wait_for_replies(open);
  }
  json_decref(list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static json_t *theatre;
  if (!host) {
    theatre = json_load_file(THEATRE, 0, NULL);
    hall.base = event_base_new();
    hall.workers = hall.rollers = workers_new(hall.base);
    host = pipe_new(&hall, &out, check_reply, NULL);
  }
  send_request(NONE, NONE, "scenario", "0", theatre);
  for (size_t start = 0, end = 0; start < size; start = ++end) {
    while (end < size && data[end] != '\n') end++;
    send_line((const char *)data + start, end - start);
  }
  for (int game = 0; game < GAMES; game++) send_request(game, NONE, "close", "-", NULL);
  wait_for_replies(0);
  assert(answered == sent);
  return 0;
}
