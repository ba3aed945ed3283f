#include "operations/planner.h"

#include "offensives/staff.h"
#include "operations/solver.h"

// It has one of the two.
struct Planner {
  Solver *solver;
  Staff *staff;
};

Planner *planner_new(const Scenario *scenario) {
  Planner *planner = allocate(1, sizeof *planner);
  if (scenario->operation->is_offensive)
    planner->staff = staff_new(scenario);
  else
    planner->solver = solver_new(scenario);
  return planner;
}

void planner_free(Planner *planner) {
  if (!planner) return;
  solver_free(planner->solver);
  staff_free(planner->staff);
  free(planner);
}

bool planner_wins(Planner *planner, const State *state, Branch known) {
  if (planner->staff) {
    Situation at;
    return !situation_of(&at, &planner->staff->front, state) ||
           staff_wins(planner->staff, &at, branches_open(known));
  }
  Position position = position_of(&planner->solver->sweeper.formations, state);
  return position.formation == NONE || solver_wins(planner->solver, position, state->turn, known);
}

TurnPlan planner_turn(Planner *planner, const State *state, Branch known) {
  if (planner->solver)
    return solver_plan(planner->solver, position_of(&planner->solver->sweeper.formations, state),
                       state->turn, known);
  Situation at;
  if (!situation_of(&at, &planner->staff->front, state)) return (TurnPlan){0};
  if (state->turn == 0) planner->staff->plan.branches = 0; // it may be from another game
  return staff_orders(planner->staff, at, branches_open(known));
}

void planner_adjudicate(Planner **planner, Game *game) {
  State *state = game->state;
  const Scenario *scenario = state->scenario;
  if (state->outcome || state->side != PLANNING_SIDE) return;
  if (!*planner) *planner = planner_new(scenario);
  // The side has ended its last turn without the report that may come now.
  Branch told = operation_told(scenario->operation, operation_branch(scenario), state->turn - 1);
  bool lost = !planner_wins(*planner, state, told);
  if ((*planner)->solver) solver_keep_the_way_on((*planner)->solver, state->turn);
  if (!lost) return;
  state->outcome = &scenario->operation->hopeless;
  Event event = event_of(EVENT_END, NULL, NULL);
  if (game->sink) event_emit(game->sink, &event);
}
