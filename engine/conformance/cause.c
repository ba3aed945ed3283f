// Looks in the whole position for one of the original CPU's cheats or slips that bears on the unit
// about which the two players differ. That is evidence for a cause, not proof.
#include "replay.h"
#include "rules/deploy.h"
#include "rules/fire.h"
#include "rules/purchase.h"
#include "rules/reach.h"
#include "rules/roster.h"
#include "rules/transport.h"

typedef struct {
  int known, unseen;
} Supporters;

// The most that any target has, among those that the unit could attack from a hex of its reach.
static Supporters count_supporters(const State *state, const Unit *unit, const Reach *reach) {
  Supporters most = {0, 0};
  Unit copy = *unit;
  for (int i = 0; i < reach->count; i++)
    for (const Unit *target = state->units; target < state->units + state->unit_count; target++) {
      copy.hex = reach->hexes[i];
      if (target->strength == 0 || !state_sees(state, target->hex) ||
          fire_check_attack(state, &copy, target))
        continue;
      Unit *near[MAX_IN_CONTACT];
      Supporters these = {0, 0};
      for (int j = roster_in_contact(state, target->hex, near); j-- > 0;)
        if (fire_can_support(state, near[j], target, &copy))
          *(near[j]->listed ? &these.known : &these.unseen) += 1;
      most = (Supporters){max_int(most.known, these.known), max_int(most.unseen, these.unseen)};
    }
  return most;
}

static bool reaches_hidden_garrison(const State *state, const Unit *unit, const Reach *reach) {
  for (int i = 0; i < reach->count; i++) {
    Hex hex = reach->hexes[i];
    if (flag_is_hostile(state->scenario, state_flag_at(state, hex), unit->side) &&
        !state_sees(state, hex) && state_unit_at(state, hex, LAYER_GROUND))
      return true;
  }
  return false;
}

static const char *cause_for_unit(const Replay *replay, const Unit *unit, const Order *theirs,
                                  const Order *ours) {
  const State *state = replay->game.state;
  const Scenario *scenario = state->scenario;
  bool held = replay->units[replay->trace_ids[unit->id] - 1].held;
  if (theirs && theirs->kind == ORDER_DEBARK_SEA &&
      hex_distance(&scenario->map, unit->hex, theirs->to) > 1)
    return "distant_landing";
  if (!theirs && ours->kind == ORDER_ATTACK &&
      unit_profile(scenario, unit)->flags & UNIT_ATTACK_FIRST)
    return "skipped_bombardment";
  if (!theirs && held && unit_has_ground_transport(unit)) return "refused_move";
  if (!theirs && unit->carriage == ON_FOOT && transport_shores(state, unit)) return "refused_move";

  reach_find(state->reach, state, unit, NONE);
  if (unit->layer == LAYER_GROUND && reaches_hidden_garrison(state, unit, state->reach))
    return "hidden_garrison";
  Supporters supporters = count_supporters(state, unit, state->reach);
  if (supporters.unseen > 0) return "hidden_supporter";
  return supporters.known > 1 ? "random_supporter" : "unexplained";
}

const char *cause_of(const Replay *replay, const Order *theirs, const Order *ours) {
  const State *state = replay->game.state;
  const Order *order = theirs ? theirs : ours;
  if (order->kind == ORDER_PURCHASE)
    return purchase_is_offered(state->scenario, state->side, order->type) ? "unexplained"
                                                                          : "class_not_for_sale";
  if (order->kind == ORDER_DEPLOY) {
    const Unit *unit = purchase_find_reserve(state, order->id);
    return theirs && unit && deploy_embarks(state, unit, theirs->to, theirs->to_layer)
               ? "harbour_deployment"
               : "unexplained";
  }
  return cause_for_unit(replay, state_unit_at(state, order->unit, order->layer), theirs, ours);
}
