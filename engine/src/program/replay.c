#include "program/replay.h"

#include <ctype.h>
#include <errno.h>

#include "match/analysis_json.h"
#include "match/order_json.h"
#include "match/result_json.h"
#include "view/options.h"

void reader_release(RecordReader *reader) {
  free(reader->buffer);
}

static json_t *parse_line(const RecordReader *reader, Fault *fault) {
  json_error_t error;
  json_t *json = json_loadb(reader->line, reader->length, JSON_REJECT_DUPLICATES, &error);
  if (json_is_object(json)) return json;
  fail(fault, "bad_record", "it is not a JSON object%s%s", json ? "" : ": ", error.text);
  json_decref(json);
  return NULL;
}

static bool line_is_json(const RecordReader *reader) {
  Fault ignored;
  json_t *json = parse_line(reader, &ignored);
  json_decref(json);
  return json != NULL;
}

// A first line must still end as a record's does, or the file could be anything.
static bool has_hole(const RecordReader *reader) {
  return memchr(reader->line, '\0', reader->length) &&
         (reader->sound_end > 0 || reader->line[reader->length - 1] == '}');
}

// Moves to the next line that is not blank. A last line that a crash cut short counts as none.
static bool next_line(RecordReader *reader, Fault *fault) {
  for (;;) {
    ssize_t read = getline(&reader->buffer, &reader->capacity, reader->file);
    if (read < 0 && feof(reader->file)) return false;
    if (read < 0) return fail(fault, "record_unreadable", "it cannot be read: %s", strerror(errno));
    size_t skipped = reader->number++ ? 0 : byte_order_mark_length(reader->buffer, (size_t)read);
    bool terminated = reader->buffer[read - 1] == '\n';
    reader->offset += read;
    reader->line = reader->buffer + skipped;
    reader->length = (size_t)read - skipped;
    while (reader->length > 0 && isspace((unsigned char)reader->line[reader->length - 1]))
      reader->length--;
    if (reader->length == 0) continue;
    if (!terminated && !line_is_json(reader)) return false;
    if (reader->ends_at_zeros && has_hole(reader)) {
      fseeko(reader->file, 0, SEEK_END);
      reader->offset = ftello(reader->file);
      return false;
    }
    reader->sound_end = reader->offset;
    reader->terminated = terminated;
    return true;
  }
}

static bool check_number(const json_t *header, const char *key, int ours, const char *code,
                         Fault *fault) {
  const json_t *theirs = json_object_get(header, key);
  if (!json_is_integer(theirs)) return fail(fault, "bad_record", "\"%s\" is missing", key);
  if (json_integer_value(theirs) == ours) return true;
  return fail(fault, code, "its %s is %lld and this engine's is %d; use the release that wrote it",
              key, (long long)json_integer_value(theirs), ours);
}

json_t *replay_read_header(RecordReader *reader, Fault *fault) {
  json_t *header = next_line(reader, fault) ? parse_line(reader, fault) : NULL;
  if (header && check_number(header, "format", RECORD_FORMAT, "record_format", fault) &&
      check_number(header, "rules_version", RULES_VERSION, "record_rules", fault) &&
      (json_object_get(header, "seed") || fail(fault, "bad_record", "\"seed\" is missing")))
    return header;
  json_decref(header);
  return NULL;
}

// The first release's records have no `last_seen` in their events, and no `outcomes` in their
// result.
static bool is_same_in_first_release(const char *key, json_t *value, const json_t *stored) {
  const char *viewer;
  json_t *view;
  if (strcmp(key, "result") == 0) json_object_del(value, "outcomes");
  json_object_foreach(strcmp(key, "views") == 0 ? value : NULL, viewer, view) {
    json_t *events = json_object_get(view, "events");
    for (size_t i = 0; i < json_array_size(events); i++)
      json_object_del(json_array_get(events, i), "last_seen");
  }
  return json_equal(value, stored);
}

// Compares a stored line, as JSON, with the match's own. A header has more members than that.
static bool check_members(const json_t *stored, const Match *match, Fault *fault) {
  json_t *expected = json_loadb(match->line.bytes, match->line.length, 0, NULL);
  const char *key;
  json_t *value;
  json_object_foreach(expected, key, value) {
    if (json_equal(value, json_object_get(stored, key))) continue;
    if (strcmp(key, "action") == 0) continue; // it was checked as an order, with or without layers
    if (is_same_in_first_release(key, value, json_object_get(stored, key))) continue;
    const char *code = strcmp(key, "hash") == 0     ? "wrong_hash"
                       : strcmp(key, "result") == 0 ? "wrong_result"
                                                    : "wrong_view";
    fail(fault, code, "its \"%s\" is not what the rules give", key);
    break;
  }
  if (!fault->code && json_object_get(stored, "result") && !json_object_get(expected, "result"))
    fail(fault, "wrong_result", "it has a result, but the game is not over");
  json_decref(expected);
  return !fault->code;
}

// Parsing is most of a replay's cost, so a line that begins as the engine writes it has only its
// order parsed. The rest is then compared as bytes.
static json_t *read_action_quickly(const RecordReader *reader, const char *side) {
  Text start = {0};
  put_object(&start, NULL);
  put_string(&start, "side", side);
  put_key(&start, "action");
  size_t skip = start.length;
  bool usual = reader->length > skip && memcmp(reader->line, start.bytes, skip) == 0;
  text_release(&start);
  if (!usual) return NULL;
  return json_loadb(reader->line + skip, reader->length - skip, JSON_DISABLE_EOF_CHECK, NULL);
}

