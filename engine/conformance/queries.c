// Answers a trace's queries from the view and the lists of options that players get.
#include "replay.h"
#include "rules/deploy.h"
#include "rules/regroup.h"
#include "view/options.h"

typedef struct {
  Replay *replay;
  View *view;
  Options options;
} Offer;

static Offer open_offer(Replay *replay) {
  Offer offer = {replay, view_new(replay->scenario, replay->game.state->side), {0}};
  view_update(offer.view, replay->game.state);
  return offer;
}

static void close_offer(Offer *offer) {
  view_free(offer->view);
  options_release(&offer->options);
}

static void expect_field(const Offer *offer, const char *key, json_t *actual) {
  replay_expect(offer->replay, key, json_object_get(offer->replay->record, key), actual);
}

static json_t *seen_rows(const Offer *offer) {
  const Map *map = &offer->replay->scenario->map;
  json_t *rows = json_array();
  for (int y = 0; y < map->height; y++) {
    char row[MAX_MAP_SIDE];
    for (int x = 0; x < map->width; x++)
      row[x] = view_sees(offer->view, hex_at(map, x, y)) ? '1' : '0';
    json_array_append_new(rows, json_stringn(row, map->width));
  }
  return rows;
}

static json_t *redeployable_ids(const Offer *offer) {
  const State *state = offer->replay->game.state;
  json_t *ids = json_array();
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->liftable)
      json_array_append_new(ids, json_integer(rows_trace_id(offer->replay, unit)));
  return ids;
}

// One pair of expected losses for each known supporter; the one that is offered must be the worst.
static json_t *target_of(const Offer *offer, const Unit *unit, const Option *option) {
  const State *state = offer->replay->game.state;
  const Unit *target = state_unit_at(state, option->order.to, option->order.to_layer);
  const Unit *supporters[MAX_KNOWN_SUPPORTERS] = {NULL};
  int count = max_int(1, estimate_supporters(state, unit, target, supporters)), worst = 0;
  json_t *losses = json_array();
  for (int i = 0; i < count; i++) {
    Estimate estimate = estimate_with(state, unit, target, supporters[i]);
    json_array_append_new(losses, json_pack("[ii]", estimate.loss, estimate.kills));
    worst = max_int(worst, estimate.loss);
  }
  if (option->estimate.loss != worst)
    replay_fail(offer->replay, "the worst loss", json_integer(worst),
                json_integer(option->estimate.loss));
  return json_pack("{so so}", "at", rows_place(offer->replay, target->hex, target->layer), "losses",
                   losses);
}

static bool offers(const Offer *offer, OrderKind kind) {
  for (int i = 0; i < offer->options.count; i++)
    if (offer->options.items[i].order.kind == kind) return true;
  return false;
}

static json_t *buttons_of(const Offer *offer) {
  json_t *can = json_array();
  if (offers(offer, ORDER_SUPPLY)) json_array_append_new(can, json_string("supply"));
  if (offers(offer, ORDER_EMBARK_AIR)) json_array_append_new(can, json_string("embark_air"));
  if (offers(offer, ORDER_DEBARK_AIR) || offers(offer, ORDER_DROP))
    json_array_append_new(can, json_string("leave_air"));
  if (offers(offer, ORDER_DISBAND)) json_array_append_new(can, json_string("disband"));
  if (offers(offer, ORDER_BOMB)) json_array_append_new(can, json_string("bomb"));
  return can;
}

// Clockwise from north.
static json_t *partners_of(const Offer *offer, const Unit *unit) {
  const int *steps = hex_steps(&offer->replay->scenario->map, unit->hex);
  json_t *partners = json_array();
  for (int d = 0; d < DIRECTIONS; d++)
    for (int i = 0; i < offer->options.count; i++) {
      const Order *order = &offer->options.items[i].order;
      if (order->kind == ORDER_MERGE && order->to == unit->hex + steps[d])
        json_array_append_new(partners, rows_place(offer->replay, order->to, order->to_layer));
    }
  return partners;
}

static void compare_unit(Offer *offer) {
  Replay *replay = offer->replay;
  const State *state = replay->game.state;
  const Unit *unit = record_unit(replay, record_int(replay->record, "id"));
  if (!unit || unit->hex == NONE) replay_fail(replay, "the unit asked about", NULL, NULL);
  expect_field(offer, "u", rows_place(replay, unit->hex, unit->layer));
  view_unit_options(offer->view, (UnitRef)(unit - state->units), &offer->options);
  json_t *moves = json_array(), *sea = json_array(), *targets = json_array();
  for (int i = 0; i < offer->options.count; i++) {
    const Option *option = &offer->options.items[i];
    OrderKind kind = option->order.kind;
    if (kind == ORDER_MOVE) {
      json_t *move = rows_hex(replay, option->order.to);
      json_array_append_new(move, json_integer(option->mounts));
      json_array_append_new(moves, move);
    }
    if (kind == ORDER_EMBARK_SEA || kind == ORDER_DEBARK_SEA)
      json_array_append_new(sea, rows_hex(replay, option->order.to));
    if (kind == ORDER_ATTACK) json_array_append_new(targets, target_of(offer, unit, option));
  }
  expect_field(offer, "moves", moves);
  expect_field(offer, "sea", sea);
  expect_field(offer, "targets", targets);
  expect_field(offer, "supply", json_integer(unit->supply_rate));
  expect_field(offer, "can", buttons_of(offer));
  expect_field(offer, "merge", partners_of(offer, unit));
  expect_field(offer, "split_max", json_integer(regroup_split_limit(state, unit)));
}

void query_compare(Replay *replay) {
  Offer offer = open_offer(replay);
  if (record_is(replay->record, "q", "sees"))
    expect_field(&offer, "rows", seen_rows(&offer));
  else if (record_is(replay->record, "q", "redeployable"))
    expect_field(&offer, "ids", redeployable_ids(&offer));
  else
    compare_unit(&offer);
  close_offer(&offer);
}

// The original also lights up the zone's full hexes for a unit that could be flown in over them,
// though there is no slot for it.
static bool is_lit_in_vain(const State *state, const Unit *unit, Hex hex) {
  return state->deployment && hex_is_inner(&state->scenario->map, hex) &&
         hexset_has(state->deployment_zone, hex) && deploy_can_fly_in(state, unit, hex) &&
         state_unit_at(state, hex, LAYER_GROUND) && state_unit_at(state, hex, LAYER_AIR);
}

// A trace lists each hex once, whichever layers it offers.
void query_compare_legal(Replay *replay, const Order *order) {
  const State *state = replay->game.state;
  const Unit *unit = record_unit(replay, record_int(replay->record, "id"));
  if (!unit) replay_fail(replay, "the unit that acts", NULL, NULL);
  Offer offer = open_offer(replay);
  if (unit->hex == NONE)
    view_reserve_options(offer.view, unit, &offer.options);
  else
    view_unit_options(offer.view, (UnitRef)(unit - state->units), &offer.options);
  const Map *map = &replay->scenario->map;
  uint64_t *offered = allocate(hexset_words(map), sizeof *offered);
  for (int i = 0; i < offer.options.count; i++) {
    const Order *other = &offer.options.items[i].order;
    if (other->kind == order->kind && other->strength == order->strength)
      hexset_add(offered, other->to);
  }
  json_t *legal = json_array();
  for (Hex hex = 0; hex < map->size; hex++)
    if (hexset_has(offered, hex) || is_lit_in_vain(state, unit, hex))
      json_array_append_new(legal, rows_hex(replay, hex));
  expect_field(&offer, "legal", legal);
  free(offered);
  close_offer(&offer);
}
