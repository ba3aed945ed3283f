// Writes our units, flags and sides as a trace's rows, and compares them with the trace's own.
#include <string.h>

#include "replay.h"

int rows_trace_id(Replay *replay, const Unit *unit) {
  if (replay->unit_count == MAX_TRACE_UNITS) replay_fail(replay, "the number of units", NULL, NULL);
  if (!replay->trace_ids[unit->id]) replay->trace_ids[unit->id] = ++replay->unit_count;
  return replay->trace_ids[unit->id] - 1;
}

json_t *rows_hex(const Replay *replay, Hex hex) {
  const Map *map = &replay->scenario->map;
  return json_pack("[ii]", hex_x(map, hex), hex_y(map, hex));
}

json_t *rows_place(const Replay *replay, Hex hex, Layer layer) {
  json_t *place = rows_hex(replay, hex);
  json_array_append_new(place, json_string(layer == LAYER_AIR ? "air" : "ground"));
  return place;
}

static json_t *type_id(const Scenario *scenario, int type) {
  const char *id = type == NONE ? "" : scenario->types[type].id;
  return json_stringn(id, strcspn(id, "#"));
}

static json_t *unit_row(const Scenario *scenario, const Unit *u, int id) {
  static const char *const CARRIAGES[] = {"none", "ground", "sea", "air"};
  bool placed = u->hex != NONE;
  const Map *map = &scenario->map;
  return json_pack("[ioisiis iiiiiiiiii sois#i]", id, type_id(scenario, u->type), u->side,
                   scenario->nations[u->nation].id, placed ? hex_x(map, u->hex) : -1,
                   placed ? hex_y(map, u->hex) : -1,
                   !placed                 ? "reserve"
                   : u->layer == LAYER_AIR ? "air"
                                           : "ground",
                   u->strength, u->suppression, u->lasting_suppression, u->ammo, u->fuel,
                   u->entrenchment, u->experience, u->movement, u->attacks, u->fresh,
                   CARRIAGES[u->carriage], type_id(scenario, u->transport), u->supply_rate,
                   &scenario->terrains[u->terrain].id, (int)placed, u->due);
}

// The last item has the flags as bits, since their order in a trace is the original's own.
static json_t *props_row(const Scenario *scenario, const Profile *p, int cost, int id) {
  json_t *attack = json_array();
  for (int i = 0; i < scenario->target_type_count; i++)
    json_array_append_new(attack, json_integer(p->attack[i]));
  return json_pack("[iiiiii o iiiiii i]", id, p->initiative, p->movement, p->spotting, p->range,
                   p->attack_count, attack, p->ground_defense, p->air_defense, p->close_defense,
                   p->ammo, p->fuel, cost, (int)p->flags);
}

static json_t *with_flag_bits(json_t *row) {
  enum { FLAGS_ITEM = 13 };
  json_t *copy = json_copy(row), *names = json_array_get(row, FLAGS_ITEM);
  unsigned flags = 0;
  for (size_t i = 0; i < json_array_size(names); i++) {
    int bit = name_index(UNIT_FLAG_NAMES, UNIT_FLAG_COUNT, item_text(names, i));
    flags |= 1u << (bit == NONE ? UNIT_FLAG_COUNT : bit);
  }
  json_array_set_new(copy, FLAGS_ITEM, json_integer(flags));
  return copy;
}

static Tracked *track(Replay *replay, int id) {
  if (id < 0 || id >= MAX_TRACE_UNITS) replay_fail(replay, "a unit's id", json_integer(id), NULL);
  replay->units[id].changed = true;
  return &replay->units[id];
}

static void set_row(Replay *replay, int id, json_t *row) {
  Tracked *tracked = track(replay, id);
  replay->living_count += (row != NULL) - (tracked->row != NULL);
  json_decref(tracked->row);
  tracked->row = json_incref(row);
}

static void set_props(Replay *replay, int id, json_t *row) {
  Tracked *tracked = track(replay, id);
  json_decref(tracked->props);
  tracked->props = row ? with_flag_bits(row) : NULL;
}

static void set_flag(Replay *replay, json_t *row) {
  Hex hex = record_hex(replay, row);
  int index = hex == NONE ? NONE : scenario_flag_index(replay->scenario, hex);
  if (index == NONE) replay_fail(replay, "a flag", json_incref(row), NULL);
  json_array_set(replay->flags, index, row);
}

void rows_note_changes(Replay *replay, const json_t *changes) {
  size_t i;
  json_t *row;
  json_array_foreach(json_object_get(changes, "units"), i, row)
      set_row(replay, item_int(row, 0), row);
  json_array_foreach(json_object_get(changes, "reserve"), i, row)
      set_row(replay, item_int(row, 0), row);
  json_array_foreach(json_object_get(changes, "props"), i, row)
      set_props(replay, item_int(row, 0), row);
  json_array_foreach(json_object_get(changes, "gone"), i, row)
      set_row(replay, (int)json_integer_value(row), NULL);
  json_array_foreach(json_object_get(changes, "flags"), i, row) set_flag(replay, row);
  if (!json_object_get(changes, "sides")) return;
  json_decref(replay->sides);
  replay->sides = json_incref(json_object_get(changes, "sides"));
}

