#include "match/options_json.h"

#include "view/tactics.h"

// Picks some of a unit's options.
typedef bool Filter(const Option *option);

static bool is_walk(const Option *option) {
  return option->order.kind == ORDER_MOVE && !option->mounts;
}
static bool is_ride(const Option *option) {
  return option->order.kind == ORDER_MOVE && option->mounts;
}
static bool is_sea_move(const Option *option) {
  return option->order.kind == ORDER_EMBARK_SEA || option->order.kind == ORDER_DEBARK_SEA;
}
static bool is_drop(const Option *option) {
  return option->order.kind == ORDER_DROP;
}
static bool is_placement(const Option *option) {
  return option->order.kind == ORDER_DEPLOY || option->order.kind == ORDER_REDEPLOY;
}
static bool is_ground_placement(const Option *option) {
  return is_placement(option) && option->order.to_layer == LAYER_GROUND;
}
static bool is_air_placement(const Option *option) {
  return is_placement(option) && option->order.to_layer == LAYER_AIR;
}

// Leaves the array open.
static Nest put_hexes(Text *out, const char *key, const Map *map, const Options *options,
                      Filter *filter) {
  Nest hexes = put_array(out, key);
  for (int i = 0; i < options->count; i++)
    if (filter(&options->items[i])) put_hex(out, NULL, map, options->items[i].order.to);
  return hexes;
}

// A bit for each kind of order among them.
static unsigned kinds_of(const Options *options) {
  unsigned kinds = 0;
  for (int i = 0; i < options->count; i++) kinds |= 1u << options->items[i].order.kind;
  return kinds;
}

static void write_can(Text *out, unsigned kinds) {
  Nest can = put_array(out, "can");
  for (int kind = ORDER_ATTACK + 1; kind < ORDER_KINDS; kind++)
    if (kinds >> kind & 1) put_string(out, NULL, ORDER_NAMES[kind]);
  put_end(out, can);
}

static void write_attacks(Text *out, const View *view, UnitRef ref, const Options *options) {
  const Map *map = &view_scenario(view)->map;
  Nest attacks = put_array(out, "attacks");
  for (int i = 0; i < options->count; i++) {
    const Option *option = &options->items[i];
    if (option->order.kind != ORDER_ATTACK) continue;
    Nest attack = put_object(out, NULL);
    put_hex(out, "target", map, option->order.to);
    put_layer(out, "layer", option->order.to_layer);
    put_int(out, "expected_loss", option->estimate.loss);
    put_int(out, "expected_kills", option->estimate.kills);
    if (option->estimate.rugged_chance > 0)
      put_int(out, "rugged_chance", option->estimate.rugged_chance);
    if (option->estimate.suppress > 0) put_int(out, "suppress", option->estimate.suppress);
    UnitRef target = view_unit_at(view, option->order.to, option->order.to_layer);
    int kill_chance = (int)(100 * view_kill_chance(view, view_friend(view, ref), target) + 0.5);
    if (kill_chance > 0) put_int(out, "kill_chance", kill_chance);
    put_end(out, attack);
  }
  put_end(out, attacks);
}

static void write_merges(Text *out, const Map *map, const Options *options) {
  Nest merges = put_array(out, "merges");
  for (int i = 0; i < options->count; i++) {
    const Order *order = &options->items[i].order;
    if (order->kind != ORDER_MERGE) continue;
    Nest place = put_object(out, NULL);
    put_hex(out, "at", map, order->to);
    put_layer(out, "layer", order->to_layer);
    put_end(out, place);
  }
  put_end(out, merges);
}

