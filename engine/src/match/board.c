#include "match/board.h"

#include <stdio.h>

static const char *const CARRIAGE_WORDS[] = {
    [MOUNTED] = "mounted", [AT_SEA] = "sea", [AIRBORNE] = "air"};

void board_init(Board *board, const Scenario *scenario, int side) {
  *board = (Board){.scenario = scenario};
  board->banners = allocate((size_t)scenario->flag_count, sizeof *board->banners);
  for (int i = 0; i < scenario->flag_count; i++) board->banners[i].nation = NONE;
  if (side != SPECTATOR) board->seen = allocate(hexset_words(&scenario->map), sizeof *board->seen);
}

void board_release(Board *board) {
  free(board->pieces);
  free(board->banners);
  free(board->seen);
}

static Counter counter_of(const Unit *unit, int viewer) {
  bool stores_known = viewer == SPECTATOR || viewer == unit->side;
  return (Counter){
      .slot = slot_of(unit->hex, unit->layer),
      .side = unit->side,
      .type = unit->type,
      .transport = unit->transport,
      .carriage = unit->carriage,
      .tag = unit->tag,
      .strength = unit->strength,
      .entrenchment = unit->entrenchment,
      .experience = unit->experience,
      .suppression = unit->lasting_suppression,
      .ammo = stores_known ? unit->ammo : 0,
      .fuel = stores_known ? unit->fuel : 0,
      .stores_known = stores_known,
  };
}

static void add_piece(Board *board, Piece piece) {
  if (board->piece_count == board->piece_capacity) {
    board->piece_capacity = 2 * board->piece_capacity + 16;
    board->pieces = reallocate(board->pieces, (size_t)board->piece_capacity, sizeof piece);
  }
  board->pieces[board->piece_count++] = piece;
}

static void take_pieces(Board *board, const View *view) {
  int viewer = view_side(view);
  board->piece_count = 0;
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref)) {
    Unit hostile;
    const Unit *unit = view_friend(view, ref);
    if (!unit) hostile = view_unit(view, ref), unit = &hostile;
    add_piece(board, (Piece){counter_of(unit, viewer), ref});
  }
}

void board_take(Board *board, const View *view) {
  const Scenario *scenario = board->scenario;
  int viewer = view_side(view);
  take_pieces(board, view);
  const Flag *flags = view_flags(view);
  for (int i = 0; i < scenario->flag_count; i++) {
    const Flag *flag = &flags[i];
    bool damage_shows =
        flag->damage > 0 && (viewer == SPECTATOR || flag_is_friendly(scenario, flag, viewer));
    board->banners[i] = (Banner){flag->nation, flag->side, damage_shows ? flag->damage : 0};
  }
  if (viewer == SPECTATOR) return;
  board->prestige = view_means(view).prestige;
  memcpy(board->seen, view_seen(view), hexset_words(&scenario->map) * sizeof *board->seen);
}

static int compare_slots(const void *a, const void *b) {
  return ((const Piece *)a)->counter.slot - ((const Piece *)b)->counter.slot;
}

void board_sort(Board *board) {
  if (board->piece_count > 1)
    qsort(board->pieces, (size_t)board->piece_count, sizeof *board->pieces, compare_slots);
}

void slot_write(Text *out, const Map *map, Slot slot) {
  put_hex(out, "at", map, slot / LAYERS);
  put_layer(out, "layer", slot % LAYERS);
}

void counter_write(Text *out, const Scenario *scenario, const Counter *counter) {
  slot_write(out, &scenario->map, counter->slot);
  put_string(out, "side", scenario->sides[counter->side].id);
  put_string(out, "type", scenario->types[counter->type].id);
  put_int(out, "strength", counter->strength);
  put_int(out, "entrenchment", counter->entrenchment);
  put_int(out, "experience", counter->experience);
  if (counter->suppression > 0) put_int(out, "suppression", counter->suppression);
  if (counter->transport != NONE)
    put_string(out, "transport", scenario->types[counter->transport].id);
  if (counter->carriage != ON_FOOT) put_string(out, "carried", CARRIAGE_WORDS[counter->carriage]);
  if (counter->tag != NONE) put_string(out, "tag", scenario->tags[counter->tag]);
  if (!counter->stores_known) return;
  put_int(out, "ammo", counter->ammo);
  put_int(out, "fuel", counter->fuel);
}

static bool same_counter(const Piece *a, const Piece *b) {
  return memcmp(&a->counter, &b->counter, sizeof a->counter) == 0;
}

