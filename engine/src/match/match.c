#include "match/match.h"

#include <assert.h>

#include "match/event_json.h"
#include "match/order_json.h"
#include "match/result_json.h"
#include "operations/planner.h"

// Makes room for item number `index` in an array that grows by one at a time.
static void *with_room(void *items, int index, size_t size) {
  bool full = (index & (index - 1)) == 0;
  return full ? reallocate(items, 2 * (size_t)index + 1, size) : items;
}

// A copy of such an array, with the room that it would have grown to.
static void *copy_items(const void *items, int count, size_t size) {
  void *copy = reallocate(NULL, 2 * (size_t)count + 1, size);
  return count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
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
  Nest result = put_object(out, "result");
  result_write(out, state);
  put_end(out, result);
}

static void write_events_from(Text *out, const Text *events, size_t start) {
  if (start == events->length) return;
  if (start > 0) start++; // the comma
  text_add(out, events->bytes + start, events->length - start);
}

void match_write_events(Text *out, const Viewer *viewer, int since) {
  Nest events = put_array(out, "events");
  write_events_from(out, &viewer->events, viewer_version(viewer, since)->events_end);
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
    if (!viewer->paused && view_witness(viewer->view, event, &seen))
      event_write(&viewer->events, match->setup->scenario, &seen);
  }
}

static void add_version(const Match *match, Viewer *viewer) {
  int index = ++viewer->version - viewer->first_version;
  viewer->versions = with_room(viewer->versions, index, sizeof(Version));
  viewer->versions[index] = (Version){match->order_count, viewer->events.length};
}

// Writes the viewer's `RecordView` of the last order, and gives it a new version, unless nothing
// showed to it and the order is not `public`.
static void observe(Match *match, Viewer *viewer, bool public) {
  Text *out = &match->line;
  const State *state = match->game.state;
  if (!viewer->paused || viewer->side == state->side) view_update(viewer->view, state);
  if (viewer->paused) return;
  Board before = viewer->board;
  viewer->board = viewer->spare_board;
  viewer->spare_board = before;
  board_take(&viewer->board, viewer->view);
  if (public && match->brief) {
    add_version(match, viewer);
    return;
  }

  size_t start = out->length;
  put_name(out, viewer->name);
  Nest object = put_object(out, NULL);
  Nest events = put_array(out, "events");
  size_t events_seen =
      viewer->version == NONE ? 0 : viewer_version(viewer, viewer->version)->events_end;
  write_events_from(out, &viewer->events, events_seen);
  put_end_or_drop(out, events);
  board_write_changes(out, &before, &viewer->board);
  if (!public && out->length == object.inside) {
    out->length = start;
    return;
  }
  put_end(out, object);
  add_version(match, viewer);
}

// `mover` is NONE if all are to be told.
static void observe_all(Match *match, int mover) {
  for (Viewer *viewer = match->viewers; viewer < match->viewers + match->viewer_count; viewer++)
    observe(match, viewer, mover == NONE || viewer->side == mover || viewer->side == SPECTATOR);
}

