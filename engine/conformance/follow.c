// Keeps our state in step with a game of the original's CPU, whose rules differ a little from a
// human's. Each order is played, for what it reveals, and then the trace's rows overrule ours.
#include <string.h>

#include "replay.h"
#include "rules/purchase.h"
#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/zone.h"

static void read_values(const Replay *replay, const json_t *row, Unit *unit) {
  static const char *const CARRIAGES[] = {"none", "ground", "sea", "air"};
  int16_t *fields[] = {&unit->strength,  &unit->suppression, &unit->lasting_suppression,
                       &unit->ammo,      &unit->fuel,        &unit->entrenchment,
                       &unit->experience};
  for (int i = 0; i < COUNT_OF(fields); i++) *fields[i] = (int16_t)item_int(row, 7 + i);
  unit->fresh = item_int(row, 16);
  // The original holds a fresh unit still by taking its movement; ours decides that for itself.
  if (!unit->fresh || item_int(row, 14) > 0) unit->movement = (int16_t)item_int(row, 14);
  unit->attacks = (int16_t)item_int(row, 15);
  unit->transport = (int16_t)record_type(replay, item_text(row, 18), unit->nation);
  unit->supply_rate = (int16_t)item_int(row, 19);
  int carriage = name_index(CARRIAGES, COUNT_OF(CARRIAGES), item_text(row, 17));
  unit_set_carriage(replay->scenario, unit,
                    carriage == NONE || unit->transport == NONE ? ON_FOOT : (Carriage)carriage);
}

// A purchase that our rules refuse.
static void add_purchase(Replay *replay, const json_t *row) {
  const Scenario *scenario = replay->scenario;
  int nation = scenario_find_nation(scenario, item_text(row, 3)),
      type = record_type(replay, item_text(row, 1), nation);
  if (nation == NONE || type == NONE) replay_fail(replay, "a new unit", json_deep_copy(row), NULL);
  Unit unit = unit_make(scenario,
                        &(UnitSetup){type, nation, NONE, NONE, NONE, item_int(row, 21), 10, 0, 0});
  rows_trace_id(replay, state_add_reserve(replay->game.state, &unit));
}

static void follow_unit(Replay *replay, const json_t *row) {
  State *state = replay->game.state;
  Hex hex = hex_at(&replay->scenario->map, item_int(row, 4), item_int(row, 5));
  Unit *unit = record_unit(replay, item_int(row, 0));
  if (!unit && hex == NONE) add_purchase(replay, row);
  if (hex == NONE) return;
  if (!unit || unit->strength == 0 || unit->hex == NONE)
    replay_fail(replay, "a unit", json_deep_copy(row), NULL);
  bool moved = unit->hex != hex;
  roster_take(state, unit);
  read_values(replay, row, unit);
  roster_put(state, unit, hex);
  if (moved) sight_add(state, unit, &hex, 1);
}

static void follow_flag(Replay *replay, const json_t *row) {
  Flag *flag = state_flag_at(replay->game.state, record_hex(replay, row));
  flag->nation = (int16_t)scenario_find_nation(replay->scenario, item_text(row, 2));
  flag->side = (int8_t)item_int(row, 3);
  flag->wait = (uint8_t)(item_int(row, 5) - 1);
  flag->damage = (uint8_t)item_int(row, 6);
}

static void follow_rows(Replay *replay, const json_t *changes) {
  State *state = replay->game.state;
  for (int i = 0; i < state->unit_count; i++) rows_trace_id(replay, &state->units[i]);
  for (int i = 0; i < state->reserve_count; i++) rows_trace_id(replay, &state->reserve[i]);
  size_t i;
  json_t *row;
  json_array_foreach(json_object_get(changes, "gone"), i, row) {
    Unit *unit = record_unit(replay, (int)json_integer_value(row));
    if (unit && unit->hex != NONE && unit->strength > 0) roster_retire(state, unit);
  }
  json_array_foreach(json_object_get(changes, "units"), i, row) follow_unit(replay, row);
  json_array_foreach(json_object_get(changes, "flags"), i, row) follow_flag(replay, row);
  json_array_foreach(json_object_get(changes, "sides"), i, row) {
    state->sides[i % MAX_SIDES].prestige = item_int(row, 0);
    state->sides[i % MAX_SIDES].pools[POOL_AIR].used = item_int(row, 1);
    state->sides[i % MAX_SIDES].pools[POOL_SEA].used = item_int(row, 3);
  }
}

static void note_holds(Replay *replay) {
  size_t i;
  json_t *row;
  json_array_foreach(json_object_get(json_object_get(replay->record, "d"), "units"), i, row)
      replay->units[(unsigned)item_int(row, 0) % MAX_TRACE_UNITS]
          .held = true;
}

static void follow_action(Replay *replay) {
  if (record_is(replay->record, "a", "cpu_hold")) {
    note_holds(replay);
    return;
  }
  if (!record_is(replay->record, "a", "release")) {
    Order order = record_order(replay, replay->record);
    // The original's deployments reveal nothing; ours rebuild sight, which is undone here.
    State *state = replay->game.state;
    size_t size = hexset_words(&replay->scenario->map) * sizeof(uint64_t);
    uint64_t *seen = memcpy(allocate(size, 1), state->seen, size);
    game_apply(&replay->game, &order);
    if (order.kind == ORDER_DEPLOY && !json_object_get(replay->record, "legal")) {
      memcpy(state->seen, seen, size);
      state->list_stale = true;
      zone_refresh_supporters(state);
    }
    free(seen);
  }
  follow_rows(replay, json_object_get(replay->record, "d"));
}

void follow_record(Replay *replay) {
  if (record_is(replay->record, "t", "act")) follow_action(replay);
  if (!record_is(replay->record, "t", "state") || record_is(replay->record, "when", "final"))
    return;
  for (int id = 0; id < replay->unit_count; id++) replay->units[id].held = false;
  replay_begin_turn(replay);
  follow_rows(replay, replay->record);
  rows_compare_order(replay, replay->record);
}
