#include "program/table.h"

// Up to these, the turn of a quick player takes about a millisecond.
enum { FEW_UNITS = 200, FEW_HEXES = 128 * 128 };
static const char *const QUICK_PLAYERS[] = {"cpu", "idle", "random", "rush"};

Table *table_new(Hall *hall) {
  Table *table = allocate(1, sizeof *table);
  table->hall = hall;
  return table;
}

static void table_free(Table *table) {
  if (table->api.match) {
    archive_free(table->api.archive);
    match_free(table->api.match);
  }
  record_close(&table->record);
  setup_release(&table->setup);
  if (table->closing) request_answer(table->closing);
  free(table->fault);
  free(table);
}

Table *table_seat(Table *table, Match *match) {
  if (!match) {
    table_free(table);
    return NULL;
  }
  match_pause_onlookers(match);
  table->api.match = match;
  table->api.archive = archive_new(match);
  table->steps = match->order_count;
  return table;
}

Request *request_new(void (*answer)(Request *request), void *caller) {
  Request *request = allocate(1, sizeof *request);
  request->viewer = request->since = NONE;
  request->answer = answer;
  request->caller = caller;
  return request;
}

const Viewer *request_viewer(const Request *request) {
  return request->viewer == NONE ? NULL : &request->table->api.match->viewers[request->viewer];
}

void request_answer(Request *request) {
  if (request->fault.code) request->reply.length = 0;
  request->answer(request);
  if (request->timer) event_free(request->timer);
  text_release(&request->body);
  text_release(&request->reply);
  free(request);
}

void table_fail_closed(Fault *fault) {
  fail(fault, "game_closed", "This game has been closed.");
}

static void refuse_closed(Request *request) {
  for (Request *next; request; request = next) {
    next = request->next;
    request->table = NULL;
    table_fail_closed(&request->fault);
    request_answer(request);
  }
}

void table_close(Table *table, Request *request) {
  if (table->parent) {
    Table **link = &table->parent->imagined;
    while (*link != table) link = &(*link)->next;
    *link = table->next;
  }
  while (table->imagined) table_close(table->imagined, NULL);
  refuse_closed(table->held);
  refuse_closed(table->waiting);
  table->closing = request;
  table->api.abandoned = true;
  if (!table->working) table_free(table);
}

static bool is_slow(const Table *table, Pace pace) {
  if (pace != PACE_PLAY) return pace != PACE_QUICK;
  const Setup *setup = &table->setup;
  int built_in = 0;
  for (int side = 0; side < setup->scenario->side_count; side++) {
    if (!setup->players[side]) continue;
    if (name_index(QUICK_PLAYERS, COUNT_OF(QUICK_PLAYERS), setup->players[side]) == NONE)
      return true;
    built_in++;
  }
  return match_has_umpire(table->api.match) || built_in == setup->scenario->side_count ||
         table->api.match->game.state->unit_count > FEW_UNITS ||
         setup->scenario->map.size > FEW_HEXES;
}

static void append(Request **list, Request *request) {
  while (*list) list = &(*list)->next;
  *list = request;
  request->next = NULL;
}

static void on_timeout(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  Request *request = context;
  request->wait = 0;
  // It may be in line already, to be run again after an order.
  for (Request **link = &request->table->held; *link; link = &(*link)->next) {
    if (*link != request) continue;
    *link = request->next;
    table_submit(request->table, request);
    return;
  }
}

static void hold(Table *table, Request *request) {
  append(&table->held, request);
  if (request->timer) return;
  int64_t microseconds = (int64_t)(request->wait * 1e6);
  struct timeval wait = {microseconds / 1000000, (suseconds_t)(microseconds % 1000000)};
  request->timer = evtimer_new(table->hall->base, on_timeout, request);
  evtimer_add(request->timer, &wait);
}

static bool needs_sync(const Table *table, const Request *request) {
  return table->record.path && table->api.match->game.state->outcome && !table->synced &&
         !api_is_broken_by(&request->fault);
}

static void work(Job *job) {
  Request *request = (Request *)job;
  Table *table = request->table;
  if (!request->ran) request->run(request);
  if (needs_sync(table, request)) table->synced = record_sync(&table->record, &request->fault);
}

// After orders, the held requests go first in line.
static void conclude(Table *table, Request *request) {
  bool broken = api_is_broken_by(&request->fault) ||
                (request->fault.code && table->record.path && !table->api.keep);
  if (broken) *(table->fault = allocate(1, sizeof *table->fault)) = request->fault;
  request->played = !broken && table->steps != table->api.match->order_count;
  if (request->played) table->steps = table->api.match->order_count;
  if ((request->played || broken) && table->held) {
    Request **end = &table->held;
    while (*end) end = &(*end)->next;
    *end = table->waiting;
    table->waiting = table->held;
    table->held = NULL;
  }
  request_answer(request);
}

static void go_on(Table *table);

static void on_worked(Job *job) {
  Request *request = (Request *)job;
  Table *table = request->table;
  table->working = NULL;
  if (table->api.abandoned) {
    request->next = NULL;
    refuse_closed(request);
    table_free(table);
    return;
  }
  conclude(table, request);
  go_on(table);
}

static void carry_out(Table *table, Request *request) {
  if (table->fault) {
    request->fault = *table->fault;
    request_answer(request);
    return;
  }
  const Viewer *viewer = request_viewer(request);
  if (viewer && viewer->paused) match_resume_onlookers(table->api.match);
  if (!is_slow(table, request->pace)) {
    request->ran = request->run(request);
    if (!request->ran) {
      hold(table, request);
      return;
    }
  }
  if (request->ran && !needs_sync(table, request)) {
    conclude(table, request);
    return;
  }
  table->working = request;
  request->job = (Job){.work = work, .done = on_worked};
  const Hall *hall = table->hall;
  workers_add(request->pace == PACE_ROLLOUT ? hall->rollers : hall->workers, &request->job);
}

static void go_on(Table *table) {
  while (table->waiting && !table->working) {
    Request *request = table->waiting;
    table->waiting = request->next;
    carry_out(table, request);
  }
}

void table_submit(Table *table, Request *request) {
  request->table = table;
  append(&table->waiting, request);
  go_on(table);
}
