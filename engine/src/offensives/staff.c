#include "offensives/staff.h"

// Far beyond what any game of a generated offensive takes.
static const int64_t MOST_EFFORT = 4000000000;

Staff *staff_new(const Scenario *scenario) {
  Staff *staff = allocate(1, sizeof *staff);
  staff->effort = MOST_EFFORT;
  front_init(&staff->front, scenario);
  staff->atlas = atlas_new(&staff->front);
  for (int branch = 0; branch < BRANCHES; branch++)
    for (int i = 0; i < MAX_COLUMNS; i++)
      staff->pilots[branch][i] = (Pilot){.front = &staff->front, .column = i, .branch = branch};
  return staff;
}

void staff_free(Staff *staff) {
  if (!staff) return;
  for (int branch = 0; branch < BRANCHES; branch++)
    for (int i = 0; i < MAX_COLUMNS; i++) free(staff->pilots[branch][i].needs);
  atlas_free(staff->atlas);
  front_release(&staff->front);
  free(staff);
}

int staff_choices(Staff *staff, Choice *choices, const Situation *at, unsigned branches, int end) {
  int count = 0;
  for (int branch = NONE; branch < BRANCHES; branch++)
    for (int i = 0; i < staff->front.column_count; i++) {
      unsigned serves = branch == NONE ? branches : branches & 1u << branch;
      if (!serves || front_gait(&staff->front, i)->early != (branch == NONE)) continue;
      Shares shares =
          atlas_shares(staff->atlas, __builtin_ctz(serves), i, at->columns[i], at->left, end);
      if (shares.count == NONE) staff->effort = NONE, shares.count = 0;
      choices[count++] = (Choice){.shares = shares, .branches = serves, .column = i};
    }
  return count;
}

// A town that several routes stop in goes to the first, on its first visit.
void staff_adopt(Staff *staff, const Choice *choices, int count, Towns towns) {
  Plan *plan = &staff->plan;
  *plan = (Plan){0};
  for (int branch = 0; branch < BRANCHES; branch++) {
    Towns left = towns;
    for (const Choice *choice = choices; choice < choices + count; choice++) {
      if (!(choice->branches >> branch & 1)) continue;
      plan->branches |= 1u << branch;
      const Stop *stops = atlas_stops(staff->atlas, branch, choice->column);
      const Stop *stop = &stops[choice->chosen.stop];
      Itinerary *itinerary = &plan->of[branch][choice->column];
      Towns own = stop->towns & left;
      left &= ~own;
      plan->burns[branch][choice->column] = stop->burnt;
      for (; stop->before != NONE; stop = &stops[stop->before])
        if ((own & ~stops[stop->before].towns) >> stop->cell & 1)
          itinerary->towns[itinerary->count++] = stop->cell;
    }
  }
}

static int follow(Staff *staff, int branch, int column, Towns left) {
  return pilot_follow(&staff->pilots[branch][column], &staff->plan.of[branch][column], left,
                      staff->front.scenario->turns);
}

bool staff_plan_holds(Staff *staff, const Situation *at, unsigned branches) {
  if (branches & ~staff->plan.branches) return false;
  for (int branch = 0; branch < BRANCHES; branch++) {
    if (!(branches >> branch & 1)) continue;
    int planned = 0;
    for (int i = 0; i < staff->front.column_count; i++) {
      int to_go = follow(staff, branch, i, at->left);
      if (!pilot_arrives(&staff->pilots[branch][i], to_go, at->columns[i])) return false;
      planned += to_go;
    }
    if (planned < towns_count(at->left)) return false;
  }
  return true;
}

bool staff_solves(Staff *staff, const Situation *at, unsigned branches) {
  Choice choices[MAX_CHOICES];
  int count = staff_choices(staff, choices, at, branches, staff->front.scenario->turns);
  bool found = cover_find(choices, count, at->left, 0, &staff->effort);
  if (found) staff_adopt(staff, choices, count, at->left);
  return found;
}

// What is too large to solve is not called lost.
bool staff_wins(Staff *staff, const Situation *at, unsigned branches) {
  return staff_plan_holds(staff, at, branches) || staff_solves(staff, at, branches) ||
         staff->effort < 0;
}

// A column that is in another's way goes first, if it is going.
TurnPlan staff_orders(Staff *staff, Situation at, unsigned branches) {
  const Front *front = &staff->front;
  TurnPlan turn = {0};
  if (!staff_wins(staff, &at, branches)) return turn;
  int branch = __builtin_ctz(branches), now = at.columns[0].turn;
  for (int pass = front->column_count; pass >= 0; pass--)
    for (int i = 0; i < front->column_count; i++) {
      Column from = at.columns[i];
      if (from.turn > now) continue;
      const Pilot *pilot = &staff->pilots[branch][i];
      int to_go = follow(staff, branch, i, at.left);
      Column to = pilot_drive(pilot, to_go, from, &at);
      if (pass > 0 && to.cell != pilot_drive(pilot, to_go, from, NULL).cell) continue;
      at.columns[i] = to;
      at.left &= ~town_at(front, to.cell);
      if (to.cell == from.cell) continue;
      Order *order = &turn.orders[turn.count++];
      *order = order_of(ORDER_MOVE);
      order->unit = front->hexes[from.cell];
      order->to = front->hexes[to.cell];
    }
  turn.wins = at.left == 0;
  return turn;
}
