#include "offensives/muster.h"

#include "offensives/rivals.h"

enum { FORGETFUL_GAMES = 40, FORGETFUL_LOSSES = 4 };
// A draft is given up once it has taken so much, which bounds the time of making one.
enum { EFFORT_FOR_A_DRAFT = 100000000 };
// No look-ahead of up to so many turns may win.
enum { EXACT_LOOKAHEAD = 8 };

bool muster_forgetful_wins(Staff *staff, Sandbox *sandbox, Towns towns, uint64_t seed) {
  State *state = sandbox_start(sandbox);
  for (int town = 0; town < staff->front.town_count; town++)
    if (!(towns >> town & 1)) state->flags[town].side = PLANNING_SIDE;
  Plan first = staff->plan;
  Branch branch = operation_branch(&sandbox->scenario);
  for (Situation at; !state->outcome && situation_of(&at, &staff->front, state);) {
    int turn = state->turn;
    unsigned branches = branches_open(operation_told(state->scenario->operation, branch, turn));
    if (!staff_wins(staff, &at, branches)) break;
    TurnPlan plan = staff_orders(staff, at, branches);
    sandbox_play_turn(sandbox, plan, forgotten_orders(seed, turn, plan.count));
  }
  staff->plan = first;
  return state->outcome && state->outcome->winner == PLANNING_SIDE;
}

static bool forgives_slips(Staff *staff, Towns towns, int branch) {
  Sandbox sandbox;
  sandbox_init(&sandbox, staff->front.scenario);
  sandbox_follow(&sandbox, staff->front.scenario, (Branch){{(int8_t)branch}});
  int losses = 0;
  for (int game = 0; game < FORGETFUL_GAMES && losses <= FORGETFUL_LOSSES; game++)
    losses += !muster_forgetful_wins(staff, &sandbox, towns, game);
  sandbox_release(&sandbox);
  return losses <= FORGETFUL_LOSSES;
}

static bool needs_report(Staff *staff, const Situation *at, int branch) {
  Plan plan = staff->plan;
  for (int i = 0; i < MAX_COLUMNS; i++) staff->plan.of[branch][i] = plan.of[1 - branch][i];
  bool needed = !staff_plan_holds(staff, at, 1u << branch);
  staff->plan = plan;
  return needed;
}

static int count_tries(Staff *staff, const Situation *at, int branch, int most) {
  Choice choices[MAX_CHOICES];
  int count = staff_choices(staff, choices, at, 1u << branch, staff->front.scenario->turns);
  return cover_count_tries(choices, count, at->left, most);
}

static bool choose_towns(Staff *staff, Situation *at, int branch, int tries) {
  Choice choices[MAX_CHOICES];
  int count = staff_choices(staff, choices, at, 1u << branch, staff->front.scenario->turns);
  Towns offered = at->left;
  at->left = cover_most(choices, count, offered, &staff->effort);
  return at->left != offered && staff->effort >= 0 &&
         count_tries(staff, at, branch, tries) >= tries && staff_solves(staff, at, BOTH_BRANCHES) &&
         needs_report(staff, at, branch) && forgives_slips(staff, at->left, branch);
}

static int find_horizon(Staff *staff, Situation at, int branch) {
  Staff *rest = staff_new(staff->front.scenario);
  int depth = 1;
  while (depth < MAX_OPERATION_TURNS && !rival_wins(staff, rest, at, branch, depth))
    depth = lookahead_deeper(depth);
  staff_free(rest);
  return depth;
}

bool muster_towns(Muster *muster, const Scenario *draft, int tries) {
  Staff *staff = staff_new(draft);
  Game game = {.state = state_new(draft)};
  game_start(&game);
  Situation at;
  situation_of(&at, &staff->front, game.state);
  state_free(game.state);
  int branch = operation_branch(draft).of[0];
  staff->effort = EFFORT_FOR_A_DRAFT;
  bool found = choose_towns(staff, &at, branch, tries);
  if (found) *muster = (Muster){at.left, find_horizon(staff, at, branch)};
  found = found && staff->effort >= 0 && muster->horizon > EXACT_LOOKAHEAD;
  staff_free(staff);
  return found;
}
