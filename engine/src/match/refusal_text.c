#include "match/refusal_text.h"

enum { MOST_LISTED = 12 };

// A refusal with no entry is `not_possible`.
static const char *const CODES[REFUSALS] = {
    [REFUSED_GAME_OVER] = "game_over",
    [REFUSED_NOT_YOUR_TURN] = "not_your_turn",
    [REFUSED_FORBIDDEN] = "forbidden_order",
    [REFUSED_WRONG_PHASE] = "wrong_phase",
    [REFUSED_OFF_MAP] = "off_map",
    [REFUSED_NO_UNIT] = "no_unit",
    [REFUSED_AMBIGUOUS_LAYER] = "ambiguous_unit",
    [REFUSED_ALREADY_ACTED] = "already_acted",
    [REFUSED_NO_MOVEMENT] = "already_acted",
    [REFUSED_UNREACHABLE] = "unreachable",
    [REFUSED_NO_ATTACKS] = "already_acted",
    [REFUSED_NO_AMMO] = "no_ammo",
    [REFUSED_NO_TARGET] = "no_target",
    [REFUSED_OUT_OF_RANGE] = "illegal_target",
    [REFUSED_CANNOT_HARM] = "illegal_target",
    [REFUSED_BAD_WEATHER] = "illegal_target",
    [REFUSED_BAD_HEX] = "unreachable",
    [REFUSED_NOT_FOR_SALE] = "not_for_sale",
    [REFUSED_NO_PRESTIGE] = "no_prestige",
    [REFUSED_UNIT_LIMIT] = "unit_limit",
    [REFUSED_NO_RESERVE] = "no_unit",
};

static void add_hex(Text *out, const Map *map, Hex hex) {
  text_printf(out, "[%d,%d]", hex_x(map, hex), hex_y(map, hex));
}

// Comes before item number `index` of `count`. Returns false, having ended the list, at the limit.
static bool next_item(Text *out, int index, int count) {
  if (index == MOST_LISTED)
    text_printf(out, " and %d more", count - index);
  else
    text_add_string(out, index == 0 ? " " : ", ");
  return index < MOST_LISTED;
}

static int compare_keys(const void *a, const void *b) {
  int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
  return (x > y) - (x < y);
}

// The options' `to` hexes, each once, the nearest to the one that was asked for first.
static void add_nearest(Text *out, const Map *map, const Options *options, Hex wanted) {
  int64_t *keys = allocate((size_t)options->count, sizeof *keys);
  for (int i = 0; i < options->count; i++) {
    Hex hex = options->items[i].order.to;
    keys[i] = (int64_t)(wanted == NONE ? 0 : hex_distance(map, wanted, hex)) << 32 | hex;
  }
  qsort(keys, (size_t)options->count, sizeof *keys, compare_keys);
  int count = 0;
  for (int i = 0; i < options->count; i++)
    if (count == 0 || keys[i] != keys[count - 1]) keys[count++] = keys[i];
  for (int i = 0; i < count && next_item(out, i, count); i++) add_hex(out, map, (Hex)keys[i]);
  text_add_string(out, ".");
  free(keys);
}

// Keeps the options of one kind, and returns a bit for each kind that there was.
static unsigned keep_kind(Options *options, OrderKind kind) {
  unsigned kinds = 0;
  int kept = 0;
  for (int i = 0; i < options->count; i++) {
    kinds |= 1u << options->items[i].order.kind;
    if (options->items[i].order.kind == kind) options->items[kept++] = options->items[i];
  }
  options->count = kept;
  return kinds;
}

// What one unit, whose options these are, could do instead.
static void advise_from(Text *out, const Map *map, Options *options, const Order *order) {
  unsigned kinds = keep_kind(options, order->kind);
  if (options->count > 0 && options->items[0].order.to != NONE) {
    text_printf(out, " It can %s", ORDER_NAMES[order->kind]);
    if (order->kind == ORDER_SPLIT)
      text_printf(out, " a strength of at most %d",
                  options->items[options->count - 1].order.strength);
    if (order->kind == ORDER_MERGE)
      text_add_string(out, " with");
    else if (order->kind != ORDER_ATTACK)
      text_add_string(out, " to");
    add_nearest(out, map, options, order->to);
    return;
  }
  text_add_string(out, kinds ? " Its legal orders now:" : " It has no legal order now");
  for (int kind = 0, listed = 0; kind < ORDER_KINDS; kind++)
    if (kinds >> kind & 1) text_printf(out, "%s %s", listed++ ? "," : "", ORDER_NAMES[kind]);
  text_add_string(out, ".");
}

static bool holds_own_unit(const View *view, Hex hex, Layer layer) {
  UnitRef ref = hex == NONE ? NONE : view_unit_at(view, hex, layer);
  return ref != NONE && view_unit(view, ref).side == view_side(view);
}

