// What happens during an order. Events hold the whole truth: view_witness cuts one down to what a
// side saw of it.
#pragma once

#include "rules/unit.h"

// Beside each, the fields that it sets. `unit` and `other` are as they are just afterwards.
typedef enum {
  EVENT_TURN,     // side, turn, deployment: a side turn began
  EVENT_MOVE,     // unit, from, path, halted (cut short by an enemy that it did not know of)
  EVENT_RETREAT,  // the same
  EVENT_FIGHT,    // unit (opens fire), other, fight, rugged, evaded, broken_off
  EVENT_REMOVE,   // unit (with the strength that it still had as `loss`), cause
  EVENT_CAPTURE,  // unit, hex, side (the new owner), previous_side, prestige
  EVENT_BOMB,     // unit, hex, hit
  EVENT_SUPPLY,   // unit, ammo, fuel (gained), automatic
  EVENT_MERGE,    // unit, other (absorbed), strength (gained)
  EVENT_SPLIT,    // unit, other (the receiver, or a new unit), strength (given)
  EVENT_EMBARK,   // unit, from: by sea or air, as its carriage shows
  EVENT_DEBARK,   // unit, from
  EVENT_DROP,     // unit (with its `loss`), from, hex (aimed at)
  EVENT_PURCHASE, // unit, prestige (paid)
  EVENT_REFUND,   // unit, prestige (returned)
  EVENT_DEPLOY,   // unit, from (NONE if it came from the reserve)
  EVENT_END,      // the game is over
  EVENT_KINDS,
} EventKind;

typedef enum { FIGHT_MAIN, FIGHT_SUPPORT, FIGHT_AMBUSH, FIGHT_KINDS } FightKind;

typedef enum {
  REMOVED_KILLED,
  REMOVED_SURRENDERED,
  REMOVED_CRASHED,
  REMOVED_DISBANDED,
  REMOVED_ESCAPED,
  REMOVAL_CAUSES,
} RemovalCause;

extern const char *const EVENT_NAMES[EVENT_KINDS];
extern const char *const FIGHT_NAMES[FIGHT_KINDS];
extern const char *const REMOVAL_NAMES[REMOVAL_CAUSES];

typedef struct {
  bool present; // false if the event has no such unit, or the witness did not see it
  int side, type, transport;
  int id;  // NONE for a witness that is not its friend
  Hex hex; // NONE in reserve, or if it went out of the witness's sight
  Layer layer;
  Carriage carriage;
  int strength;
  int loss;       // strength lost in this event
  int suppressed; // points under suppression after a fight
} EventUnit;

enum { MAX_PATH = MAX_POINTS + 1 };

typedef struct {
  EventKind kind;
  EventUnit unit, other;
  Hex from, hex; // NONE if unset or unseen
  int side, previous_side, turn;
  int strength, ammo, fuel, prestige;
  FightKind fight;
  RemovalCause cause;
  bool deployment, halted, rugged, evaded, broken_off, hit, automatic;
  int path_length;
  Hex path[MAX_PATH]; // the hexes travelled, the start included; for a witness, those that it saw
} Event;

// `emit` is called as each event happens, in the middle of the order. It must not change the game.
typedef struct {
  void (*emit)(void *context, const Event *event);
  void *context;
} EventSink;

// The unit as it is now; for NULL, one that is not present.
EventUnit event_unit_of(const Unit *unit);

// An event about up to two units, either of which may be NULL, with every other field unset.
Event event_of(EventKind kind, const Unit *unit, const Unit *other);

static inline void event_emit(const EventSink *sink, const Event *event) {
  sink->emit(sink->context, event);
}
