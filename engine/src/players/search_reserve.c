// What the `search` player buys, and where it deploys it. These follow rules of thumb.
#include "players/search.h"
#include "view/options.h"

// The cheapest of some options by `cost`, which is INT32_MAX for one that it would never take.
static bool choose(Judge *judge, const Unit *unit, Options *options,
                   int (*cost)(Judge *judge, const Unit *unit, const Option *option),
                   Order *order) {
  int least = INT32_MAX;
  for (int i = 0; i < options->count; i++) {
    const Option *option = &options->items[i];
    int this_cost = cost(judge, unit, option);
    if (this_cost < least) least = this_cost, *order = option->order;
  }
  options_release(options);
  return least < INT32_MAX;
}

static int deployment_cost(Judge *judge, const Unit *unit, const Option *option) {
  if (option->order.kind != ORDER_DEPLOY || option->embarks) return INT32_MAX;
  return judge_goal_distance(judge, unit, option->order.to);
}

bool search_deploy(Judge *judge, View *view, Order *order) {
  for (const Unit *unit = view_next_reserve(view, NULL); unit;
       unit = view_next_reserve(view, unit)) {
    Options options = {0};
    view_reserve_options(view, unit, &options);
    if (choose(judge, unit, &options, deployment_cost, order)) return true;
  }
  return false;
}

// The price of fighting power, among land units that can stand in the line.
static int purchase_cost(Judge *judge, const Unit *unit, const Option *option) {
  (void)unit;
  const Profile *profile = &judge->scenario->types[option->order.type].profile;
  if (option->order.transport != NONE || !profile_is_land(profile) ||
      profile->flags & UNIT_ATTACK_FIRST || profile->ammo == 0 || profile->movement == 0)
    return INT32_MAX;
  int64_t attack = max_int(0, profile->attack[0]) + max_int(0, profile->attack[1]);
  int64_t power =
      (1 + attack) * (1 + profile->ground_defense) * (judge->defends ? 6 : 3 + profile->movement);
  return (int)((int64_t)min_int(option->price, 100000) * 10000 / power);
}

bool search_purchase(Judge *judge, View *view, Order *order) {
  Options options = {0};
  view_purchase_options(view, &options);
  return choose(judge, NULL, &options, purchase_cost, order);
}
