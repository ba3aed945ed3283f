#include "match/snapshot.h"

#include "match/options_json.h"

typedef enum { GROUP_UNITS, GROUP_ALLIES, GROUP_ENEMIES, GROUPS } Group;

static const char *const GROUP_KEYS[GROUPS] = {"units", "allies", "enemies"};

void snapshot_init(Snapshot *snapshot, const Scenario *scenario, int side) {
  *snapshot = (Snapshot){.side = side};
  board_init(&snapshot->board, scenario, side);
}

void snapshot_release(Snapshot *snapshot) {
  board_release(&snapshot->board);
  text_release(&snapshot->units);
  text_release(&snapshot->reserve);
  text_release(&snapshot->purchases);
  free(snapshot->ends);
}

static void write_values(Text *out, const Scenario *scenario, const Profile *own, int cost) {
  Nest values = put_object(out, "values");
  put_int(out, "initiative", own->initiative);
  put_int(out, "spotting", own->spotting);
  put_int(out, "movement", own->movement);
  put_int(out, "range", own->range);
  put_int(out, "ammo", own->ammo);
  put_int(out, "fuel", own->fuel);
  put_int(out, "attack_count", own->attack_count);
  Nest attack = put_object(out, "attack");
  for (int i = 0; i < scenario->target_type_count; i++) {
    put_name(out, scenario->target_types[i]);
    put_int(out, NULL, own->attack[i]);
  }
  put_end(out, attack);
  put_int(out, "ground_defense", own->ground_defense);
  put_int(out, "air_defense", own->air_defense);
  put_int(out, "close_defense", own->close_defense);
  Nest flags = put_array(out, "flags");
  for (int bit = 0; bit < UNIT_FLAG_COUNT; bit++)
    if (own->flags >> bit & 1) put_string(out, NULL, UNIT_FLAG_NAMES[bit]);
  put_end(out, flags);
  put_int(out, "cost", cost);
  put_end(out, values);
}

static bool has_merged_values(const Scenario *scenario, const Unit *unit) {
  const UnitType *type = &scenario->types[unit->type];
  size_t shown = offsetof(Profile, target_type);
  return unit->cost != type->cost || memcmp(&unit->own, &type->profile, shown) != 0;
}

static void write_piece(Text *out, View *view, const Piece *piece, Options *options) {
  const Scenario *scenario = view_scenario(view);
  Nest object = put_object(out, NULL);
  counter_write(out, scenario, &piece->counter);
  if (piece->counter.stores_known) {
    const Unit *unit = view_friend(view, piece->ref);
    put_int(out, "supply", unit->supply_rate);
    if (has_merged_values(scenario, unit)) write_values(out, scenario, &unit->own, unit->cost);
    options_write_for_unit(out, view, piece->ref, options);
  }
  put_end(out, object);
}

void snapshot_take(Snapshot *snapshot, View *view, Options *options) {
  Board *board = &snapshot->board;
  board_take(board, view);
  board_sort(board);
  snapshot->ends = reallocate(snapshot->ends, (size_t)board->piece_count + 1, sizeof(size_t));
  snapshot->units.length = snapshot->reserve.length = snapshot->purchases.length = 0;
  for (int i = 0; i < board->piece_count; i++) {
    write_piece(&snapshot->units, view, &board->pieces[i], options);
    snapshot->ends[i] = snapshot->units.length;
  }
  options_write_reserve(&snapshot->reserve, view, options);
  options_write_purchases(&snapshot->purchases, view, options);
}

// A view into the snapshot's text: not to be changed or released.
static Text json_of(const Snapshot *snapshot, int piece) {
  size_t start = piece == 0 ? 0 : snapshot->ends[piece - 1] + 1;
  return (Text){snapshot->units.bytes + start, snapshot->ends[piece] - start, 0};
}

static bool same_text(Text a, Text b) {
  return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

// Moves `*piece` on to the first in `slot` or after it, and tells whether it is in that slot.
static bool seek(const Board *board, int *piece, Slot slot) {
  while (*piece < board->piece_count && board->pieces[*piece].counter.slot < slot) ++*piece;
  return *piece < board->piece_count && board->pieces[*piece].counter.slot == slot;
}

static Group group_of(const Snapshot *snapshot, const Counter *counter) {
  if (counter->stores_known) return GROUP_UNITS;
  bool friendly = side_is_friend(snapshot->board.scenario, snapshot->side, counter->side);
  return friendly ? GROUP_ALLIES : GROUP_ENEMIES;
}

static void write_gone(Text *out, const Board *before, const Board *now) {
  Nest gone = put_array(out, "gone");
  for (int old = 0, piece = 0; old < before->piece_count; old++) {
    Slot slot = before->pieces[old].counter.slot;
    if (seek(now, &piece, slot)) continue;
    Nest place = put_object(out, NULL);
    slot_write(out, &now->scenario->map, slot);
    put_end(out, place);
  }
  put_end_or_drop(out, gone);
}

static void write_group(Text *out, Group group, const Snapshot *before, const Snapshot *now) {
  Nest list = put_array(out, GROUP_KEYS[group]);
  for (int piece = 0, old = 0; piece < now->board.piece_count; piece++) {
    const Counter *counter = &now->board.pieces[piece].counter;
    if (group_of(now, counter) != group) continue;
    Text json = json_of(now, piece);
    bool was_there = before && seek(&before->board, &old, counter->slot);
    if (!was_there || !same_text(json, json_of(before, old)))
      put_raw(out, NULL, json.bytes, json.length);
  }
  if (before)
    put_end_or_drop(out, list);
  else
    put_end(out, list);
}

void snapshot_write(Text *out, const Snapshot *before, const Snapshot *now) {
  if (before) write_gone(out, &before->board, &now->board);
  for (Group group = 0; group < GROUPS; group++) write_group(out, group, before, now);
  if (!before || !same_text(before->reserve, now->reserve))
    put_raw(out, "reserve", now->reserve.bytes, now->reserve.length);
  if (!before || !same_text(before->purchases, now->purchases))
    put_raw(out, "purchases", now->purchases.bytes, now->purchases.length);
  board_write_map(out, before ? &before->board : NULL, &now->board);
}
