// Advice on top of the policy, which learns without it. Each rule bars a few choices, and keeps
// `master` from a blunder that is too rare in its own games to be unlearned, but that a thinking
// opponent can bring about at will.
#include "players/master.h"

static float feature(const Decision *decision, int choice, int number) {
  return decision->blocks[choice / LANES][number][choice % LANES];
}

static bool is_move(const Decision *decision, int choice) {
  return decision->orders[choice].kind == ORDER_MOVE;
}

// A unit that attacks can still move, and so can one that waits for its second chance.
static bool settles(const Decision *decision, int choice, Stage stage) {
  return is_move(decision, choice) ||
         (stage != STAGE_FIRST && decision->orders[choice].kind == ORDER_END_TURN);
}

static const Objective *post_of(const Scene *scene) {
  const Objective *home = &scene->aims[AIM_HOME];
  return home->hex == scene->unit->hex && profile_is_land(&scene->unit->own) ? home : NULL;
}

// Each of these says whether a choice breaks its rule.
typedef bool Rule(const Scene *scene, const Decision *decision, int choice, Stage stage);

// It looks before it enters a town that is likely to be held. In a race for empty towns, or at the
// very end, there is no time to.
static bool enters_blind(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  (void)stage;
  bool races = !scene->mission.attacks && view_turn(scene->view) < 2;
  return feature(decision, choice, F_AMBUSH) >= 2 * SURE && !races && scene->turns_left > 2;
}

// A garrison that is fit and dug in stays while its side is ahead and an enemy is near, unless it
// can take another town.
static bool quits_trenches(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  (void)stage;
  const Objective *post = post_of(scene);
  return post && post->threat > 0.5f && scene->mission.shortfall == 0 &&
         scene->unit->entrenchment >= 3 && scene->unit->strength >= 5 &&
         is_move(decision, choice) && !feature(decision, choice, F_TAKES);
}

// A fit defender that only guns can harm does not edge back from them: it would lose its trenches
// and the ground, and be shelled again. It may leave for an objective.
static bool edges_back(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  (void)stage;
  const Unit *unit = scene->unit;
  if (!scene->mission.defends || !stands_in_line(unit) || unit->strength < 5 ||
      !feature(decision, 0, F_SHELLING) || feature(decision, 0, F_TEMPTS) > 0.1f)
    return false;
  return is_move(decision, choice) && feature(decision, choice, F_TO_ENEMY) < 0 &&
         !feature(decision, choice, F_HOLDS);
}

// In the enemy's last two turns, the only unit that can fill a threatened, empty objective does.
static bool leaves_door_open(const Scene *scene, const Decision *decision, int choice,
                             Stage stage) {
  const Objective *open = &scene->aims[AIM_OPEN];
  if (scene->replies > 2 || open->hex == NONE || open->threat < 0.5f || open->takers > 0 ||
      open->turns > 1 || !profile_is_land(&scene->unit->own) || scene->mission.shortfall > 0)
    return false;
  return settles(decision, choice, stage) && !feature(decision, choice, F_HOLDS) &&
         !feature(decision, choice, F_TAKES);
}

// When it is losing in the last turns, the unit nearest to a town that may be empty keeps it in
// reach.
static bool gives_up(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  const Objective *easy = &scene->aims[AIM_EASY];
  if (scene->turns_left > 3 || scene->mission.shortfall == 0 || easy->hex == NONE ||
      easy->rivals > 0 || easy->turns > (float)scene->turns_left || post_of(scene) ||
      !profile_is_land(&scene->unit->own) || (easy->guard > 0 && view_sees(scene->view, easy->hex)))
    return false;
  return settles(decision, choice, stage) && !feature(decision, choice, F_IN_TIME + AIM_EASY) &&
         !feature(decision, choice, F_TAKES);
}

// While its side has objectives to take, a unit that guards nothing and is far from any enemy
// marches.
static bool dawdles(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  enum { FAR = 8 };
  const Unit *unit = scene->unit;
  if (!scene->mission.attacks || scene->mission.shortfall == 0 || !profile_is_land(&unit->own) ||
      post_of(scene) || scene->foe_count == 0 || scene->foes[0].distance < FAR ||
      scene->unit_kind == DECIDE_ON_VAST_MAP || (unit->own.ammo > 0 && unit->ammo <= 0))
    return false;
  for (Aim aim = 0; aim < AIM_HOME; aim++)
    if (feature(decision, choice, F_PROGRESS + aim) >= 0.7f) return false;
  return settles(decision, choice, stage) && !feature(decision, choice, F_HOLDS) &&
         !feature(decision, choice, F_TAKES_FLAG);
}

// An aircraft need not get home after the last turn, but it must not run dry in it.
static bool crashes(const Scene *scene, const Decision *decision, int choice, Stage stage) {
  const Unit *unit = scene->unit;
  if (unit->layer != LAYER_AIR || scene->turns_left > 1 || !scene->scenario->options.supply ||
      !unit_uses_fuel(scene->scenario, unit) || feature(decision, choice, F_SUPPLY))
    return false;
  float steps = feature(decision, choice, F_FUEL_SPENT) * ((float)unit->fuel + 1);
  return settles(decision, choice, stage) &&
         at_least(steps + 0.5f, (float)(unit->own.movement / 2)) >= (float)unit->fuel;
}

// Stretches of a front teach the policy to wait, but over a whole vast map it pays to close in and
// trade blows. These leanings were found by trial, on the kukgen scenarios of `LEANED_ON` in
// bench/src/master.ts.
static void lean_on_vast_map(const Scene *scene, Decision *decision) {
  static const struct {
    int feature;
    float defending, attacking;
  } LEANINGS[] = {
      {F_KILLS, 7.5f, 6},    {F_LOSS, -4.5f, 1},   {F_PREY, 0, 3},
      {F_TEMPTS, 3, -1.5f},  {F_STAYS, 2, 0},      {F_FRIEND_MASS, 2, 3},
      {F_TO_ENEMY, 0, 0.6f}, {F_SHOT, 0.3f, 0.6f}, {F_PROGRESS + AIM_NEAR, 3.5f, 5.5f},
  };
  for (int j = 0; j < COUNT_OF(LEANINGS); j++) {
    float weight = scene->mission.attacks ? LEANINGS[j].attacking : LEANINGS[j].defending;
    for (int i = 0; i < decision->count; i++)
      decision->advice[i] += weight * feature(decision, i, LEANINGS[j].feature);
  }
}

void guards_apply(const Scene *scene, Stage stage, Decision *decision) {
  static Rule *const RULES[] = {enters_blind, quits_trenches, edges_back, leaves_door_open,
                                gives_up,     dawdles,        crashes};
  static const float BARRED = -1e9f;
  if (decision->kind == DECIDE_ON_VAST_MAP) lean_on_vast_map(scene, decision);
  if (scene->unit->movement == 0 || stage == STAGE_FIRE) return;
  for (int rule = 0; rule < COUNT_OF(RULES); rule++) {
    bool barred[MAX_CHOICES], has_way = false;
    for (int i = 0; i < decision->count; i++) {
      barred[i] = decision->advice[i] == BARRED || RULES[rule](scene, decision, i, stage);
      has_way |= !barred[i] && settles(decision, i, STAGE_SECOND);
    }
    // A rule that the unit has no way to keep is waived.
    for (int i = 0; i < decision->count && has_way; i++)
      if (barred[i]) decision->advice[i] = BARRED;
  }
}
