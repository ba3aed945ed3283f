// Lists orders by trying the few candidates of each kind on the rules' own checks.
#include "view/options.h"

#include "rules/deploy.h"
#include "rules/purchase.h"
#include "rules/regroup.h"
#include "view/lens.h"
#include "view/tactics.h"

void options_release(Options *options) {
  free(options->items);
  *options = (Options){0};
}

static Option *append(Options *options, const Order *order) {
  if (options->count == options->capacity) {
    options->capacity = max_int(64, 2 * options->capacity);
    options->items = reallocate(options->items, options->capacity, sizeof(Option));
  }
  Option *option = &options->items[options->count++];
  *option = (Option){.order = *order};
  return option;
}

// NULL if the order is not legal.
static Option *offer(const View *view, Options *options, Order order) {
  return view_accepts(view, &order) ? append(options, &order) : NULL;
}

static int compare_places(const void *a, const void *b) {
  const Order *x = &((const Option *)a)->order, *y = &((const Option *)b)->order;
  return x->to != y->to ? x->to - y->to : (int)x->to_layer - (int)y->to_layer;
}

// Puts the options from `first` on into map order, each once.
static void sort_from(Options *options, int first) {
  if (options->count - first < 2) return;
  Option *items = options->items;
  qsort(items + first, options->count - first, sizeof *items, compare_places);
  int kept = first + 1;
  for (int i = kept; i < options->count; i++)
    if (compare_places(&items[kept - 1], &items[i]) != 0) items[kept++] = items[i];
  options->count = kept;
}

// A scan of the box around the reach gives map order with no sorting.
static void list_moves(View *view, UnitRef ref, Options *options) {
  const Map *map = &view->scenario->map;
  const Reach *reach = view_reach(view, ref);
  int left = map->width, right = 0, top = map->height, bottom = 0;
  for (int i = 0; i < reach->count; i++) {
    int x = hex_x(map, reach->hexes[i]), y = hex_y(map, reach->hexes[i]);
    left = min_int(left, x), right = max_int(right, x);
    top = min_int(top, y), bottom = max_int(bottom, y);
  }
  Order order = unit_order(&view->state->units[ref], ORDER_MOVE, NONE);
  for (int x = left; x <= right; x++)
    for (order.to = hex_at(map, x, top); order.to <= hex_at(map, x, bottom); order.to++)
      if (reach_has(reach, order.to, REACH_DESTINATION))
        append(options, &order)->mounts = reach_has(reach, order.to, REACH_MOUNT);
}

static void list_attacks(View *view, const Unit *unit, Options *options) {
  int first = options->count;
  UnitRefs near =
      view_units_near(view, unit->hex, max_int(1, unit_profile(view->scenario, unit)->range), true);
  for (int i = 0; i < near.count; i++) {
    const Unit *target = &view->state->units[near.refs[i]];
    Order order = unit_order(unit, ORDER_ATTACK, target->hex);
    order.to_layer = (Layer)target->layer;
    Option *option = offer(view, options, order);
    if (option) option->estimate = view_estimate(view, unit, near.refs[i]);
  }
  sort_from(options, first);
}

// For a merge, a split, and the orders that take a unit to its own or a neighbouring hex.
static void list_around(const View *view, const Unit *unit, OrderKind kind, int strength,
                        Options *options) {
  Hex hexes[DIRECTIONS + 1];
  hex_around(&view->scenario->map, unit->hex, hexes);
  for (int i = 0; i < COUNT_OF(hexes); i++) {
    Order order = unit_order(unit, kind, hexes[i]);
    order.strength = strength;
    Refusal refusal = game_check(view->state, &order);
    if (refusal == REFUSED_NOT_CAPABLE || refusal == REFUSED_NO_TRANSPORT) return; // on any hex
    if (refusal) continue;
    Option *option = append(options, &order);
    if (kind != ORDER_MERGE && kind != ORDER_SPLIT) continue;
    const Unit *partner =
        regroup_partner(view->state, unit, strength ? strength : unit->strength, hexes[i]);
    option->transfers = partner && kind == ORDER_SPLIT;
    option->order.to_layer = (Layer)(partner ? partner : unit)->layer;
  }
}

static void offer_placing(const View *view, const Unit *unit, Order order, Hex hex,
                          Options *options) {
  order.to = hex;
  for (order.to_layer = 0; order.to_layer <= LAYER_AIR; order.to_layer++) {
    Option *option = offer(view, options, order);
    if (option) option->embarks = deploy_embarks(view->state, unit, hex, order.to_layer);
  }
}

