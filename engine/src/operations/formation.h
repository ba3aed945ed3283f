// Numbers every position that a tour can come to at the start of a turn.
//
// The planning side has one lead unit, which alone takes objectives, and may have or buy a bridge
// and a gun. The enemy has roadblocks, which never move, and a patrol, whose place follows from the
// turn. A formation is all of that; a position is a formation and the objectives taken.
#pragma once

#include "operations/sandbox.h"

enum { MAX_SPOTS = 128, MAX_SUPPORTS = 64 };

// In place of a hex: the unit is in reserve. NONE means that the side does not have it.
enum { IN_RESERVE = -2 };

typedef struct {
  Hex hex;
  bool afloat;
} Spot;

typedef struct {
  Hex bridge, gun;
  unsigned cleared; // a bit for each roadblock destroyed
} Support;

typedef struct {
  int formation;  // NONE for a state that has no number
  unsigned taken; // a bit for each objective
} Position;

typedef struct {
  const Scenario *scenario;
  const UnitSetup *lead, *patrol, *roadblocks[MAX_ROADBLOCKS];
  int bridge_type, gun_type;      // or NONE
  int objectives[MAX_OBJECTIVES]; // indexes of flags
  Spot spots[MAX_SPOTS];          // where the lead can be
  Support supports[MAX_SUPPORTS];
  int roadblock_count, objective_count, spot_count, support_count;
  int fuels; // the lead's levels of fuel, 0 included
  int count; // (support * spot_count + spot) * fuels + fuel
} Formations;

// Returns NULL, or why the scenario is not of the kind that can be numbered.
const char *formations_init(Formations *formations, const Scenario *scenario);

static inline int formation_fuel(const Formations *all, int formation) {
  return formation % all->fuels;
}
static inline int formation_spot(const Formations *all, int formation) {
  return formation / all->fuels % all->spot_count;
}
static inline int formation_support(const Formations *all, int formation) {
  return formation / all->fuels / all->spot_count;
}
static inline unsigned formations_all_taken(const Formations *all) {
  return (1u << all->objective_count) - 1;
}

// The objective on a hex, or NONE.
int formations_objective_at(const Formations *all, Hex hex);

// Whether no two of its units share a hex on that turn.
bool formation_is_possible(const Formations *all, int formation, int turn);

// Whether the patrol destroys a lead that ends a turn on this hex.
bool formations_is_exposed(const Formations *all, Hex hex, int turn);

Position position_of(const Formations *all, const State *state);

// Begins the planning side's turn, with its first purse and what the objectives taken brought.
void sandbox_begin(Sandbox *sandbox, const Formations *all, Position position, int turn);
