// Replays one trace of the original game through the rules layer.
//
// A trace numbers its units in order of creation, and gives each action's changes as rows. The
// replay keeps the latest row of every unit and flag, so that it can compare all after each action.
#pragma once

#include <jansson.h>

#include "rules/game.h"

enum { MAX_TRACE_UNITS = 1 << 16 };

typedef struct {
  json_t *row, *props; // as the trace last gave them; `row` is NULL if the unit is gone
  Unit compared;       // ours, when it last matched
  bool changed;        // the trace has changed it since then
  bool held;           // the original's CPU has told it to hold in this side turn
} Tracked;

typedef struct {
  const Scenario *scenario;
  Game game;
  long line;
  const json_t *record;
  size_t draws_used;
  bool lenient; // draws that do not fit are let pass
  bool started; // a side turn has begun
  json_t *flags, *sides;
  int unit_count, living_count;
  Tracked units[MAX_TRACE_UNITS];
  int trace_ids[MAX_TRACE_UNITS * MAX_SIDES]; // by our id: 1 + the trace's, or 0
  struct {
    long actions, draws, states, queries;
  } totals;
} Replay;

// replay.c

// Prints the first difference as JSON and exits. It takes over the two values.
_Noreturn void replay_fail(const Replay *replay, const char *what, json_t *expected,
                           json_t *actual);

// Fails unless they are equal, and frees `actual`.
void replay_expect(const Replay *replay, const char *what, const json_t *expected, json_t *actual);

int replay_draw(void *replay, int n);
void replay_begin_turn(Replay *replay);
void replay_record(Replay *replay);

// record.c: reading a record.

bool record_is(const json_t *record, const char *key, const char *value);
int record_int(const json_t *record, const char *key);
int item_int(const json_t *list, size_t index);
const char *item_text(const json_t *list, size_t index);
Hex record_hex(const Replay *replay, const json_t *place);
int record_type(const Replay *replay, const char *id, int nation);

// The unit with a trace's id, on the map (living or not) or in reserve; or NULL.
Unit *record_unit(const Replay *replay, int id);

// Fails for an action that is no order.
Order record_order(const Replay *replay, const json_t *action);

// rows.c: our state in a trace's terms.

int rows_trace_id(Replay *replay, const Unit *unit);
json_t *rows_hex(const Replay *replay, Hex hex);
json_t *rows_place(const Replay *replay, Hex hex, Layer layer);
void rows_note_changes(Replay *replay, const json_t *changes);
void rows_note_state(Replay *replay, const json_t *state);
void rows_compare(Replay *replay);
void rows_compare_order(Replay *replay, const json_t *state);

// queries.c: what the side to move is offered.

void query_compare(Replay *replay);
void query_compare_legal(Replay *replay, const Order *order);

// follow.c and agreement.c: games of the original's CPU, which has rules of its own.

void follow_record(Replay *replay);

// cause.c: why two orders differ, as far as the position shows. Either may be NULL.
const char *cause_of(const Replay *replay, const Order *theirs, const Order *ours);

typedef struct Agreement Agreement;
Agreement *agreement_new(const Scenario *scenario, const json_t *header);
void agreement_record(Agreement *agreement, Replay *replay);
json_t *agreement_finish(Agreement *agreement);
