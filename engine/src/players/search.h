// The parts of the `search` player, which plans each turn by simulation from its own view alone.
//
// A plan gives every unit an intent. To improve it, one unit's intents are tried in turn: each is
// played with the rest of the plan and the answer of a `cpu` opponent, and the position that comes
// of it is valued. The work is counted in trials and all arithmetic is on integers, so the same
// view gives the same orders on any machine.
#pragma once

#include "rules/game.h"
#include "view/view.h"

// search_value.c: what a position is worth to the side.

typedef struct {
  const Scenario *scenario;
  int side;
  bool defends;       // it wins if nothing happens
  int haste;          // the worth of a hex of progress, in this turn
  int furthest;       // the distance from a goal that counts as no progress
  uint16_t **to_goal; // by movement type and hex, once asked for: the cost of the way there
  bool *surveyed;     // by movement type: `to_goal` is of this turn
  Hex *goals, *queue;
  bool *queued;
  int goal_count;
  const Weather *weather;
} Judge;

void judge_init(Judge *judge, const Scenario *scenario, int side);
void judge_release(Judge *judge);

// Chooses the goals that the side's units should near.
void judge_set_goals(Judge *judge, const State *known);

int judge_goal_distance(Judge *judge, const Unit *unit, Hex hex);
int judge_strength(const Unit *unit); // the worth of one point of it
int judge_own_unit(Judge *judge, const State *state, const Unit *unit);
int judge_flag(const Flag *flag);
int judge_position(Judge *judge, const State *state);

// search_intent.c: what one unit may mean to do.

typedef struct {
  OrderKind first; // ORDER_MOVE, ORDER_DEBARK_SEA or ORDER_SUPPLY; ORDER_END_TURN for none
  Hex to;          // where it ends up
  Hex target;      // whom it then attacks, or NONE
  Layer target_layer;
  int64_t score;
} Intent;

enum { MAX_INTENTS = 40 };

// The intents that look best before any simulation, best first. Doing nothing is always among them.
// From then on the judge counts progress from where this unit stands.
int intent_list(Judge *judge, const State *known, const Unit *unit, Intent intents[MAX_INTENTS]);

// The first order of an intent, or ORDER_END_TURN if it has none.
Order intent_first_order(const Intent *intent, const Unit *unit);

// Carries out as much of an intent as is still legal, against another target if its own is gone.
void intent_play(Game *game, const Intent *intent, Unit *unit);

// Sorts best first. Equal intents keep their order, whatever the C library.
void intent_sort(Intent *intents, int count);

bool intent_has_target(const State *state, const Unit *unit);

// search_trial.c: trying intents out.

typedef struct {
  int32_t id; // of the unit
  Intent intent;
  int urgency; // the lowest acts first
  bool done;
} Task;

typedef struct {
  Task *tasks; // in the order of play
  int count;
} TurnPlan;

typedef struct Sandbox Sandbox;

Sandbox *sandbox_new(const Scenario *scenario, int side);
void sandbox_free(Sandbox *sandbox);

// What the side knows, with a garrison supposed on each hostile objective that it cannot see.
const State *sandbox_imagine(Sandbox *sandbox, const View *view);

// Gives a task the best of `count` intents, which it reorders, by a knockout that starts with
// `samples` trials of each.
void sandbox_choose(Sandbox *sandbox, Judge *judge, const TurnPlan *plan, Task *task,
                    Intent *intents, int count, int samples);

// The living unit with this id, or NULL.
static inline Unit *search_find_unit(const State *state, int32_t id) {
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->id == id && unit->strength > 0) return unit;
  return NULL;
}

// search_reserve.c: each returns false if there is no order to give.

bool search_deploy(Judge *judge, View *view, Order *order);
bool search_purchase(Judge *judge, View *view, Order *order);
