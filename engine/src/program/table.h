// A hosted game: its match, its record, and the requests that wait for it.
//
// A table carries out one request at a time, in the order in which they came. A quick one runs on
// the event loop, and one that may take a while runs on a worker, so that other tables go on. All
// else here belongs to the loop.
#pragma once

#include "match/api.h"
#include "program/record.h"
#include "program/workers.h"

// What all tables share.
typedef struct {
  struct event_base *base;
  Workers *workers;
  Workers *rollers; // for rollouts, which could otherwise take every worker for minutes
  uint32_t
      first_id; // of imagined games: it differs from engine to engine, so no old path leads to one
} Hall;

typedef struct Table Table;
typedef struct Request Request;

typedef enum {
  PACE_QUICK,
  PACE_PLAY, // it plays orders, so it is as quick as the table's players and scenario
  PACE_SLOW,
  PACE_ROLLOUT,
} Pace;

struct Request {
  Job job; // first, so that a job leads to its request

  // The operation. `run` writes the reply or the fault, or if quick may return false to be held: it
  // is then run again after each order, and with `wait` at 0 once that many seconds are up.
  bool (*run)(Request *request);
  Pace pace;
  int viewer; // an index into the match's viewers, or NONE for a caller with no token
  int since;
  double wait;
  Text body, reply;
  Fault fault;
  bool played; // it gave orders

  // The transport. `answer` is called once, and the request is freed after it.
  void (*answer)(Request *request);
  void *caller;
  int64_t number;
  int game, slot;

  Table *table; // NULL if it is refused before it reaches one, or once that is closed
  bool ran;
  struct event *timer;
  Request *next;
};

struct Table {
  Hall *hall;
  Setup setup;
  Api api;
  Record record;
  bool synced;  // the record of the finished game is on the disk
  int steps;    // as of the last request that was answered
  Fault *fault; // why the game cannot go on, or NULL

  Request *working; // on a worker
  Request *waiting, *held;
  Request *closing; // to answer when the worker has let go

  // Games that its viewers imagined through the API. Each is reached through this table.
  Table *imagined, *next, *parent;
  int imaginer;                // a viewer of the parent
  uint32_t id, ids[MAX_SIDES]; // its own, and by viewer the last that was given out
};

// Its maker fills in `setup`, and then seats a match of it or, having none, frees the table.
Table *table_new(Hall *hall);
Table *table_seat(Table *table, Match *match);

// Refuses whatever waits, closes the games imagined at it, and frees it. `request`, which may be
// NULL, is answered once the record is closed.
void table_close(Table *table, Request *request);

Request *request_new(void (*answer)(Request *request), void *caller);
const Viewer *request_viewer(const Request *request);

// Each takes the request over.
void table_submit(Table *table, Request *request);
void request_answer(Request *request);

// Fills in the fault of a call to a game that is gone.
void table_fail_closed(Fault *fault);
