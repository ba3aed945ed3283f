#include "operations/solver.h"

#include <string.h>

// Time in hand is counted up to this many turns.
enum { MOST_SLACK = 6 };

Solver *solver_new(const Scenario *scenario) {
  Solver *solver = allocate(1, sizeof *solver);
  sweeper_init(&solver->sweeper, scenario);
  return solver;
}

void solver_free(Solver *solver) {
  if (!solver) return;
  for (int turn = 0; turn <= MAX_OPERATION_TURNS; turn++)
    for (int i = 0; i < BRANCH_STATES; i++) positions_free(&solver->winning[turn][i]);
  sweeper_release(&solver->sweeper);
  free(solver);
}

// Where a turn's table is kept. `news` is set to an outlook that is told by then but not known.
static int index_of(const Operation *operation, int turn, Branch known, int *news) {
  int index = 0;
  for (int i = 0; i < operation->outlook_count; i++) {
    const Outlook *outlook = &operation->outlooks[i];
    if (turn >= outlook->from + outlook->length) known.of[i] = 0; // it no longer matters
    if (known.of[i] == NONE && outlook->told <= turn) *news = i;
    index = 3 * index + known.of[i] + 1;
  }
  return index;
}

static const Positions *winning(Solver *solver, int turn, Branch known) {
  Sweeper *sweeper = &solver->sweeper;
  const Scenario *scenario = sweeper->formations.scenario;
  int news = NONE, index = index_of(scenario->operation, turn, known, &news);
  Positions *set = &solver->winning[turn][index];
  if (set->used) return set;
  *set = positions_new(sweeper);
  if (news != NONE) {
    known.of[news] = 0;
    const Positions *first = winning(solver, turn, known);
    size_t count = sweeper->formations.count;
    memcpy(set->used, first->used, count * sizeof(bool));
    memcpy(set->bits, first->bits, count * sweeper->steps.words * sizeof(uint64_t));
    known.of[news] = 1;
    positions_intersect(sweeper, set, winning(solver, turn, known));
  } else if (turn < scenario->turns) {
    sweep_back(sweeper, set, winning(solver, turn + 1, known),
               operation_weather(scenario, known, turn), turn, true);
  }
  return set;
}

bool solver_wins(Solver *solver, Position position, int turn, Branch known) {
  return position.formation != NONE && turn < solver->sweeper.formations.scenario->turns &&
         positions_have(&solver->sweeper, winning(solver, turn, known), position);
}

typedef struct {
  const Sweeper *sweeper;
  int turn;                                 // the next, or the last
  const Positions *winning[MOST_SLACK + 1]; // on the next turn and those after it
} Prospect;

// A position that would still win a turn later survives a slip, unless the patrol is upon it.
static int64_t judge_slack(void *context, Position position) {
  const Prospect *next = context;
  int64_t worth = 0;
  for (int late = 0; late <= MOST_SLACK; late++)
    worth = 2 * worth + positions_have(next->sweeper, next->winning[late], position);
  const Formations *all = &next->sweeper->formations;
  if (formations_is_exposed(all, all->spots[formation_spot(all, position.formation)].hex,
                            next->turn))
    worth -= (worth & ((1 << MOST_SLACK) - 1)) / 3;
  return worth << 16 | __builtin_popcount(position.taken) << 8 |
         formation_fuel(&next->sweeper->formations, position.formation);
}

TurnPlan solver_plan(Solver *solver, Position position, int turn, Branch known) {
  if (position.formation == NONE) return (TurnPlan){0};
  const Scenario *scenario = solver->sweeper.formations.scenario;
  Prospect next = {.sweeper = &solver->sweeper, .turn = min_int(turn + 1, scenario->turns - 1)};
  for (int late = 0; late <= MOST_SLACK; late++)
    next.winning[late] = winning(solver, min_int(scenario->turns, turn + 1 + late), known);
  return sweep_choose(&solver->sweeper, position, operation_weather(scenario, known, turn), turn,
                      judge_slack, &next);
}

void solver_keep_the_way_on(Solver *solver, int now) {
  const Scenario *scenario = solver->sweeper.formations.scenario;
  for (int turn = 0, news; turn <= scenario->turns; turn++) {
    Branch told = operation_told(scenario->operation, operation_branch(scenario), turn - 1);
    int kept = turn > now ? index_of(scenario->operation, turn, told, &news) : NONE;
    for (int i = 0; i < BRANCH_STATES; i++)
      if (i != kept && solver->winning[turn][i].used) positions_free(&solver->winning[turn][i]);
  }
}