// The pieces of `board` that `other` does not have under the same ref, sorted by slot. Both boards
// are in roster order, so this takes one pass, and after most orders there is one piece to sort.
static Board unmatched(const Board *board, const Board *other) {
  Board rest = {0};
  for (int i = 0, j = 0; i < board->piece_count; i++) {
    const Piece *piece = &board->pieces[i];
    while (j < other->piece_count && other->pieces[j].ref < piece->ref) j++;
    bool has_ref = j < other->piece_count && other->pieces[j].ref == piece->ref;
    if (!has_ref || !same_counter(piece, &other->pieces[j])) add_piece(&rest, *piece);
  }
  board_sort(&rest);
  return rest;
}

static const Piece *in_same_slot(const Board *sorted, const Piece *piece) {
  if (sorted->piece_count == 0) return NULL;
  return bsearch(piece, sorted->pieces, (size_t)sorted->piece_count, sizeof *piece, compare_slots);
}

static void write_unit_changes(Text *out, const Board *before, const Board *now) {
  Board left = unmatched(before, now), came = unmatched(now, before);
  Nest gone = put_array(out, "gone");
  for (int i = 0; i < left.piece_count; i++) {
    if (in_same_slot(&came, &left.pieces[i])) continue;
    Nest place = put_object(out, NULL);
    slot_write(out, &now->scenario->map, left.pieces[i].counter.slot);
    put_end(out, place);
  }
  put_end_or_drop(out, gone);
  Nest units = put_array(out, "units");
  for (int i = 0; i < came.piece_count; i++) {
    const Piece *old = in_same_slot(&left, &came.pieces[i]);
    if (old && same_counter(old, &came.pieces[i])) continue; // only its ref has changed
    Nest unit = put_object(out, NULL);
    counter_write(out, now->scenario, &came.pieces[i].counter);
    put_end(out, unit);
  }
  put_end_or_drop(out, units);
  board_release(&left);
  board_release(&came);
}

static void write_flag(Text *out, const Scenario *scenario, const Flag *flag, Banner banner) {
  Nest object = put_object(out, NULL);
  put_hex(out, "at", &scenario->map, flag->hex);
  put_string(out, "owner", banner.side == NONE ? NULL : scenario->sides[banner.side].id);
  put_string(out, "nation", scenario->nations[banner.nation].id);
  put_bool(out, "objective", flag->objective);
  if (banner.damage > 0) put_int(out, "damaged", banner.damage);
  put_end(out, object);
}

static void write_flags(Text *out, const Board *before, const Board *now) {
  const Scenario *scenario = now->scenario;
  Nest flags = put_array(out, "flags");
  for (int i = 0; i < scenario->flag_count; i++)
    if (!before || memcmp(&before->banners[i], &now->banners[i], sizeof(Banner)) != 0)
      write_flag(out, scenario, &scenario->flags[i], now->banners[i]);
  if (before)
    put_end_or_drop(out, flags);
  else
    put_end(out, flags);
}

static void write_row(Text *out, const char *key, const Board *board, int y) {
  const Map *map = &board->scenario->map;
  char row[MAX_MAP_SIDE + 2];
  for (int x = 0; x < map->width; x++)
    row[x + 1] = !board->seen || hexset_has(board->seen, (x << map->shift) + y) ? '1' : '0';
  row[0] = row[map->width + 1] = '"';
  put_raw(out, key, row, (size_t)map->width + 2);
}

static void write_changed_rows(Text *out, const Board *before, const Board *now) {
  const Map *map = &now->scenario->map;
  size_t words = hexset_words(map);
  if (!now->seen || memcmp(before->seen, now->seen, words * sizeof *now->seen) == 0) return;
  bool changed[2 * MAX_MAP_SIDE] = {false}; // by y, the unused part of a column included
  for (size_t word = 0; word < words; word++)
    for (uint64_t bits = before->seen[word] ^ now->seen[word]; bits; bits &= bits - 1)
      changed[hex_y(map, (Hex)word * 64 + __builtin_ctzll(bits))] = true;
  Nest rows = put_object(out, "seen");
  for (int y = 0; y < map->height; y++) {
    if (!changed[y]) continue;
    char key[12];
    snprintf(key, sizeof key, "%d", y);
    write_row(out, key, now, y);
  }
  put_end_or_drop(out, rows);
}

void board_write_map(Text *out, const Board *before, const Board *now) {
  write_flags(out, before, now);
  if (before) {
    write_changed_rows(out, before, now);
    return;
  }
  Nest rows = put_array(out, "seen");
  for (int y = 0; y < now->scenario->map.height; y++) write_row(out, NULL, now, y);
  put_end(out, rows);
}

void board_write_changes(Text *out, const Board *before, const Board *now) {
  if (now->prestige != before->prestige) put_int(out, "prestige", now->prestige);
  write_unit_changes(out, before, now);
  board_write_map(out, before, now);
}
