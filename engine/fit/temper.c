// Self-play alone settles on one style, and never learns to meet the others. These play as well as
// the policy does in most things, and go to an extreme in one.
//
//   raider   keeps out of sight and out of fights, and walks into any objective that is left empty
//   camper   digs in on and round what it holds, under its guns, and waits in ambush
//   stormer  presses on, whatever it costs
#include "fit.h"

enum { MOST_LIKINGS = 8 };

struct Temper {
  const char *name;
  struct {
    int feature;
    float weight;
  } likings[MOST_LIKINGS];
};

// clang-format off
static const Temper TEMPERS[] = {
    {"raider", {{F_TAKES, 8}, {F_PROGRESS + AIM_EASY, 2}, {F_MENACES, 2}, {F_IN_TIME + AIM_EASY, 3},
                {F_SPOTTED, -1.5f}, {F_HARM, -2}, {F_TO_CENTER, 1}}},
    {"camper", {{F_STAYS, 2}, {F_HOLDS, 6}, {F_COVER, 2}, {F_DUG_IN, 3}, {F_GUN_COVER, 2},
                {F_SPOTTED, -1.5f}, {F_LOSS, -3}, {F_BESIDE_AIM + AIM_HOME, 1.5f}}},
    {"stormer", {{F_KILLS, 4}, {F_ATTACKS, 1}, {F_PROGRESS + AIM_MAIN, 2.5f}, {F_HARM, 1.5f},
                 {F_ON_OBJECTIVE, 2}, {F_TAKES, 4}}},
};
// clang-format on

const Temper *temper_named(const char *name) {
  for (int i = 0; i < COUNT_OF(TEMPERS); i++)
    if (strcmp(name, TEMPERS[i].name) == 0) return &TEMPERS[i];
  return NULL;
}

static int choose(void *context, int side, const Decision *decision) {
  (void)side;
  const Habit *habit = context;
  Verdict verdict;
  int best = policy_run(habit->policy, decision, &verdict);
  if (!habit->temper || decision->kind == DECIDE_PURCHASE) return best;
  best = 0;
  for (int i = 0; i < decision->count; i++) {
    for (int j = 0; j < MOST_LIKINGS; j++)
      verdict.scores[i] +=
          habit->temper->likings[j].weight *
          decision->blocks[i / LANES][habit->temper->likings[j].feature][i % LANES];
    if (verdict.scores[i] > verdict.scores[best]) best = i;
  }
  return best;
}

Tutor tutor_of(Habit *habit) {
  return (Tutor){.choose = choose, .context = habit};
}
