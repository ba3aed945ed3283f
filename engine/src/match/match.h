// A game being played, with what each viewer has seen of it. It does no I/O.
//
// The viewers are the sides and the spectator. A viewer's version counts its own orders and those
// of others that showed to it, so it tells nothing that its events and its view do not.
#pragma once

#include "match/board.h"
#include "match/setup.h"
#include "players/player.h"
#include "rules/game.h"

// How a viewer's version came about.
typedef struct {
  int orders;        // played by then, by all sides
  size_t events_end; // in the viewer's `events`
} Version;

typedef struct {
  int side; // or SPECTATOR
  const char *name;
  View *view; // of the present position
  Board board, spare_board;
  Text events; // all that it saw, with commas between
  int version, first_version;
  Version *versions; // from the first to the present one
  bool paused;       // nothing of it is kept up but its view, and that only while it is to move
} Viewer;

typedef struct {
  const Setup *setup;
  Game game;
  EventSink sink;
  Player *players[MAX_SIDES]; // NULL for a remote side
  struct Planner *umpire;     // of an operation, once it has been needed
  int viewer_count;
  Viewer viewers[MAX_SIDES + 1]; // the sides, then the spectator
  int order_count;
  Order *orders;
  uint64_t *seeds; // by order: of its dice, which a copy may have changed since
  bool brief;      // it may have paused viewers, and writes no `line`
  State *origin;   // the position before the first order; NULL if it is the scenario's start

  // Of the last order.
  Text line; // its `RecordStep`; before the first, the header's `hash`, `progress` and `views`
  bool halted, ambushed; // what befell the unit that it moved
} Match;

// The setup must outlive the match.
Match *match_new(const Setup *setup);
void match_free(Match *match);

// One that takes over a position, in which the side to move is at `version`.
Match *match_new_at(const Setup *setup, State *state, int version);

// One with the same position and past. A built-in player that keeps its side keeps its memory.
Match *match_copy(const Setup *setup, const Match *match);

// Most games in memory are only ever read by their remote sides. This pauses the other viewers,
// which halves the memory of a match and the time of an order.
void match_pause_onlookers(Match *match);

// Brings them up to date, by playing the orders again, and keeps them so.
void match_resume_onlookers(Match *match);

static inline const Version *viewer_version(const Viewer *viewer, int version) {
  return &viewer->versions[version - viewer->first_version];
}

// Plays an order that the rules accept, for the side to move.
void match_play(Match *match, const Order *order);

// Whether it is an operation that ends as soon as it can no longer be won. An imagined one never
// does, or it would tell the player which orders keep the win.
bool match_has_umpire(const Match *match);

// Whether a built-in player is to move, and its next order, which must then be played.
bool match_player_is_to_move(const Match *match);
Order match_player_order(Match *match);

// The events that a viewer saw after a version, as an array.
void match_write_events(Text *out, const Viewer *viewer, int since);

// The members of `RecordProgress`.
void match_write_progress(Text *out, const Match *match);

// Each is one member. `to_move` is null once the game is over, and `result` until then.
void match_write_turn(Text *out, const Match *match);
void match_write_to_move(Text *out, const Match *match);
void match_write_result(Text *out, const Match *match);