// The options come strength by strength; the contract gives each hex once, with its range.
static void write_splits(Text *out, const Map *map, const Options *options) {
  Nest splits = put_array(out, "splits");
  for (Hex done = NONE;;) {
    Hex next = NONE;
    int least = 0, most = 0;
    for (int i = 0; i < options->count; i++) {
      const Order *order = &options->items[i].order;
      if (order->kind != ORDER_SPLIT || order->to <= done) continue;
      if (next == NONE || order->to < next) next = order->to, least = order->strength;
      if (order->to == next) most = order->strength;
    }
    if (next == NONE) break;
    Nest split = put_object(out, NULL);
    put_hex(out, "to", map, next);
    put_int(out, "min", least);
    put_int(out, "max", most);
    put_end(out, split);
    done = next;
  }
  put_end(out, splits);
}

static void write_placements(Text *out, const Map *map, const Options *options) {
  Nest placements = put_object(out, "placements");
  put_end(out, put_hexes(out, "ground", map, options, is_ground_placement));
  put_end(out, put_hexes(out, "air", map, options, is_air_placement));
  put_end(out, placements);
}

void options_write_for_unit(Text *out, View *view, UnitRef ref, Options *options) {
  const Map *map = &view_scenario(view)->map;
  options->count = 0;
  if (view_is_to_move(view)) view_unit_options(view, ref, options);
  unsigned kinds = kinds_of(options);
  put_end(out, put_hexes(out, "moves", map, options, is_walk));
  put_end(out, put_hexes(out, "mounted_moves", map, options, is_ride));
  write_attacks(out, view, ref, options);
  write_can(out, kinds);
  if (kinds & (1u << ORDER_EMBARK_SEA | 1u << ORDER_DEBARK_SEA))
    put_end(out, put_hexes(out, "sea_moves", map, options, is_sea_move));
  if (kinds >> ORDER_DROP & 1) put_end(out, put_hexes(out, "drops", map, options, is_drop));
  if (kinds >> ORDER_MERGE & 1) write_merges(out, map, options);
  if (kinds >> ORDER_SPLIT & 1) write_splits(out, map, options);
  if (kinds >> ORDER_REDEPLOY & 1) write_placements(out, map, options);
}

static void write_reserve_unit(Text *out, View *view, const Unit *unit, Options *options) {
  const Scenario *scenario = view_scenario(view);
  options->count = 0;
  if (view_is_to_move(view)) view_reserve_options(view, unit, options);
  unsigned kinds = kinds_of(options);
  Nest object = put_object(out, NULL);
  put_int(out, "id", unit->id);
  put_string(out, "type", scenario->types[unit->type].id);
  put_string(out, "nation", scenario->nations[unit->nation].id);
  if (unit->transport != NONE) put_string(out, "transport", scenario->types[unit->transport].id);
  put_int(out, "strength", unit->strength);
  put_int(out, "due", unit->due + 1);
  write_can(out, kinds);
  if (kinds >> ORDER_DEPLOY & 1) write_placements(out, &scenario->map, options);
  put_end(out, object);
}

void options_write_reserve(Text *out, View *view, Options *options) {
  Nest reserve = put_array(out, NULL);
  for (const Unit *unit = NULL; (unit = view_next_reserve(view, unit));)
    write_reserve_unit(out, view, unit, options);
  put_end(out, reserve);
}

void options_write_purchases(Text *out, View *view, Options *options) {
  const UnitType *types = view_scenario(view)->types;
  options->count = 0;
  if (view_is_to_move(view)) view_purchase_options(view, options);
  Nest purchases = put_array(out, NULL);
  for (int i = 0; i < options->count;) {
    const Option *alone = &options->items[i++];
    Nest purchase = put_object(out, NULL);
    put_string(out, "unit_type", types[alone->order.type].id);
    put_int(out, "cost", alone->price);
    Nest transports = put_array(out, "transports");
    for (; i < options->count && options->items[i].order.transport != NONE; i++) {
      Nest transport = put_object(out, NULL);
      put_string(out, "type", types[options->items[i].order.transport].id);
      put_int(out, "cost", options->items[i].price - alone->price);
      put_end(out, transport);
    }
    put_end(out, transports);
    put_end(out, purchase);
  }
  put_end(out, purchases);
}