static json_t *read_action(const RecordReader *reader, const char *side, Fault *fault) {
  json_t *action = read_action_quickly(reader, side);
  json_t *step = action ? NULL : parse_line(reader, fault);
  if (!step) return action;
  const char *stored_side = json_string_value(json_object_get(step, "side"));
  if (!stored_side || !json_object_get(step, "action"))
    fail(fault, "bad_record", "\"side\" or \"action\" is missing");
  else if (strcmp(stored_side, side) != 0)
    fail(fault, "illegal_order", "%.64s gives an order, but %s is to move", stored_side, side);
  else
    action = json_incref(json_object_get(step, "action"));
  json_decref(step);
  return action;
}

static bool read_legal_order(const RecordReader *reader, const Match *match, Order *order,
                             Fault *fault) {
  const Viewer *mover = &match->viewers[match->game.state->side];
  if (match->game.state->outcome) return fail(fault, "illegal_order", "the game is already over");
  json_t *action = read_action(reader, mover->name, fault);
  if (!action) return false;
  bool shaped = order_from_json(order, match->setup->scenario, action, fault);
  json_decref(action);
  if (!shaped) return fail(fault, "illegal_order", "its order is malformed. %s", fault->message);
  Refusal refusal = view_resolve(mover->view, order);
  if (refusal == ACCEPTED) return true;
  return fail(fault, "illegal_order", "its %s is illegal: %s", ORDER_NAMES[order->kind],
              refusal_cause(refusal));
}

static bool replay_step(const RecordReader *reader, Match *match, Fault *fault) {
  Order order;
  if (!read_legal_order(reader, match, &order, fault)) return false;
  if (match_player_is_to_move(match)) {
    Order own = match_player_order(match);
    if (!order_equal(&order, &own))
      return fail(fault, "wrong_order", "its %s is not the order that %s gives",
                  ORDER_NAMES[order.kind], match->setup->players[match->game.state->side]);
    order = own;
  }
  match_play(match, &order);
  if (reader->length == match->line.length &&
      memcmp(reader->line, match->line.bytes, reader->length) == 0)
    return true;
  json_t *stored = parse_line(reader, fault);
  bool same = stored && check_members(stored, match, fault);
  json_decref(stored);
  return same;
}

static bool goes_on_with_turn(const RecordReader *reader, const Match *match) {
  Fault ignored;
  json_t *action = read_action(reader, match->viewers[match->game.state->side].name, &ignored);
  const char *type = json_string_value(json_object_get(action, "type"));
  bool goes_on = type && strcmp(type, ORDER_NAMES[ORDER_END_TURN]) != 0;
  json_decref(action);
  return goes_on && !match_player_is_to_move(match);
}

// Skips the rest of the record if the cut allows it, and else leaves the reader where it was.
static void try_cut(RecordReader *reader, const Match *match, Cut cut, Fault *fault) {
  RecordReader before = *reader;
  bool allowed = true;
  while (allowed && next_line(reader, fault))
    allowed = cut.always || goes_on_with_turn(reader, match);
  reader->sound_end = before.sound_end;
  reader->terminated = before.terminated;
  if (allowed) return;
  reader->number = before.number;
  fseeko(reader->file, reader->offset = before.offset, SEEK_SET);
}

bool replay_steps(RecordReader *reader, const json_t *header, Match *match, Cut cut, Fault *fault) {
  if (!check_members(header, match, fault)) return false;
  do {
    if (match->order_count == cut.steps) try_cut(reader, match, cut, fault);
  } while (!fault->code && next_line(reader, fault) && replay_step(reader, match, fault));
  return !fault->code;
}

static void dismiss_players(Match *match) {
  for (int side = 0; side < MAX_SIDES; side++) {
    player_free(match->players[side]);
    match->players[side] = NULL;
  }
}

static void replay_game(Text *out, RecordReader *reader, const json_t *header, ReplayWork work,
                        Fault *fault) {
  Setup setup;
  if (setup_from_json(&setup, header, fault)) {
    Match *match = match_new(&setup);
    if (work.trusts_players) dismiss_players(match);
    if (replay_steps(reader, header, match, (Cut){.steps = NONE}, fault) &&
        analysis_write(out, match, work.request, fault)) {
      setup_write_choices(out, &setup);
      put_int(out, "rules_version", RULES_VERSION);
      put_int(out, "orders", match->order_count);
      hash_write(out, match->game.state);
      match_write_result(out, match);
    }
    match_free(match);
  } else {
    fault->code = "bad_record";
  }
  setup_release(&setup);
}

void replay_write_report(Text *out, FILE *file, ReplayWork work) {
  Fault fault = {0};
  RecordReader reader = {.file = file};
  if (!file) fail(&fault, "record_unreadable", "it cannot be read: %s", strerror(errno));
  json_t *header = file ? replay_read_header(&reader, &fault) : NULL;
  Nest report = put_object(out, NULL);
  if (header)
    replay_game(out, &reader, header, work, &fault);
  else if (!fault.code)
    fail(&fault, "bad_record", "there is no complete line");
  put_bool(out, "ok", !fault.code);
  if (fault.code) {
    Nest error = put_object(out, "error");
    fault_write(out, &fault);
    put_int(out, "line", reader.number);
    put_end(out, error);
  }
  put_end(out, report);
  json_decref(header);
  reader_release(&reader);
}