static void advise_on_own_units(Text *out, View *view, Options *scratch, const Order *order) {
  const Map *map = &view_scenario(view)->map;
  view_all_options(view, scratch);
  int kept = 0;
  for (int i = 0; i < scratch->count; i++) {
    Order listed = scratch->items[i].order;
    if (order_has_unit(listed.kind)) scratch->items[kept++].order.to = listed.unit;
  }
  scratch->count = kept;
  text_add_string(out, kept ? " Your units that can act are at" : " None of your units can act.");
  if (kept) add_nearest(out, map, scratch, order->unit);
}

static void advise_on_unit(Text *out, View *view, Options *options, const Order *order) {
  bool found = false;
  for (Layer layer = LAYER_GROUND; layer <= LAYER_AIR; layer++) {
    if (order->layer != LAYER_ANY && order->layer != layer) continue;
    if (!holds_own_unit(view, order->unit, layer)) continue;
    view_unit_options(view, view_unit_at(view, order->unit, layer), options);
    found = true;
  }
  if (found)
    advise_from(out, &view_scenario(view)->map, options, order);
  else
    advise_on_own_units(out, view, options, order);
}

static void advise_on_reserve(Text *out, View *view, Options *options, const Order *order) {
  int count = 0;
  for (const Unit *unit = NULL; (unit = view_next_reserve(view, unit)); count++) {
    if (unit->id != order->id) continue;
    view_reserve_options(view, unit, options);
    advise_from(out, &view_scenario(view)->map, options, order);
    return;
  }
  text_add_string(out, count ? " The ids in your reserve are" : " Your reserve is empty");
  const Unit *unit = NULL;
  for (int i = 0; (unit = view_next_reserve(view, unit)) && next_item(out, i, count); i++)
    text_printf(out, "%d", unit->id);
  text_add_string(out, ".");
}

// The transports for the type that was asked for, if that can be bought; else the types.
static void advise_on_purchase(Text *out, View *view, Options *options, const Order *order) {
  const UnitType *types = view_scenario(view)->types;
  view_purchase_options(view, options);
  bool for_sale = false;
  for (int i = 0; i < options->count; i++) for_sale |= options->items[i].order.type == order->type;
  int count = 0;
  for (int i = 0; i < options->count; i++) {
    const Order *listed = &options->items[i].order;
    if (for_sale ? listed->type == order->type : listed->transport == NONE)
      options->items[count++] = options->items[i];
  }
  text_printf(out, " With %d prestige you can buy%s", view_means(view).prestige,
              count ? "" : " nothing now");
  for (int i = 0; i < count && next_item(out, i, count); i++) {
    const Option *option = &options->items[i];
    text_add_string(out, types[option->order.type].id);
    if (option->order.transport != NONE)
      text_printf(out, " with %s", types[option->order.transport].id);
    text_printf(out, " (%d)", option->price);
  }
  text_add_string(out, ".");
}

static void advise(Text *out, View *view, const Order *order, Refusal refusal) {
  const Map *map = &view_scenario(view)->map;
  Options options = {0};
  if (refusal == REFUSED_OFF_MAP)
    text_printf(out, " Play is on x 1 to %d and y 1 to %d.", map->width - 2, map->height - 2);
  if (refusal == REFUSED_GAME_OVER)
    text_add_string(out, " GET /state has the result.");
  else if (refusal == REFUSED_NOT_YOUR_TURN)
    text_add_string(out, " GET /state?wait=60 answers when it is.");
  else if (refusal == REFUSED_AMBIGUOUS_LAYER)
    text_printf(out, " Give \"layer\" for the unit%s, as \"ground\" or \"air\".",
                order->kind == ORDER_ATTACK   ? " and \"target_layer\" for its target"
                : order->kind >= ORDER_DEPLOY ? " and \"to_layer\" for its place"
                                              : "");
  else if (order_has_unit(order->kind))
    advise_on_unit(out, view, &options, order);
  else if (order->kind == ORDER_PURCHASE)
    advise_on_purchase(out, view, &options, order);
  else if (order->kind != ORDER_END_TURN)
    advise_on_reserve(out, view, &options, order);
  options_release(&options);
}

void refusal_explain(Fault *fault, View *view, const Order *order, Refusal refusal) {
  const Map *map = &view_scenario(view)->map;
  Text text = {0};
  text_printf(&text, "Cannot %s", ORDER_NAMES[order->kind]);
  if (order->unit != NONE) {
    text_add_string(&text, order_has_to(order->kind) ? " from " : " at ");
    add_hex(&text, map, order->unit);
  }
  if (order->to != NONE) {
    text_add_string(&text, " to ");
    add_hex(&text, map, order->to);
  }
  text_printf(&text, ": %s.", refusal_cause(refusal));
  advise(&text, view, order, refusal);
  fail(fault, CODES[refusal] ? CODES[refusal] : "not_possible", "%s", text_string(&text));
  text_release(&text);
}
