// One unit, and what follows from its own values alone.
#pragma once

#include "rules/order.h"
#include "rules/scenario.h"

// A unit's place in the roster. It holds for one side turn, and is never shown to anyone: its
// value depends on hidden units.
typedef int UnitRef;

typedef struct {
  // What anyone who sees the unit knows.
  Profile own; // its type's values, until it merges
  int32_t cost;
  Hex hex; // NONE in reserve
  int16_t type, transport, nation;
  int8_t side;
  uint8_t carriage; // a Carriage
  uint8_t layer;    // a Layer
  uint8_t terrain;  // the one it fights on, which is not always that of its hex
  int16_t strength; // 0 once it has left the game
  int16_t entrenchment;
  int16_t experience;          // 0 to 500
  int16_t lasting_suppression; // until its side's next turn

  // What only its friends know.
  int32_t id; // unique in the game, and counted for each side apart
  int16_t tag;
  int16_t ammo, fuel;
  int16_t movement, attacks; // left in this turn
  int16_t supply_rate;       // percent
  int16_t suppression;       // until the end of this attack
  int16_t due;               // in reserve: the first turn on which it can be deployed
  bool fresh;                // it has not acted in this turn
  bool bought;               // in reserve: it was paid for

  // The rules' own bookkeeping.
  bool liftable;   // the deployment turn lets it be placed anew
  bool escaped;    // it left by an escape hex in this side turn
  bool listed;     // estimates count it as a supporter
  uint16_t rolls;  // the fights, bombings and jumps that it began in this side turn
  uint32_t key;    // names it to the dice
  Hex zone, known; // where it is counted in the true and the known zones of control, or NONE
} Unit;

// A unit as the scenario or a purchase makes it, with no id yet.
Unit unit_make(const Scenario *scenario, const UnitSetup *setup);

// Changes how the unit travels, and with it its layer.
void unit_set_carriage(const Scenario *scenario, Unit *unit, Carriage carriage);

// The values in force: its transport's while it is carried.
static inline const Profile *unit_profile(const Scenario *scenario, const Unit *unit) {
  return unit->carriage == ON_FOOT ? &unit->own : &scenario->types[unit->transport].profile;
}

static inline bool profile_is_land(const Profile *profile) {
  return !(profile->flags & (UNIT_FLYING | UNIT_SWIMMING));
}

static inline bool unit_is_embarked(const Unit *unit) {
  return unit->carriage >= AT_SEA;
}

static inline bool unit_has_ground_transport(const Unit *unit) {
  return unit->transport != NONE && !unit_is_embarked(unit);
}

static inline int unit_level(const Unit *unit) {
  return unit->experience / 100;
}

static inline int unit_effective_strength(const Unit *unit) {
  return max_int(0, unit->strength - unit->suppression - unit->lasting_suppression);
}

// Its own, or else its transport's.
static inline int unit_max_fuel(const Scenario *scenario, const Unit *unit) {
  if (unit->own.fuel > 0 || unit->transport == NONE) return unit->own.fuel;
  return scenario->types[unit->transport].profile.fuel;
}

static inline bool unit_uses_fuel(const Scenario *scenario, const Unit *unit) {
  return !unit_is_embarked(unit) && unit_max_fuel(scenario, unit) > 0;
}

static inline void unit_spend(Unit *unit) {
  unit->movement = unit->attacks = 0;
  unit->fresh = false;
}

// An order for this unit, with `to` if the kind reads it.
static inline Order unit_order(const Unit *unit, OrderKind kind, Hex to) {
  Order order = order_of(kind);
  order.unit = unit->hex;
  order.layer = (Layer)unit->layer;
  order.to = to;
  return order;
}
