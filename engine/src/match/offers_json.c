#include "match/offers_json.h"

#include "match/options_json.h"

static void write_unit(Text *out, View *view, UnitRef ref, Options *options) {
  const Unit *unit = view_friend(view, ref);
  Nest object = put_object(out, NULL);
  put_int(out, "id", unit->id);
  slot_write(out, &view_scenario(view)->map, slot_of(unit->hex, unit->layer));
  options_write_for_unit(out, view, ref, options);
  put_end(out, object);
}

static void write_offer(Text *out, View *view, const Order *order, Options *options) {
  bool ends_turn = order->kind == ORDER_END_TURN;
  Nest offer = put_object(out, NULL);
  Nest units = put_array(out, "units");
  if (order_has_unit(order->kind))
    write_unit(out, view, view_unit_at(view, order->unit, order->layer), options);
  for (UnitRef ref = NONE; ends_turn && (ref = view_next_own_unit(view, ref)) != NONE;)
    write_unit(out, view, ref, options);
  put_end(out, units);
  if (ends_turn) {
    put_key(out, "reserve");
    options_write_reserve(out, view, options);
    put_key(out, "purchases");
    options_write_purchases(out, view, options);
  }
  put_end(out, offer);
}

void offers_write(Text *out, const Match *match, int side) {
  const Scenario *scenario = match->setup->scenario;
  Game game = {.state = state_new(scenario), .dice = {.seed = match->setup->seed}};
  View *view = view_new(scenario, side);
  Options options = {0};
  game_start(&game);
  Nest offers = put_array(out, "offers");
  for (const Order *order = match->orders; order < match->orders + match->order_count; order++) {
    if (game.state->side == side) {
      view_update(view, game.state);
      write_offer(out, view, order, &options);
    }
    game_play(&game, order);
  }
  put_end(out, offers);
  options_release(&options);
  view_free(view);
  state_free(game.state);
}
