// Describes what is for sale by what it would do against the enemies that the side knows of, and
// by what the side already has. No feature names a type, so any scenario's types will do.
#include "players/master.h"
#include "view/options.h"

static const unsigned ARMS[] = {UNIT_INFANTRY,    UNIT_TANK,   UNIT_ANTI_TANK,  UNIT_ARTILLERY,
                                UNIT_AIR_DEFENSE, UNIT_FLYING, UNIT_INTERCEPTOR};

// Writes the force of each arm, the side's own and then the enemy's.
static float *describe_armies(const Scene *scene, float *out) {
  for (UnitRef ref = view_next_own_unit(scene->view, NONE); ref != NONE;
       ref = view_next_own_unit(scene->view, ref)) {
    const Unit *unit = view_friend(scene->view, ref);
    for (int arm = 0; arm < COUNT_OF(ARMS); arm++)
      if (unit->own.flags & ARMS[arm]) out[arm] += 2 * odds_force(unit) / (scene->force + 1);
  }
  out += COUNT_OF(ARMS);
  for (int i = 0; i < scene->memory->count; i++) {
    const Unit *unit = &scene->memory->contacts[i].unit;
    for (int arm = 0; arm < COUNT_OF(ARMS); arm++)
      if (unit->own.flags & ARMS[arm]) out[arm] += 2 * odds_force(unit) / (scene->enemy_force + 1);
  }
  return out + COUNT_OF(ARMS);
}

// Sums of prestige are told in `coin`s, the price of the cheapest useful unit.
static void describe_offer(const Scene *scene, const Option *option, int prestige, float coin,
                           float *out) {
  const Scenario *scenario = scene->scenario;
  int type = option->order.type;
  Unit unit = unit_make(scenario, &(UnitSetup){.type = type,
                                               .nation = scenario->types[type].nation,
                                               .transport = option->order.transport,
                                               .tag = NONE,
                                               .hex = NONE,
                                               .strength = 10});
  float dealt = 0, taken = 0, count = (float)scene->memory->count + 0.5f;
  for (int i = 0; i < scene->memory->count; i++) {
    dealt += odds_volley(scenario, &unit, &scene->memory->contacts[i].unit);
    taken += odds_volley(scenario, &scene->memory->contacts[i].unit, &unit);
  }
  *out++ = 1;
  *out++ = at_most(1.5f * odds_worth(&unit) * coin / at_least((float)option->price, coin), 2);
  *out++ = stands_in_line(&unit);
  *out++ = dealt / count / 3;
  *out++ = taken / count / 3;
  *out++ = odds_worth(&unit);
  *out++ = at_most((float)option->price / (3 * coin), 2);
  *out++ = (float)option->price / (float)max_int(1, prestige);
  *out++ = at_most(pace_of(scenario, &unit) / 6, 1.5f);
  *out++ = at_most((float)unit.own.spotting / 4, 1);
  *out++ = unit.transport != NONE;
  for (int arm = 0; arm < COUNT_OF(ARMS); arm++) *out++ = (unit.own.flags & ARMS[arm]) != 0;
}

// A unit that could not be deployed, or could not move or fight, is no use.
static bool is_useful(const Scene *scene, const Option *option) {
  const Scenario *scenario = scene->scenario;
  const UnitType *type = &scenario->types[option->order.type];
  const Profile *profile = &type->profile;
  if (profile->flags & UNIT_SWIMMING || profile->ammo == 0 || profile->movement == 0) return false;
  const Flag *flags = view_flags(scene->view);
  for (const Flag *flag = flags; flag < flags + scenario->flag_count; flag++) {
    unsigned ground = scene->now.weather->terrain_flags[scenario->map.terrain[flag->hex]];
    if (flag->nation == type->nation && flag_is_friendly(scenario, flag, view_side(scene->view)) &&
        (!(profile->flags & UNIT_FLYING) || ground & TERRAIN_SUPPLY_AIR))
      return true;
  }
  return false;
}

void choices_of_purchase(Scene *scene, Decision *decision) {
  Means means = view_means(scene->view);
  decision->kind = DECIDE_PURCHASE;
  decision->count = 0;
  decision_add(decision, order_of(ORDER_END_TURN));
  if (scene->turns_left == 1) return;
  Options options = {0};
  view_purchase_options(scene->view, &options);
  float coin = 1e9f;
  for (int i = 0; i < options.count; i++)
    if (is_useful(scene, &options.items[i]))
      coin = at_most((float)max_int(1, options.items[i].price), coin);
  for (int i = 0; i < options.count && decision->count < MAX_CHOICES; i++) {
    if (!is_useful(scene, &options.items[i])) continue;
    float features[CHOICE_FEATURES] = {0};
    describe_offer(scene, &options.items[i], means.prestige, coin, features);
    int choice = decision_add(decision, options.items[i].order);
    for (int f = 0; f < CHOICE_FEATURES; f++) *decision_feature(decision, choice, f) = features[f];
  }
  options_release(&options);

  int limit = scene->scenario->sides[view_side(scene->view)].unit_limit;
  memset(decision->situation, 0, sizeof decision->situation);
  float *out = describe_armies(scene, situation_of_game(scene, decision->situation));
  *out++ = at_most((float)means.prestige / (3 * coin), 2);
  *out++ = limit ? fading((float)(limit - means.units - 1), 4) : 0;
}