static void list_zone(const View *view, const Unit *unit, Order order, Options *options) {
  const uint64_t *zone = view->state->deployment_zone;
  for (size_t word = 0; word < hexset_words(&view->scenario->map); word++)
    for (Hex hex = (Hex)word * 64; zone[word] && hex < (Hex)(word + 1) * 64; hex++)
      if (hexset_has(zone, hex)) offer_placing(view, unit, order, hex, options);
}

static void list_kind(View *view, UnitRef ref, OrderKind kind, Options *options) {
  const Unit *unit = &view->state->units[ref];
  switch (kind) {
  case ORDER_MOVE: list_moves(view, ref, options); break;
  case ORDER_ATTACK: list_attacks(view, unit, options); break;
  case ORDER_SPLIT:
    for (int strength = 1; strength <= regroup_split_limit(view->state, unit); strength++)
      list_around(view, unit, kind, strength, options);
    break;
  case ORDER_REDEPLOY:
    if (unit->liftable) list_zone(view, unit, unit_order(unit, kind, NONE), options);
    break;
  default:
    if (!order_has_to(kind))
      offer(view, options, unit_order(unit, kind, NONE));
    else if (unit->fresh)
      list_around(view, unit, kind, 0, options);
  }
}

void view_unit_options(View *view, UnitRef ref, Options *options) {
  const Unit *unit = &view->state->units[ref];
  if (unit->side != view->side || view_unit_at(view, unit->hex, unit->layer) != ref) return;
  for (OrderKind kind = 0; kind < ORDER_KINDS; kind++)
    if (order_has_unit(kind) && view_allows(view, kind)) list_kind(view, ref, kind, options);
}

static void offer_center(const View *view, const Unit *unit, Order order, Hex center,
                         Options *options) {
  if (!deploy_is_center(view->state, unit, center)) return;
  Hex neighbors[DIRECTIONS];
  for (int i = hex_neighbors(&view->scenario->map, center, neighbors); i-- > 0;)
    offer_placing(view, unit, order, neighbors[i], options);
  offer_placing(view, unit, order, center, options);
}

static void list_centers(const View *view, const Unit *unit, Order order, Options *options) {
  const State *state = view->state;
  int first = options->count;
  for (int i = 0; i < view->scenario->flag_count; i++)
    offer_center(view, unit, order, state->flags[i].hex, options);
  for (int i = 0; i < state->unit_count && unit->layer == LAYER_AIR; i++)
    if (unit_profile(view->scenario, &state->units[i])->flags & UNIT_CARRIER)
      offer_center(view, unit, order, state->units[i].hex, options);
  sort_from(options, first);
}

void view_reserve_options(View *view, const Unit *unit, Options *options) {
  Order order = order_of(ORDER_REFUND);
  order.id = unit->id;
  Option *refund = offer(view, options, order);
  if (refund) refund->price = purchase_price(view->scenario, unit->type, unit->transport);
  order.kind = ORDER_DEPLOY;
  if (!view_allows(view, ORDER_DEPLOY) || unit->due > view->state->turn) return;
  (view->state->deployment ? list_zone : list_centers)(view, unit, order, options);
}

static bool offer_purchase(const View *view, int type, int transport, Options *options) {
  Order order = order_of(ORDER_PURCHASE);
  order.type = type;
  order.transport = transport;
  Option *option = offer(view, options, order);
  if (option) option->price = purchase_price(view->scenario, type, transport);
  return option;
}

void view_purchase_options(View *view, Options *options) {
  const Scenario *scenario = view->scenario;
  if (!view_allows(view, ORDER_PURCHASE)) return;
  for (int type = 0; type < scenario->type_count; type++) {
    if (!offer_purchase(view, type, NONE, options)) continue;
    if (!(scenario->types[type].profile.flags & UNIT_GROUND_TRSP_OK)) continue;
    for (int transport = 0; transport < scenario->type_count; transport++)
      if (scenario->types[transport].unit_class == scenario->transport_class)
        offer_purchase(view, type, transport, options);
  }
}

void view_all_options(View *view, Options *options) {
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref))
    view_unit_options(view, ref, options);
  for (const Unit *unit = view_next_reserve(view, NULL); unit; unit = view_next_reserve(view, unit))
    view_reserve_options(view, unit, options);
  view_purchase_options(view, options);
  offer(view, options, order_of(ORDER_END_TURN));
}
