// What a side learns of an event: all about its friends, and of others only what is in its sight.
#include "view/lens.h"

static Hex if_seen(const View *view, Hex hex) {
  return hex != NONE && view_sees(view, hex) ? hex : NONE;
}

static bool is_friend(const View *view, const EventUnit *unit) {
  return unit->present && lens_is_friend(view, unit->side);
}

// `glimpsed` keeps a unit that ended up out of sight, but not its hex.
static void veil(const View *view, EventUnit *unit, bool glimpsed) {
  if (!unit->present || is_friend(view, unit)) return;
  unit->id = NONE;
  unit->hex = if_seen(view, unit->hex);
  if (unit->hex == NONE && !glimpsed) *unit = event_unit_of(NULL);
}

// Returns whether any of the way that a hostile unit came is in sight.
static bool veil_journey(const View *view, Event *event) {
  int length = 0;
  for (int i = 0; i < event->path_length; i++)
    if (view_sees(view, event->path[i])) event->path[length++] = event->path[i];
  event->path_length = length;
  event->from = if_seen(view, event->from);
  // Where it meant to go is its own affair.
  event->halted = false;
  if (event->kind == EVENT_DROP) event->hex = NONE;
  return length > 0 || event->from != NONE;
}

bool view_witness(const View *view, const Event *event, Event *seen) {
  *seen = *event;
  if (view->side == SPECTATOR) return true;
  bool own = event->unit.side == view->side, friendly = is_friend(view, &event->unit);
  bool glimpsed = !friendly && veil_journey(view, seen);
  veil(view, &seen->unit, glimpsed);
  veil(view, &seen->other, false);
  if (!own) seen->prestige = 0;

  switch (event->kind) {
  case EVENT_TURN:
  case EVENT_END:
  case EVENT_CAPTURE: // flags change in plain view
  case EVENT_BOMB: return true;
  case EVENT_PURCHASE:
  case EVENT_REFUND: return own;
  case EVENT_SUPPLY: return friendly;
  case EVENT_FIGHT: return seen->unit.present || seen->other.present;
  case EVENT_MERGE:
  case EVENT_SPLIT: return seen->unit.present && seen->other.present;
  case EVENT_DROP:
    if (seen->unit.hex == NONE) {
      seen->unit.strength += seen->unit.loss;
      seen->unit.loss = 0;
    }
    return seen->unit.present;
  default: return seen->unit.present;
  }
}
