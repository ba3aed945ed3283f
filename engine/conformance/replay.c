// Plays each record of a trace, and stops at the first difference.
#include "replay.h"

#include <stdio.h>

void replay_fail(const Replay *replay, const char *what, json_t *expected, json_t *actual) {
  json_dumpf(json_pack("{s{sI ss so? so?}}", "difference", "line", (json_int_t)replay->line, "what",
                       what, "expected", expected, "actual", actual),
             stdout, JSON_COMPACT);
  fflush(stdout);
  _Exit(1);
}

void replay_expect(const Replay *replay, const char *what, const json_t *expected, json_t *actual) {
  if (!json_equal(expected, actual)) replay_fail(replay, what, json_deep_copy(expected), actual);
  json_decref(actual);
}

int replay_draw(void *context, int n) {
  Replay *replay = context;
  const json_t *draw =
      json_array_get(json_object_get(replay->record, "draws"), replay->draws_used++);
  // The original also draws among no hexes at all, where we draw among one.
  int faces = max_int(1, item_int(draw, 0)), value = item_int(draw, 1);
  if (draw && faces == n && value >= 0 && value < n) return value;
  if (replay->lenient) return 0;
  replay_fail(replay, "the next draw", json_deep_copy(draw), json_pack("[i]", n));
}

void replay_begin_turn(Replay *replay) {
  if (record_is(replay->record, "when", "loaded") || replay->game.state->outcome) return;
  (replay->started ? game_next_turn : game_start)(&replay->game);
  replay->started = true;
}

static void expect_field(const Replay *replay, const char *key, json_t *actual) {
  replay_expect(replay, key, json_object_get(replay->record, key), actual);
}

static void replay_state(Replay *replay) {
  const State *state = replay->game.state;
  replay_begin_turn(replay);
  replay_expect(replay, "whether the game is over",
                json_boolean(record_is(replay->record, "when", "final")),
                json_boolean(state->outcome));
  expect_field(replay, "turn", json_integer(state->turn));
  expect_field(replay, "side", json_integer(state->side));
  expect_field(replay, "deploy_turn", json_integer(state->deployment));
  expect_field(replay, "weather", json_string(state->weather->id));
  rows_note_state(replay, replay->record);
  rows_compare(replay);
  rows_compare_order(replay, replay->record);
  replay->totals.states++;
}

static void replay_release(Replay *replay) {
  const Unit *unit = record_unit(replay, record_int(replay->record, "id"));
  if (!unit || unit->hex == NONE) replay_fail(replay, "the unit to release", NULL, NULL);
  expect_field(replay, "u", rows_place(replay, unit->hex, unit->layer));
  game_release(&replay->game, (UnitRef)(unit - replay->game.state->units));
}

static void replay_order(Replay *replay) {
  Order order = record_order(replay, replay->record);
  if (json_object_get(replay->record, "legal")) query_compare_legal(replay, &order);
  Refusal refusal = game_apply(&replay->game, &order);
  if (refusal)
    replay_fail(replay, "the answer to the order", json_string("accepted"),
                json_string(refusal_code(refusal)));
}

static void replay_action(Replay *replay) {
  expect_field(replay, "side", json_integer(replay->game.state->side));
  (record_is(replay->record, "a", "release") ? replay_release : replay_order)(replay);
  size_t draws = json_array_size(json_object_get(replay->record, "draws"));
  if (replay->draws_used != draws)
    replay_fail(replay, "the number of draws", json_integer((json_int_t)draws),
                json_integer((json_int_t)replay->draws_used));
  rows_note_changes(replay, json_object_get(replay->record, "d"));
  rows_compare(replay);
  replay->totals.actions++;
  replay->totals.draws += (long)draws;
}

static void replay_result(const Replay *replay) {
  const State *state = replay->game.state;
  expect_field(replay, "finished", json_boolean(state->outcome));
  expect_field(replay, "turn", json_integer(state->turn));
  if (!state->outcome) return;
  expect_field(replay, "result", json_string(state->outcome->label));
  // For a result with no message the original has a filler, which the importer leaves out.
  if (*state->outcome->message)
    expect_field(replay, "message", json_string(state->outcome->message));
}

void replay_record(Replay *replay) {
  if (record_is(replay->record, "t", "state")) {
    replay_state(replay);
  } else if (record_is(replay->record, "t", "act")) {
    replay_action(replay);
  } else if (record_is(replay->record, "t", "query")) {
    query_compare(replay);
    replay->totals.queries++;
  } else if (record_is(replay->record, "t", "result")) {
    replay_result(replay);
  } else {
    replay_fail(replay, "the kind of record", json_deep_copy(json_object_get(replay->record, "t")),
                NULL);
  }
}
