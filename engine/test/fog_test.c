// No leak through fog. A twin of each position differs in everything that one side cannot see, and
// must give that side the same view, the same options and refusals, and its player the same orders.
#include <string.h>

#include "rules/roster.h"
#include "test.h"
#include "view/options.h"

static uint64_t mix_each(uint64_t digest, const int *values, int count) {
  for (int i = 0; i < count; i++) digest = mix(digest, (uint64_t)values[i]);
  return digest;
}

#define DIGEST(digest, ...)                                                                        \
  mix_each(digest, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static uint64_t digest_unit(uint64_t digest, Unit u) {
  return DIGEST(digest, u.hex, u.type, u.transport, u.side, u.carriage, u.strength, u.entrenchment,
                u.experience, u.lasting_suppression, u.id, u.tag, u.ammo, u.fuel, u.movement,
                u.attacks, u.supply_rate, u.suppression, u.due, u.fresh, u.rolls,
                (int)(u.key >> 1));
}

static uint64_t digest_view(View *view) {
  const Scenario *scenario = view_scenario(view);
  Means means = view_means(view);
  uint64_t digest = DIGEST(0, view_turn(view), means.prestige, means.units,
                           means.free_transports[0], means.free_transports[1]);
  for (Hex hex = 0; hex < scenario->map.size; hex++)
    digest = DIGEST(digest, view_sees(view, hex), view_unit_at(view, hex, LAYER_GROUND) == NONE,
                    view_unit_at(view, hex, LAYER_AIR) == NONE);
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref))
    digest = digest_unit(digest, view_unit(view, ref));
  for (const Unit *unit = view_next_reserve(view, NULL); unit; unit = view_next_reserve(view, unit))
    digest = digest_unit(digest, *unit);
  Options options = {0};
  view_all_options(view, &options);
  for (const Option *o = options.items; o && o < options.items + options.count; o++)
    digest = DIGEST(digest, o->order.kind, o->order.unit, o->order.to, o->order.to_layer,
                    o->order.strength, o->order.id, o->order.type, o->mounts, o->embarks,
                    o->transfers, o->estimate.loss, o->estimate.kills, o->estimate.rugged_chance);
  options_release(&options);
  return digest;
}

// A unit that was in sight earlier in the turn may still be known by its zone of control.
static bool is_hidden(const View *view, const Unit *unit) {
  return !side_is_friend(view_scenario(view), view_side(view), unit->side) &&
         !view_sees(view, unit->hex) && (!view_is_to_move(view) || unit->known == NONE);
}

static void add_hidden_unit(State *twin, const View *view, int side, uint64_t *stream) {
  const Scenario *scenario = twin->scenario;
  Hex hex = hex_at(&scenario->map, test_pick(stream, 18), test_pick(stream, 13));
  Unit unit = unit_make(scenario, &(UnitSetup){test_pick(stream, scenario->type_count), side, NONE,
                                               NONE, hex, 0, 10, 0, 0});
  if (hex_is_inner(&scenario->map, hex) && !view_sees(view, hex) &&
      !state_unit_at(twin, hex, unit.layer))
    state_add_unit(twin, &unit);
}

// Estimates use a visible enemy's ammunition and fuel, as the original's do, but only whether it
// has any.
static void disguise(State *twin, const View *view, uint64_t *stream) {
  for (Unit *unit = twin->units; unit < twin->units + twin->unit_count; unit++) {
    if (unit->strength == 0 || side_is_friend(twin->scenario, view_side(view), unit->side))
      continue;
    unit->id += 100 * MAX_SIDES;
    unit->ammo *= 2;
    unit->fuel *= 2;
    unit->supply_rate = (int16_t)test_pick(stream, 100);
    if (is_hidden(view, unit) && test_pick(stream, 2)) roster_retire(twin, unit);
  }
  roster_sweep(twin);
  for (int side = 0; side < twin->scenario->side_count; side++) {
    if (side_is_friend(twin->scenario, view_side(view), side)) continue;
    twin->sides[side].prestige += 77;
    twin->sides[side].strength_lost += 3;
    twin->sides[side].serial += 1000;
    Unit bought = unit_make(twin->scenario, &(UnitSetup){0, side, NONE, NONE, NONE, 1, 10, 0, 0});
    state_add_reserve(twin, &bought);
    for (int i = 0; i < 25; i++) add_hidden_unit(twin, view, side, stream);
  }
}

typedef struct {
  const View *view, *twin_view;
} Pair;

static void compare_refusal(void *context, const Order *order) {
  const Pair *pair = context;
  Order a = *order, b = *order;
  CHECK_INT(view_resolve(pair->view, &a), view_resolve(pair->twin_view, &b));
}

static uint64_t imagined_hash(const View *view) {
  State *state = state_new(view_scenario(view));
  view_imagine(view, state);
  uint64_t hash = state_hash(state);
  state_free(state);
  return hash;
}

// Plays both on, for as long as nothing comes to light. Returns how many orders that was.
static int compare_players(const Match *m, const char *name, State *twin, View *twin_view) {
  int side = twin->side, count = 0;
  Game game = {.state = state_new(m->scenario), .dice = m->game.dice},
       twin_game = {.state = twin, .dice = m->game.dice};
  state_copy(game.state, m->state);
  Player *player = player_new(name, m->scenario, side, 1),
         *twin_player = player_new(name, m->scenario, side, 1);
  for (View *view = m->views[side];; count++) {
    view_update(view, game.state);
    view_update(twin_view, twin);
    if (!view_is_to_move(view) || digest_view(view) != digest_view(twin_view)) break;
    Order order = player_next(player, view), twin_order = player_next(twin_player, twin_view);
    CHECK(order_equal(&order, &twin_order));
    game_play(&game, &order);
    game_play(&twin_game, &order);
  }
  player_free(player);
  player_free(twin_player);
  state_free(game.state);
  return count;
}

