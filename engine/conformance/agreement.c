// Sets our `cpu` player's orders beside the original's, in each position of a recorded game.
//
// Both go through their units in the same order. So before each recorded order ours is asked for
// its next, and they are the same, or differ for one unit, or only one of the two has an order.
#include "players/cpu.h"
#include "players/kind.h"
#include "replay.h"

struct Agreement {
  Player *players[MAX_SIDES]; // NULL for a side that was not the CPU's
  View *views[MAX_SIDES];
  long same;
  json_t *differences;
  Hex parted;        // where the original's unit went, if the last difference was about a move
  const char *cause; // of the last difference
};

Agreement *agreement_new(const Scenario *scenario, const json_t *header) {
  Agreement *agreement = allocate(1, sizeof *agreement);
  agreement->differences = json_array();
  for (int side = 0; side < scenario->side_count; side++) {
    if (!record_is(json_array_get(json_object_get(header, "sides"), side), "control", "cpu"))
      continue;
    agreement->players[side] = player_new("cpu", scenario, side, 1);
    agreement->views[side] = view_new(scenario, side);
  }
  return agreement;
}

// Purchases go by dice that a trace does not hold, so they count as the end of the turn here.
static bool is_last(const Order *order) {
  return order->kind == ORDER_END_TURN || order->kind == ORDER_PURCHASE;
}

static bool is_same_unit(const Order *a, const Order *b) {
  if (a->kind == ORDER_DEPLOY || b->kind == ORDER_DEPLOY)
    return a->kind == b->kind && a->id == b->id;
  return !is_last(a) && !is_last(b) && a->unit == b->unit && a->layer == b->layer;
}

static json_t *order_json(const Replay *replay, const Order *order) {
  if (!order) return json_null();
  return json_pack("{ss so* so*}", "type", ORDER_NAMES[order->kind], "unit",
                   order_has_unit(order->kind) ? rows_place(replay, order->unit, order->layer)
                                               : NULL,
                   "to", order_has_to(order->kind) ? rows_hex(replay, order->to) : NULL);
}

// After two different moves, the attack that either planned is part of the same decision.
static bool follows_parting(const Agreement *agreement, const Order *theirs, const Order *ours) {
  const Order *order = theirs ? theirs : ours;
  return order->kind == ORDER_ATTACK && order->unit == agreement->parted;
}

static void note_difference(Agreement *agreement, const Replay *replay, const Order *theirs,
                            const Order *ours) {
  if (!follows_parting(agreement, theirs, ours)) agreement->cause = cause_of(replay, theirs, ours);
  agreement->parted = theirs && theirs->kind == ORDER_MOVE ? theirs->to : NONE;
  json_array_append_new(agreement->differences,
                        json_pack("{sI ss so so}", "line", (json_int_t)replay->line, "cause",
                                  agreement->cause, "original", order_json(replay, theirs), "ours",
                                  order_json(replay, ours)));
}

// Whether the player, asked on with nothing played, comes to an order of that kind for that unit.
static bool comes_to(const Player *original, View *view, const Order *theirs) {
  Player *player = cpu_fork(original, view);
  Order ours = player_next(player, view);
  bool found = is_same_unit(&ours, theirs);
  for (; !found && !is_last(&ours); ours = player_next(player, view))
    found = is_same_unit(&ours, theirs) &&
            (ours.kind == ORDER_ATTACK) == (theirs->kind == ORDER_ATTACK);
  player_free(player);
  return found;
}

static void compare_order(Agreement *agreement, const Replay *replay, Player *player, View *view,
                          const Order *theirs) {
  if (!comes_to(player, view, theirs)) {
    note_difference(agreement, replay, theirs, NULL);
    return;
  }
  Order ours = player_next(player, view);
  for (; !is_same_unit(&ours, theirs); ours = player_next(player, view))
    note_difference(agreement, replay, NULL, &ours);
  if (order_equal(&ours, theirs))
    agreement->same++;
  else
    note_difference(agreement, replay, theirs, &ours);
}

static void compare_rest(Agreement *agreement, const Replay *replay, Player *player, View *view) {
  if (player->in_turn || !view_in_deployment(view))
    for (Order ours = player_next(player, view); !is_last(&ours); ours = player_next(player, view))
      note_difference(agreement, replay, NULL, &ours);
  player_reset(player, 1);
}

static void compare_purchase(Agreement *agreement, const Replay *replay, const View *view,
                             const Order *theirs) {
  int types[100];
  cpu_choose_purchases(view, types);
  for (int face = 0; face < COUNT_OF(types); face++)
    if (types[face] == theirs->type) {
      agreement->same++;
      return;
    }
  note_difference(agreement, replay, theirs, NULL);
}

void agreement_record(Agreement *agreement, Replay *replay) {
  const State *state = replay->game.state;
  Player *player = agreement->players[state->side];
  View *view = agreement->views[state->side];
  if (!player || state->outcome || !record_is(replay->record, "t", "act") ||
      record_is(replay->record, "a", "cpu_hold"))
    return;
  view_update(view, state);
  Order theirs = record_order(replay, replay->record);
  if (theirs.kind == ORDER_END_TURN)
    compare_rest(agreement, replay, player, view);
  else if (theirs.kind == ORDER_PURCHASE)
    compare_purchase(agreement, replay, view, &theirs);
  else
    compare_order(agreement, replay, player, view, &theirs);
}

json_t *agreement_finish(Agreement *agreement) {
  json_t *report = json_pack("{sI so}", "same", (json_int_t)agreement->same, "differences",
                             agreement->differences);
  for (int side = 0; side < MAX_SIDES; side++) {
    player_free(agreement->players[side]);
    view_free(agreement->views[side]);
  }
  free(agreement);
  return report;
}
