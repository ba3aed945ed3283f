#include "match/event_json.h"

static const char *const REMOVAL_WORDS[REMOVAL_CAUSES] = {
    [REMOVED_SURRENDERED] = "surrender",
    [REMOVED_CRASHED] = "crash",
    [REMOVED_DISBANDED] = "disband",
    [REMOVED_ESCAPED] = "escape",
};

static bool is_shown(const EventUnit *unit) {
  return unit->present && unit->hex != NONE;
}

static void write_actor(Text *out, const char *key, const Scenario *scenario, EventUnit unit) {
  Nest actor = put_object(out, key);
  put_hex(out, "at", &scenario->map, unit.hex);
  put_layer(out, "layer", unit.layer);
  put_string(out, "side", scenario->sides[unit.side].id);
  put_string(out, "type", scenario->types[unit.type].id);
  put_end(out, actor);
}

static void write_turn(Text *out, const Scenario *scenario, const Event *event) {
  put_string(out, "type", "turn");
  put_int(out, "turn", event->turn + 1);
  put_string(out, "side", scenario->sides[event->side].id);
  put_string(out, "weather", scenario_weather(scenario, event->turn)->id);
}

static void write_move(Text *out, const Scenario *scenario, const Event *event) {
  if (event->path_length == 0) return;
  EventUnit mover = event->unit;
  mover.hex = event->path[0];
  put_string(out, "type", event->kind == EVENT_MOVE ? "move" : "retreat");
  write_actor(out, "unit", scenario, mover);
  Nest path = put_array(out, "path");
  for (int i = 0; i < event->path_length; i++) put_hex(out, NULL, &scenario->map, event->path[i]);
  put_end(out, path);
  if (event->halted) put_bool(out, "halted", true);
  if (event->unit.hex == NONE) put_bool(out, "last_seen", true);
}

static void write_fight(Text *out, const Scenario *scenario, const Event *event) {
  bool attacker = is_shown(&event->unit), defender = is_shown(&event->other);
  put_string(out, "type", "fight");
  put_string(out, "kind", FIGHT_NAMES[event->fight]);
  if (attacker) write_actor(out, "attacker", scenario, event->unit);
  if (defender) write_actor(out, "defender", scenario, event->other);
  put_int(out, "attacker_loss", attacker ? event->unit.loss : 0);
  put_int(out, "defender_loss", defender ? event->other.loss : 0);
  Nest notes = put_array(out, "notes");
  if (event->rugged) put_string(out, NULL, "rugged_defense");
  if (event->evaded) put_string(out, NULL, "evaded");
  if (event->broken_off) put_string(out, NULL, "broken_off");
  if (attacker && event->unit.strength == 0) put_string(out, NULL, "attacker_destroyed");
  if (defender && event->other.strength == 0) put_string(out, NULL, "defender_destroyed");
  put_end(out, notes);
}

// Something that a unit did where it stands, perhaps to a neighbour.
static void write_deed(Text *out, const Scenario *scenario, const char *type, const Event *event) {
  if (!type || !is_shown(&event->unit)) return;
  put_string(out, "type", type);
  write_actor(out, "unit", scenario, event->unit);
  if (is_shown(&event->other)) put_hex(out, "to", &scenario->map, event->other.hex);
}

// A change of place that has no path. Either end may be out of the witness's sight.
static void write_leap(Text *out, const Scenario *scenario, const char *type, const Event *event,
                       Layer from_layer) {
  EventUnit unit = event->unit;
  if (event->from != NONE) unit.hex = event->from, unit.layer = from_layer;
  if (!is_shown(&unit)) return;
  put_string(out, "type", type);
  write_actor(out, "unit", scenario, unit);
  if (event->unit.hex != NONE) put_hex(out, "to", &scenario->map, event->unit.hex);
}

static void write_flag(Text *out, const Scenario *scenario, const Event *event) {
  bool bombing = event->kind == EVENT_BOMB;
  if (bombing && !event->unit.present) return;
  put_string(out, "type", bombing ? "bombing" : "capture");
  put_hex(out, "at", &scenario->map, event->hex);
  put_string(out, "side", scenario->sides[bombing ? event->unit.side : event->side].id);
  if (bombing) put_bool(out, "hit", event->hit);
}

static void write_reserve(Text *out, const Scenario *scenario, const Event *event) {
  put_string(out, "type", event->kind == EVENT_PURCHASE ? "purchase" : "refund");
  put_string(out, "side", scenario->sides[event->unit.side].id);
  put_int(out, "id", event->unit.id);
  put_string(out, "unit_type", scenario->types[event->unit.type].id);
}

static void write_members(Text *out, const Scenario *scenario, const Event *event) {
  bool airborne = event->unit.carriage == AIRBORNE;
  // An aircraft lands on the hex below it, and a ship's passenger on one beside it.
  bool in_place = event->from == event->unit.hex;
  switch (event->kind) {
  case EVENT_TURN: write_turn(out, scenario, event); break;
  case EVENT_MOVE:
  case EVENT_RETREAT: write_move(out, scenario, event); break;
  case EVENT_FIGHT: write_fight(out, scenario, event); break;
  case EVENT_REMOVE: write_deed(out, scenario, REMOVAL_WORDS[event->cause], event); break;
  case EVENT_CAPTURE:
  case EVENT_BOMB: write_flag(out, scenario, event); break;
  case EVENT_SUPPLY: write_deed(out, scenario, event->automatic ? NULL : "supply", event); break;
  case EVENT_MERGE: write_deed(out, scenario, "merge", event); break;
  case EVENT_SPLIT: write_deed(out, scenario, "split", event); break;
  case EVENT_EMBARK:
    write_leap(out, scenario, airborne ? "embark_air" : "embark_sea", event, LAYER_GROUND);
    break;
  case EVENT_DEBARK:
    write_leap(out, scenario, in_place ? "debark_air" : "debark_sea", event,
               in_place ? LAYER_AIR : LAYER_GROUND);
    break;
  case EVENT_DROP: write_leap(out, scenario, "drop", event, LAYER_AIR); break;
  case EVENT_PURCHASE:
  case EVENT_REFUND: write_reserve(out, scenario, event); break;
  case EVENT_DEPLOY:
    write_leap(out, scenario, event->from == NONE ? "deploy" : "redeploy", event,
               event->unit.layer);
    break;
  default: break;
  }
}

void event_write(Text *out, const Scenario *scenario, const Event *event) {
  Nest object = put_object(out, NULL);
  write_members(out, scenario, event);
  put_end_or_drop(out, object);
}
