// One position, with nothing hidden and no dice. Players never get this: they get a View.
//
// The roster and the reserve move as they grow. So a pointer to a unit holds only until a unit is
// added, as by a purchase, a deployment or a split, or until the state is copied into.
#pragma once

#include "rules/unit.h"

typedef struct {
  uint16_t slots[LAYERS]; // 1 + a UnitRef, or 0
  uint8_t zone[LAYERS];   // how many units hostile to the side to move cover this hex
  uint8_t known[LAYERS];  // how many of them it knew of at the last refresh
} Cell;

typedef struct {
  int used, count;
} Pool;

typedef struct {
  int prestige;
  Pool pools[POOLS];
  int units;   // living, on the map or in reserve
  int entries; // in the roster or the reserve, destroyed ones included
  int serial;  // ids handed out
  int units_lost, strength_lost, units_destroyed, strength_destroyed;
} SideState;

typedef struct Reach Reach;
typedef struct Lookout Lookout;

typedef struct State {
  const Scenario *scenario;
  const Weather *weather;
  int turn; // from 0
  int side; // to move
  bool deployment;
  const Outcome *outcome; // NULL until the game is over
  SideState sides[MAX_SIDES];
  int escaped[MAX_ESCAPE_TESTS];
  bool zones_stale, list_stale; // the known zones, and the known supporters, need a refresh
  bool displaced;               // a living unit may be missing from its slot
  int unit_count, reserve_count;

  // Memory of its own, which state_copy fills but never shares.
  Unit *units;    // the roster; a destroyed unit stays, at strength 0, until the side turn ends
  Unit *reserve;  // of all sides, in order of waiting
  Flag *flags;    // in map order
  uint64_t *seen; // the hexes that the side to move sees
  uint64_t *deployment_zone;
  Cell *cells; // by hex
  Reach *reach;
  Lookout *lookout;
  int unit_room, reserve_room;
} State;

// The scenario as loaded, with no turn begun. The scenario must outlive the state.
State *state_new(const Scenario *scenario);
void state_free(State *state);

// A state that holds no position yet, to copy into.
State *state_new_empty(const Scenario *scenario);

// A new state with the same position.
State *state_clone(const State *from);

// Makes `to` the same position as `from`, of the same scenario.
void state_copy(State *to, const State *from);

// The same, but with no units at all, on the map or in reserve.
void state_copy_bare(State *to, const State *from);

// Puts a unit at the end of the roster and into its slot, or at the end of the reserve. A unit
// with the id NONE gets the next of its side, and one with the key 0 gets a key.
Unit *state_add_unit(State *state, const Unit *unit);
Unit *state_add_reserve(State *state, const Unit *unit);

// After this, adding one unit to the roster moves no other.
void state_make_room(State *state);

// The same on every machine for the same position.
uint64_t state_hash(const State *state);

static inline UnitRef state_ref_at(const State *state, Hex hex, Layer layer) {
  return state->cells[hex].slots[layer] - 1;
}

static inline Unit *state_unit_at(const State *state, Hex hex, Layer layer) {
  UnitRef ref = state_ref_at(state, hex, layer);
  return ref == NONE ? NULL : &state->units[ref];
}

static inline Flag *state_flag_at(const State *state, Hex hex) {
  int index = scenario_flag_index(state->scenario, hex);
  return index == NONE ? NULL : &state->flags[index];
}

static inline unsigned state_terrain_flags(const State *state, Hex hex) {
  return state->weather->terrain_flags[state->scenario->map.terrain[hex]];
}

// Whether `profile` could ever stand on `hex` in this weather.
static inline bool state_is_passable(const State *state, const Profile *profile, Hex hex) {
  const Map *map = &state->scenario->map;
  return state->weather->move_cost[profile->move_type][map->terrain[hex]] != COST_IMPASSABLE;
}

static inline bool state_sees(const State *state, Hex hex) {
  return hexset_has(state->seen, hex);
}

// Whether the side to move counts the unit as a friend.
static inline bool state_is_friend(const State *state, const Unit *unit) {
  return side_is_friend(state->scenario, state->side, unit->side);
}
