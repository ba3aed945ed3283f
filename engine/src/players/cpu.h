// The parts of the `cpu` player: LGeneral's own opponent, deciding from its side's view alone.
//
// It is greedy: it decides for one unit at a time, with no plan and no memory between turns.
// Distances ignore terrain, and ties go to the first candidate. Its one parameter is the side's
// aggression, from -2 to 2.
#pragma once

#include "players/player.h"
#include "view/options.h"
#include "view/tactics.h"

static inline bool cpu_is_gun(const Profile *profile) {
  return profile->flags & (UNIT_ARTILLERY | UNIT_AIR_DEFENSE);
}

static inline int cpu_aggression(const View *view) {
  return view_scenario(view)->sides[view_side(view)].aggression;
}

// cpu_target.c: whom a unit would attack from a hex.

typedef struct {
  UnitRef ref;
  Hex hex;
  Layer layer;
  Axial place;
  int range; // how far off it can be attacked
  bool gun, on_objective;
} Target;

typedef struct {
  Target *items;
  int count, room;
} Targets;

typedef struct {
  const Target *target; // NULL if there is none
  int score;
} Shot;

// Lists the enemies that the unit could attack after going at most `distance` hexes.
void cpu_find_targets(View *view, const Unit *unit, int distance, Targets *targets);

// `unit` is a copy, which is moved to the hex.
Shot cpu_best_shot(const View *view, Unit *unit, Hex hex, const Targets *targets);

// cpu_plan.c: where a unit goes, and whom it attacks there.

typedef struct Planner Planner;

Planner *cpu_planner_new(const Scenario *scenario);
void cpu_planner_free(Planner *planner);

typedef struct {
  Hex hex;
  bool lands;           // it leaves its ship for `hex`
  const Target *target; // or NULL; it holds until the next plan
} Plan;

Plan cpu_plan(Planner *planner, View *view, UnitRef ref, bool holds);

// The best target from where the unit stands, however poor; or NULL.
const Target *cpu_plan_bombardment(Planner *planner, View *view, const Unit *unit);

// cpu.c: a new `cpu` player at the same place in its turn.

Player *cpu_fork(const Player *player, View *view);

// cpu_logistics.c: single orders of the early steps. Each returns false if there is none to give.

bool cpu_deploy(View *view, const Unit *unit, Options *scratch, Order *order);
bool cpu_merge(const View *view, const Unit *unit, Order *order);
bool cpu_is_low(const View *view, const Unit *unit);
bool cpu_seek_depot(View *view, UnitRef ref, Order *order);

// cpu_purchase.c: the type that it buys for each face of a D100, or NONE.

void cpu_choose_purchases(const View *view, int types[100]);
