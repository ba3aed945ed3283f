#include "match/match.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "match/event_json.h"
#include "match/order_json.h"
#include "match/sim.h"

// Makes room for item number `index` in an array that grows by one at a time.
static void *with_room(void *items, int index, size_t size) {
  bool full = (index & (index - 1)) == 0;
  return full ? reallocate(items, 2 * (size_t)index + 1, size) : items;
}

void match_write_turn(Text *out, const Match *match) {
  const State *state = match->game.state;
  put_int(out, "turn", min_int(state->turn + 1, state->scenario->turn_limit));
}

void match_write_to_move(Text *out, const Match *match) {
  const State *state = match->game.state;
  put_string(out, "to_move", state->outcome ? NULL : state->scenario->sides[state->side].id);
}

void match_write_progress(Text *out, const Match *match) {
  const State *state = match->game.state;
  match_write_turn(out, match);
  put_string(out, "phase", state->outcome ? "over" : state->deployment ? "deployment" : "play");
  match_write_to_move(out, match);
  put_string(out, "weather", state->weather->id);
}

void match_write_result(Text *out, const Match *match) {
  const State *state = match->game.state;
  if (!state->outcome) {
    put_string(out, "result", NULL);
    return;
  }
  Result result = result_of(state);
  json_t *json = sim_result_json(state->scenario, &result);
  put_json(out, "result", json);
  json_decref(json);
}

void match_write_standing(Text *out, const Match *match) {
  Result result = result_of(match->game.state);
  result.outcome = &match->setup->scenario->otherwise;
  json_t *json = sim_result_json(match->setup->scenario, &result);
  put_json(out, "sides", json_object_get(json, "sides"));
  json_decref(json);
}

void match_write_hash(Text *out, const Match *match) {
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, state_hash(match->game.state));
  put_string(out, "hash", hash);
}

static void write_events_from(Text *out, const Text *events, size_t start) {
  if (start == events->length) return;
  if (start > 0) start++; // the comma
  text_add(out, events->bytes + start, events->length - start);
}

void match_write_events(Text *out, const Viewer *viewer, int since) {
  Nest events = put_array(out, "events");
  write_events_from(out, &viewer->events, viewer->versions[since].events_end);
  put_end(out, events);
}

static void on_event(void *context, const Event *event) {
  Match *match = context;
  bool of_mover = event->unit.side == match->game.state->side;
  if (event->kind == EVENT_MOVE && event->halted) match->halted = true;
  if (event->kind == EVENT_FIGHT && event->fight == FIGHT_AMBUSH && of_mover)
    match->ambushed = true;
  for (int i = 0; i < match->viewer_count; i++) {
    Viewer *viewer = &match->viewers[i];
    Event seen;
    if (view_witness(viewer->view, event, &seen))
      event_write(&viewer->events, match->setup->scenario, &seen);
  }
}

// Writes the viewer's `RecordView` of the last order, and gives it a new version, unless nothing
// showed to it and the order is not `public`.
static void observe(Match *match, Viewer *viewer, bool public) {
  Text *out = &match->line;
  Board before = viewer->board;
  viewer->board = viewer->spare_board;
  viewer->spare_board = before;
  view_update(viewer->view, match->game.state);
  board_take(&viewer->board, viewer->view);

  size_t start = out->length;
  put_name(out, viewer->name);
  Nest object = put_object(out, NULL);
  Nest events = put_array(out, "events");
  size_t events_seen = viewer->version == NONE ? 0 : viewer->versions[viewer->version].events_end;
  write_events_from(out, &viewer->events, events_seen);
  put_end_or_drop(out, events);
  board_write_changes(out, &before, &viewer->board);
  if (!public && out->length == object.inside) {
    out->length = start;
    return;
  }
  put_end(out, object);
  viewer->versions = with_room(viewer->versions, ++viewer->version, sizeof(Version));
  viewer->versions[viewer->version] = (Version){match->order_count, viewer->events.length};
}

// The members that a record's header and its steps share. `mover` is NONE if all are to be told.
static void write_position(Match *match, int mover) {
  Text *out = &match->line;
  match_write_hash(out, match);
  Nest progress = put_object(out, "progress");
  match_write_progress(out, match);
  put_end(out, progress);
  Nest views = put_object(out, "views");
  for (int i = 0; i < match->viewer_count; i++) {
    Viewer *viewer = &match->viewers[i];
    observe(match, viewer, mover == NONE || viewer->side == mover || viewer->side == SPECTATOR);
  }
  put_end(out, views);
}

static void add_viewer(Match *match, int side, const char *name) {
  const Scenario *scenario = match->setup->scenario;
  Viewer *viewer = &match->viewers[match->viewer_count++];
  *viewer = (Viewer){.side = side, .name = name, .view = view_new(scenario, side), .version = NONE};
  board_init(&viewer->board, scenario, side);
  board_init(&viewer->spare_board, scenario, side);
  view_update(viewer->view, match->game.state);
}

Match *match_new(const Setup *setup) {
  const Scenario *scenario = setup->scenario;
  Match *match = allocate(1, sizeof *match);
  match->setup = setup;
  match->game = (Game){.state = state_new(scenario), .dice = {.seed = setup->seed}};
  game_start(&match->game);
  match->sink = (EventSink){on_event, match};
  match->game.sink = &match->sink;
  for (int side = 0; side < scenario->side_count; side++) {
    if (setup->players[side])
      match->players[side] = player_new(setup->players[side], scenario, side, setup->seed);
    add_viewer(match, side, scenario->sides[side].id);
  }
  add_viewer(match, SPECTATOR, "spectator");
  Nest line = put_object(&match->line, NULL);
  write_position(match, NONE);
  put_end(&match->line, line);
  return match;
}

void match_free(Match *match) {
  for (int i = 0; i < match->viewer_count; i++) {
    Viewer *viewer = &match->viewers[i];
    if (viewer->side != SPECTATOR && match->players[i]) player_free(match->players[i]);
    view_free(viewer->view);
    board_release(&viewer->board);
    board_release(&viewer->spare_board);
    text_release(&viewer->events);
    free(viewer->versions);
  }
  state_free(match->game.state);
  text_release(&match->line);
  free(match->orders);
  free(match);
}

void match_play(Match *match, const Order *order) {
  const State *state = match->game.state;
  int side = state->side;
  match->halted = match->ambushed = false;
  Refusal refusal = game_play(&match->game, order);
  assert(refusal == ACCEPTED);
  match->orders = with_room(match->orders, match->order_count, sizeof *order);
  match->orders[match->order_count++] = *order;

  Text *out = &match->line;
  out->length = 0;
  Nest line = put_object(out, NULL);
  put_string(out, "side", state->scenario->sides[side].id);
  order_write(out, "action", state->scenario, order);
  write_position(match, order->kind == ORDER_END_TURN || state->outcome ? NONE : side);
  if (state->outcome) match_write_result(out, match);
  put_end(out, line);
}

bool match_player_is_to_move(const Match *match) {
  const State *state = match->game.state;
  return !state->outcome && match->players[state->side];
}

Order match_player_order(Match *match) {
  int side = match->game.state->side;
  return player_next(match->players[side], match->viewers[side].view);
}
