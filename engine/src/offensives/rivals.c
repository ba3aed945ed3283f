#include "offensives/rivals.h"

// Nearest-first looks no further for a capture.
enum { SOON = 24 };

// Stop 0 is the start.
static void choose_soonest(const Staff *staff, Choice *choices, int count, int branch, Towns left) {
  for (Choice *choice = choices; choice < choices + count; choice++) {
    const Stop *stops = atlas_stops(staff->atlas, branch, choice->column);
    int best = 0;
    for (int i = 0; i < choice->shares.count; i++)
      for (int at = choice->shares.items[i].stop; at > 0; at = stops[at].before)
        if (stops[at].towns & left &&
            (best == 0 ||
             (stops[at].turn << 8 | stops[at].burnt) < (stops[best].turn << 8 | stops[best].burnt)))
          best = at;
    choice->chosen.stop = best;
    left &= ~stops[best].towns;
  }
}

// The fuel beyond the route's own is not for the pilot to spend.
static void follow_plan(Staff *staff, Plan *plan, Situation *at, int branch, int end) {
  for (int i = 0; i < staff->front.column_count; i++) {
    Pilot *pilot = &staff->pilots[branch][i];
    Column *column = &at->columns[i];
    int saved = column->fuel - plan->burns[branch][i];
    column->fuel -= saved;
    int to_go = pilot_follow(pilot, &plan->of[branch][i], at->left, end);
    *column = pilot_drive(pilot, to_go, *column, NULL);
    at->left &= ~town_at(&staff->front, column->cell);
    plan->burns[branch][i] = column->fuel;
    column->fuel += saved;
  }
}

static void look(Staff *staff, const Situation *at, int branch, int depth, int end) {
  Choice choices[MAX_CHOICES];
  int count = staff_choices(staff, choices, at, 1u << branch, end);
  if (depth == NEAREST_FIRST)
    choose_soonest(staff, choices, count, branch, at->left);
  else
    cover_most(choices, count, at->left, &staff->effort);
  staff_adopt(staff, choices, count, at->left);
}

bool rival_wins(Staff *opening, Staff *rest, Situation at, int branch, int depth) {
  const Scenario *scenario = opening->front.scenario;
  int told = scenario->operation->outlooks[0].told, end = 0;
  Plan plan = {0};
  for (int turn = 0; turn < scenario->turns && at.left; turn++) {
    if (turn == told && !staff_solves(opening, &at, 1u << branch)) return false;
    if (turn % lookahead_stride(depth) == 0) {
      Staff *staff = turn <= told ? opening : rest;
      end = min_int(scenario->turns, turn + (depth == NEAREST_FIRST ? SOON : depth));
      if (depth != NEAREST_FIRST && end == scenario->turns)
        return staff_solves(staff, &at, 1u << branch);
      look(staff, &at, branch, depth, end);
      plan = staff->plan;
    }
    follow_plan(rest, &plan, &at, branch, end);
  }
  return !at.left;
}
