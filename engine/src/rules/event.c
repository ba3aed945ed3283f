// Making and naming events.
#include "rules/event.h"

const char *const EVENT_NAMES[EVENT_KINDS] = {
    "turn",  "move",   "retreat", "fight", "remove",   "capture", "bomb",   "supply", "merge",
    "split", "embark", "debark",  "drop",  "purchase", "refund",  "deploy", "end",
};

const char *const FIGHT_NAMES[FIGHT_KINDS] = {"main", "support", "ambush"};

const char *const REMOVAL_NAMES[REMOVAL_CAUSES] = {"killed", "surrendered", "crashed", "disbanded",
                                                   "escaped"};

EventUnit event_unit_of(const Unit *unit) {
  if (!unit)
    return (EventUnit){.side = NONE, .type = NONE, .transport = NONE, .id = NONE, .hex = NONE};
  return (EventUnit){
      .present = true,
      .side = unit->side,
      .type = unit->type,
      .transport = unit->transport,
      .id = unit->id,
      .hex = unit->hex,
      .layer = (Layer)unit->layer,
      .carriage = (Carriage)unit->carriage,
      .strength = unit->strength,
  };
}

Event event_of(EventKind kind, const Unit *unit, const Unit *other) {
  return (Event){
      .kind = kind,
      .unit = event_unit_of(unit),
      .other = event_unit_of(other),
      .from = NONE,
      .hex = NONE,
      .side = NONE,
      .previous_side = NONE,
  };
}