// The members that a record's header and its steps share.
static void write_position(Match *match, int mover) {
  Text *out = &match->line;
  hash_write(out, match->game.state);
  Nest progress = put_object(out, "progress");
  match_write_progress(out, match);
  put_end(out, progress);
  Nest views = put_object(out, "views");
  observe_all(match, mover);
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

// Its viewers have seen nothing yet.
static Match *set_up(const Setup *setup, State *state) {
  const Scenario *scenario = setup->scenario;
  Match *match = allocate(1, sizeof *match);
  match->setup = setup;
  match->sink = (EventSink){on_event, match};
  match->game = (Game){.state = state, .dice = {.seed = setup->seed}, .sink = &match->sink};
  for (int side = 0; side < scenario->side_count; side++) {
    if (setup->players[side])
      match->players[side] = player_new(setup->players[side], scenario, side, setup->seed);
    add_viewer(match, side, scenario->sides[side].id);
  }
  add_viewer(match, SPECTATOR, "spectator");
  return match;
}

Match *match_new(const Setup *setup) {
  Game game = {.state = state_new(setup->scenario), .dice = {.seed = setup->seed}};
  game_start(&game);
  Match *match = set_up(setup, game.state);
  Nest line = put_object(&match->line, NULL);
  write_position(match, NONE);
  put_end(&match->line, line);
  return match;
}

Match *match_new_at(const Setup *setup, State *state, int version) {
  Match *match = set_up(setup, state);
  match->origin = state_clone(state);
  for (Viewer *viewer = match->viewers; viewer < match->viewers + match->viewer_count; viewer++) {
    board_take(&viewer->board, viewer->view);
    viewer->first_version = viewer->side == state->side ? version : 0;
    viewer->version = viewer->first_version - 1;
    add_version(match, viewer);
  }
  return match;
}

static void copy_viewer(Viewer *viewer, const Viewer *from) {
  board_take(&viewer->board, viewer->view);
  text_add(&viewer->events, from->events.bytes, from->events.length);
  viewer->paused = from->paused;
  viewer->version = from->version;
  viewer->first_version = from->first_version;
  viewer->versions =
      copy_items(from->versions, from->version - from->first_version + 1, sizeof(Version));
}

Match *match_copy(const Setup *setup, const Match *from) {
  Match *match = set_up(setup, state_clone(from->game.state));
  for (int i = 0; i < match->viewer_count; i++) copy_viewer(&match->viewers[i], &from->viewers[i]);
  for (int side = 0; side < setup->scenario->side_count; side++)
    if (setup_same_player(setup, from->setup, side))
      player_copy_memory(match->players[side], from->players[side]);
  match->brief = from->brief;
  match->order_count = from->order_count;
  match->orders = copy_items(from->orders, from->order_count, sizeof *from->orders);
  match->seeds = copy_items(from->seeds, from->order_count, sizeof *from->seeds);
  if (from->origin) match->origin = state_clone(from->origin);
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
  planner_free(match->umpire);
  state_free(match->origin);
  free(match->orders);
  free(match->seeds);
  free(match);
}

bool match_has_umpire(const Match *match) {
  const Setup *setup = match->setup;
  return setup->scenario->operation && setup->players[PLANNING_SIDE + 1] && !setup->source->base;
}

void match_play(Match *match, const Order *order) {
  const State *state = match->game.state;
  int side = state->side;
  match->halted = match->ambushed = false;
  Refusal refusal = game_play(&match->game, order);
  assert(refusal == ACCEPTED);
  if (order->kind == ORDER_END_TURN && match_has_umpire(match))
    planner_adjudicate(&match->umpire, &match->game);
  match->orders = with_room(match->orders, match->order_count, sizeof *order);
  match->seeds = with_room(match->seeds, match->order_count, sizeof *match->seeds);
  match->seeds[match->order_count] = match->game.dice.seed;
  match->orders[match->order_count++] = *order;

  Text *out = &match->line;
  out->length = 0;
  int mover = order->kind == ORDER_END_TURN || state->outcome ? NONE : side;
  if (match->brief) {
    observe_all(match, mover);
    return;
  }
  Nest line = put_object(out, NULL);
  put_string(out, "side", state->scenario->sides[side].id);
  order_write(out, "action", state->scenario, order);
  write_position(match, mover);
  if (state->outcome) {
    Nest result = put_object(out, "result");
    result_write_recorded(out, state);
    put_end(out, result);
  }
  put_end(out, line);
}

void match_pause_onlookers(Match *match) {
  // An umpire's verdicts are slow to repeat, and a copy may have another umpire than its past had.
  if (match->setup->scenario->operation) return;
  match->brief = true;
  for (int i = 0; i < match->viewer_count; i++)
    match->viewers[i].paused |= match->viewers[i].side == SPECTATOR || match->players[i];
}

static Match *play_again(const Match *match) {
  const State *origin = match->origin;
  Match *again = origin ? match_new_at(match->setup, state_clone(origin),
                                       match->viewers[origin->side].first_version)
                        : match_new(match->setup);
  for (int i = 0; i < match->order_count; i++) {
    again->game.dice.seed = match->seeds[i];
    match_play(again, &match->orders[i]);
  }
  return again;
}

void match_resume_onlookers(Match *match) {
  if (!match->brief) return;
  match->brief = false;
  for (int i = 0; i < match->viewer_count; i++) match->viewers[i].paused = false;
  if (match->order_count == 0) return;
  Match *again = play_again(match);
  for (int i = 0; i < match->viewer_count; i++) {
    Viewer stale = match->viewers[i];
    match->viewers[i] = again->viewers[i];
    again->viewers[i] = stale;
    view_update(match->viewers[i].view, match->game.state);
  }
  match_free(again);
}

bool match_player_is_to_move(const Match *match) {
  const State *state = match->game.state;
  return !state->outcome && match->players[state->side];
}

Order match_player_order(Match *match) {
  int side = match->game.state->side;
  return player_next(match->players[side], match->viewers[side].view);
}