static int compare_twin(const Match *m, int side, uint64_t *stream) {
  View *view = m->views[side], *twin_view = view_new(m->scenario, side);
  State *twin = state_new(m->scenario);
  view_update(view, m->state);
  state_copy(twin, m->state);
  disguise(twin, view, stream);
  view_update(twin_view, twin);
  CHECK(state_hash(twin) != state_hash(m->state));
  CHECK(digest_view(view) == digest_view(twin_view));
  int orders = 0;
  if (view_is_to_move(view)) {
    CHECK(imagined_hash(view) == imagined_hash(twin_view));
    if (test_pick(stream, 10) == 0)
      match_each_order(view, compare_refusal, &(Pair){view, twin_view});
    static const char *const NAMES[] = {"cpu", "cpu", "cpu", "master", "rush", "random"};
    const char *name = test_pick(stream, 30) ? NAMES[test_pick(stream, COUNT_OF(NAMES))] : "search";
    orders = compare_players(m, name, twin, twin_view);
  }
  state_free(twin);
  view_free(twin_view);
  return orders;
}

static void hidden_differences_change_nothing(void) {
  int orders = 0;
  for (test_seed = 1; test_seed <= 50; test_seed++) {
    uint64_t stream = test_seed;
    Match m = match_new(fixture_random(test_seed), test_seed % 2 ? "random" : "cpu", test_seed);
    while (!m.state->outcome) {
      match_play(&m, match_next_order(&m));
      if (test_pick(&stream, 6) > 0 && !m.state->outcome) continue;
      orders += compare_twin(&m, test_pick(&stream, m.scenario->side_count), &stream);
    }
    match_free(&m);
  }
  CHECK(orders > 1000);
}

typedef struct {
  const Match *match;
  int withheld, veiled;
} Witnesses;

static void check_witnessed_unit(const View *view, const EventUnit *unit) {
  if (unit->present && side_is_friend(view_scenario(view), view_side(view), unit->side)) return;
  CHECK(unit->id == NONE && (unit->hex == NONE || view_sees(view, unit->hex)));
  CHECK(unit->present ||
        (unit->type == NONE && unit->side == NONE && unit->strength == 0 && unit->loss == 0));
}

static void check_witnessed(Witnesses *witnesses, const View *view, const Event *event) {
  bool friendly =
      event->unit.present && side_is_friend(view_scenario(view), view_side(view), event->unit.side);
  Event seen;
  if (!view_witness(view, event, &seen)) {
    CHECK(event->unit.side != view_side(view) && event->other.side != view_side(view));
    witnesses->withheld++;
    return;
  }
  check_witnessed_unit(view, &seen.unit);
  check_witnessed_unit(view, &seen.other);
  if (friendly) return;
  CHECK(seen.kind != EVENT_PURCHASE && seen.kind != EVENT_REFUND && seen.kind != EVENT_SUPPLY);
  CHECK(seen.prestige == 0 && (seen.from == NONE || view_sees(view, seen.from)));
  for (int i = 0; i < seen.path_length; i++) CHECK(view_sees(view, seen.path[i]));
  witnesses->veiled += seen.path_length < event->path_length;
}

static void witness(void *context, const Event *event) {
  Witnesses *witnesses = context;
  for (int side = 0; side < witnesses->match->scenario->side_count; side++)
    check_witnessed(witnesses, witnesses->match->views[side], event);
}

static void events_tell_only_what_was_in_sight(void) {
  Witnesses witnesses = {0};
  for (test_seed = 1; test_seed <= 40; test_seed++) {
    Match m = match_new(fixture_random(test_seed), test_seed % 2 ? "random" : "cpu", test_seed);
    witnesses.match = &m;
    m.game.sink = &(EventSink){witness, &witnesses};
    while (!m.state->outcome) {
      for (int side = 0; side < m.scenario->side_count; side++) view_update(m.views[side], m.state);
      match_play(&m, match_next_order(&m));
    }
    match_free(&m);
  }
  CHECK(witnesses.withheld > 100 && witnesses.veiled > 100);
}

static void a_waiting_side_sees_from_where_it_is_now(void) {
  for (test_seed = 1; test_seed <= 20; test_seed++) {
    Match m = match_new(fixture_random(test_seed), "cpu", test_seed);
    size_t size = hexset_words(&m.scenario->map) * sizeof(uint64_t);
    while (!m.state->outcome) {
      match_play(&m, match_next_order(&m));
      View *fresh = view_new(m.scenario, 1);
      view_update(fresh, m.state);
      view_update(m.views[1], m.state);
      CHECK(memcmp(view_seen(fresh), view_seen(m.views[1]), size) == 0);
      view_free(fresh);
    }
    match_free(&m);
  }
}

void fog_tests(void) {
  RUN(a_waiting_side_sees_from_where_it_is_now);
  RUN(hidden_differences_change_nothing);
  RUN(events_tell_only_what_was_in_sight);
}
