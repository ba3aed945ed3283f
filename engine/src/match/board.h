// What one viewer sees at one moment, without its legal orders, and the JSON of how two such
// moments differ. A board is taken for every viewer after every order, so it holds no text.
#pragma once

#include "match/text.h"
#include "view/view.h"

// A hex and a layer in one number, which rises in map order.
typedef int32_t Slot;

static inline Slot slot_of(Hex hex, Layer layer) {
  return hex * LAYERS + layer;
}

// A unit as a viewer knows it. It has no padding, so two can be compared as bytes.
typedef struct {
  Slot slot;
  int16_t side, type, transport, carriage, tag;
  int16_t strength, entrenchment, experience, suppression;
  int16_t ammo, fuel, stores_known;
} Counter;

typedef struct {
  Counter counter;
  UnitRef ref;
} Piece;

typedef struct {
  int16_t nation, side, damage;
} Banner;

typedef struct {
  const Scenario *scenario;
  int prestige;
  int piece_count, piece_capacity;
  Piece *pieces;   // in roster order, which tells of hidden units: sort before showing
  Banner *banners; // by flag
  uint64_t *seen;  // NULL for the spectator, who sees every hex
} Board;

// A board with no units, flags or sight, so that its changes are the whole of the next one.
void board_init(Board *board, const Scenario *scenario, int side);
void board_release(Board *board);

void board_take(Board *board, const View *view);
void board_sort(Board *board);

// The members of a `RecordView`, but for its events.
void board_write_changes(Text *out, const Board *before, const Board *now);

// The members `flags` and `seen` of `Changes`, or with no `before` those of a `State`.
void board_write_map(Text *out, const Board *before, const Board *now);

// The members of a `Place`, and those of a `RecordUnit`.
void slot_write(Text *out, const Map *map, Slot slot);
void counter_write(Text *out, const Scenario *scenario, const Counter *counter);
