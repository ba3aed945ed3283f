// A unit's intents: listing those worth a trial, and playing one.
#include "players/search.h"

#include "rules/estimate.h"
#include "rules/fire.h"
#include "rules/reach.h"

typedef struct {
  Intent *items;
  int count;
} Shortlist;

// Moves the last of `count` intents up to its place.
static void sift(Intent *intents, int count) {
  Intent last = intents[count - 1];
  int place = count - 1;
  for (; place > 0 && intents[place - 1].score < last.score; place--)
    intents[place] = intents[place - 1];
  intents[place] = last;
}

void intent_sort(Intent *intents, int count) {
  for (int sorted = 2; sorted <= count; sorted++) sift(intents, sorted);
}

// Two places are kept for resting and for supply.
static void offer(Shortlist *list, Intent intent) {
  if (list->count < MAX_INTENTS - 2)
    list->count++;
  else if (intent.score <= list->items[list->count - 1].score)
    return;
  list->items[list->count - 1] = intent;
  sift(list->items, list->count);
}

static bool can_attack(const State *state, const Unit *unit, const Unit *target) {
  return target->strength > 0 && !state_is_friend(state, target) &&
         state_sees(state, target->hex) &&
         hex_distance(&state->scenario->map, unit->hex, target->hex) <=
             max_int(1, unit_profile(state->scenario, unit)->range) &&
         fire_check_attack(state, unit, target) == ACCEPTED;
}

bool intent_has_target(const State *state, const Unit *unit) {
  for (const Unit *target = state->units; target < state->units + state->unit_count; target++)
    if (can_attack(state, unit, target)) return true;
  return false;
}

// Estimates round down, so an attack is credited with half a kill more.
static int attack_gain(const State *state, const Unit *unit, const Unit *target) {
  Estimate estimate = estimate_attack(state, unit, target);
  int halves = 2 * estimate.kills + (estimate.kills >= target->strength ? 6 : 1);
  return halves * judge_strength(target) / 2 - estimate.loss * judge_strength(unit);
}

// `unit` is a copy that stands where the intent takes it.
static void offer_attacks(Shortlist *list, const State *known, const Unit *unit, Intent intent) {
  for (const Unit *target = known->units; target < known->units + known->unit_count; target++)
    if (can_attack(known, unit, target))
      offer(list, (Intent){intent.first, intent.to, target->hex, target->layer,
                           intent.score + attack_gain(known, unit, target)});
}

static void offer_hex(Shortlist *list, Judge *judge, const State *known, const Unit *unit,
                      Hex hex) {
  unsigned marks = known->reach->marks[hex].flags;
  bool lands = !(marks & REACH_DESTINATION);
  if (lands && !(marks & REACH_SHORE && unit->carriage == AT_SEA)) return;
  Unit moved = *unit;
  moved.hex = hex;
  moved.terrain = known->scenario->map.terrain[hex];
  moved.entrenchment = 0;
  Intent intent = {lands ? ORDER_DEBARK_SEA : ORDER_MOVE, hex, NONE, LAYER_ANY,
                   judge_own_unit(judge, known, &moved)};
  const Flag *flag = state_flag_at(known, hex);
  if (profile_is_land(&unit->own) && flag_is_hostile(known->scenario, flag, unit->side))
    intent.score += judge_flag(flag);
  offer(list, intent);
  if (!lands && !(marks & REACH_MOUNT) && !(unit->own.flags & UNIT_ATTACK_FIRST))
    offer_attacks(list, known, &moved, intent);
}

int intent_list(Judge *judge, const State *known, const Unit *unit, Intent intents[MAX_INTENTS]) {
  Shortlist list = {intents, 0};
  judge->furthest = judge_goal_distance(judge, unit, unit->hex);
  Intent rest = {ORDER_END_TURN, unit->hex, NONE, LAYER_ANY, judge_own_unit(judge, known, unit)};
  if (game_check_kind(known, ORDER_ATTACK) == ACCEPTED) offer_attacks(&list, known, unit, rest);
  if (unit->movement > 0 && game_check_kind(known, ORDER_MOVE) == ACCEPTED) {
    reach_find(known->reach, known, unit, NONE);
    for (int i = 1; i < known->reach->count; i++)
      offer_hex(&list, judge, known, unit, known->reach->hexes[i]);
  }
  Order supply = unit_order(unit, ORDER_SUPPLY, NONE);
  if (game_check(known, &supply) == ACCEPTED)
    intents[list.count++] = (Intent){ORDER_SUPPLY, unit->hex, NONE, LAYER_ANY, rest.score + 1};
  intents[list.count++] = rest;
  intent_sort(intents, list.count);
  return list.count;
}

static Order attack_order(const Unit *unit, Hex target, Layer layer) {
  Order order = unit_order(unit, ORDER_ATTACK, target);
  order.to_layer = layer;
  return order;
}

Order intent_first_order(const Intent *intent, const Unit *unit) {
  if (intent->first != ORDER_END_TURN) return unit_order(unit, intent->first, intent->to);
  if (intent->target == NONE) return order_of(ORDER_END_TURN);
  return attack_order(unit, intent->target, intent->target_layer);
}

static void attack_best(Game *game, const Unit *unit) {
  const State *state = game->state;
  const Unit *best = NULL;
  int best_gain = 0;
  for (const Unit *target = state->units; target < state->units + state->unit_count; target++) {
    int gain = can_attack(state, unit, target) ? attack_gain(state, unit, target) : 0;
    if (gain > best_gain) best = target, best_gain = gain;
  }
  if (!best) return;
  Order order = attack_order(unit, best->hex, best->layer);
  game_play(game, &order);
}

void intent_play(Game *game, const Intent *intent, Unit *unit) {
  if (intent->first != ORDER_END_TURN) {
    Order order = unit_order(unit, intent->first, intent->to);
    game_play(game, &order);
  }
  if (intent->target == NONE || unit->strength == 0) return;
  Order order = attack_order(unit, intent->target, intent->target_layer);
  if (game_play(game, &order) != ACCEPTED) attack_best(game, unit);
}