void rows_note_state(Replay *replay, const json_t *state) {
  for (int id = 0; id < replay->unit_count; id++) {
    set_row(replay, id, NULL);
    set_props(replay, id, NULL);
  }
  json_array_clear(replay->flags);
  for (int i = 0; i < replay->scenario->flag_count; i++)
    json_array_append_new(replay->flags, json_null());
  rows_note_changes(replay, state);
}

// A trace has no way to say that a merge has brought a unit's values back to its type's. If ours
// are back, that is let stand until the next state, which lists all values again.
static bool is_back_to_type(const Replay *replay, const Unit *unit) {
  const UnitType *type = &replay->scenario->types[unit->type];
  if (!record_is(replay->record, "a", "merge") && !record_is(replay->record, "a", "split"))
    return false;
  json_t *ours = props_row(replay->scenario, &unit->own, unit->cost, 0),
         *plain = props_row(replay->scenario, &type->profile, type->cost, 0);
  bool is_back =
      json_equal(ours, plain) && !json_object_get(json_object_get(replay->record, "d"), "props");
  json_decref(ours);
  json_decref(plain);
  return is_back;
}

static void compare_unit(Replay *replay, const Unit *unit) {
  const Scenario *scenario = replay->scenario;
  int id = rows_trace_id(replay, unit);
  Tracked *tracked = &replay->units[id];
  if (!tracked->changed && memcmp(&tracked->compared, unit, sizeof *unit) == 0) return;
  replay_expect(replay, "a unit", tracked->row, unit_row(scenario, unit, id));
  const UnitType *type = &scenario->types[unit->type];
  if (tracked->props && is_back_to_type(replay, unit)) set_props(replay, id, NULL);
  json_t *props = tracked->props ? json_incref(tracked->props)
                                 : props_row(scenario, &type->profile, type->cost, id);
  replay_expect(replay, "a unit's own values", props,
                props_row(scenario, &unit->own, unit->cost, id));
  json_decref(props);
  memcpy(&tracked->compared, unit, sizeof *unit);
  tracked->changed = false;
}

static void compare_units(Replay *replay) {
  const State *state = replay->game.state;
  int count = state->reserve_count;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    const json_t *row = replay->units[rows_trace_id(replay, unit)].row;
    if (unit->strength > 0)
      compare_unit(replay, unit);
    else if (row)
      replay_fail(replay, "a unit", json_deep_copy(row), NULL);
    count += unit->strength > 0;
  }
  for (int i = 0; i < state->reserve_count; i++) compare_unit(replay, &state->reserve[i]);
  if (count != replay->living_count)
    replay_fail(replay, "the number of units", json_integer(replay->living_count),
                json_integer(count));
}

// A trace has the deployment wait plus 1.
static void compare_flag(const Replay *replay, const Flag *flag, const json_t *row) {
  const Map *map = &replay->scenario->map;
  const char *nation = replay->scenario->nations[flag->nation].id;
  if (strcmp(item_text(row, 2), nation) != 0 || item_int(row, 3) != flag->side ||
      item_int(row, 4) != flag->objective || item_int(row, 5) != flag->wait + 1 ||
      item_int(row, 6) != flag->damage)
    replay_fail(replay, "a flag", json_deep_copy(row),
                json_pack("[iisiiii]", hex_x(map, flag->hex), hex_y(map, flag->hex), nation,
                          flag->side, flag->objective, flag->wait + 1, flag->damage));
}

void rows_compare(Replay *replay) {
  const State *state = replay->game.state;
  compare_units(replay);
  for (int i = 0; i < replay->scenario->flag_count; i++)
    compare_flag(replay, &state->flags[i], json_array_get(replay->flags, i));
  json_t *sides = json_array();
  for (const SideState *s = state->sides; s < state->sides + replay->scenario->side_count; s++)
    json_array_append_new(sides, json_pack("[iiiii]", s->prestige, s->pools[POOL_AIR].used,
                                           s->pools[POOL_AIR].count, s->pools[POOL_SEA].used,
                                           s->pools[POOL_SEA].count));
  replay_expect(replay, "the sides", replay->sides, sides);
}

void rows_compare_order(Replay *replay, const json_t *record) {
  const State *state = replay->game.state;
  json_t *expected = json_array(), *actual = json_array(), *row;
  size_t i;
  json_array_foreach(json_object_get(record, "units"), i, row)
      json_array_append(expected, json_array_get(row, 0));
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->strength > 0)
      json_array_append_new(actual, json_integer(rows_trace_id(replay, unit)));
  replay_expect(replay, "the order of the roster", expected, actual);
  json_decref(expected);
}
