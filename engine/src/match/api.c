#include "match/api.h"

#include "match/order_json.h"
#include "match/refusal_text.h"
#include "match/result_json.h"
#include "rules/purchase.h"

// With one remote side its version is public. With more, each would tell of the other's orders.
static const Viewer *public_viewer(const Match *match) {
  const Viewer *remote = NULL;
  for (int side = 0; side < match->setup->scenario->side_count; side++) {
    if (match->players[side]) continue;
    if (remote) return NULL;
    remote = &match->viewers[side];
  }
  return remote ? remote : &match->viewers[match->viewer_count - 1];
}

void api_health(Text *out, const Api *api, const Viewer *viewer) {
  Nest health = put_object(out, NULL);
  if (viewer && viewer->side == SPECTATOR) result_write_sides(out, api->match->game.state);
  if (!viewer) viewer = public_viewer(api->match);
  put_int(out, "schema", API_SCHEMA);
  if (viewer)
    put_int(out, "state_version", viewer->version);
  else
    put_string(out, "state_version", NULL);
  match_write_turn(out, api->match);
  match_write_to_move(out, api->match);
  match_write_result(out, api->match);
  put_end(out, health);
}

// All that the side could ever buy, whatever its prestige.
static void write_prices(Text *out, const Scenario *scenario, int side) {
  Nest prices = put_array(out, "prices");
  bool buys = scenario->options.purchase && !(scenario->forbidden_orders >> ORDER_PURCHASE & 1);
  for (int type = 0; buys && type < scenario->type_count; type++) {
    if (!purchase_is_offered(scenario, side, type)) continue;
    Nest price = put_object(out, NULL);
    put_string(out, "unit_type", scenario->types[type].id);
    put_int(out, "cost", scenario->types[type].cost);
    Nest transports = put_array(out, "transports");
    for (int transport = 0; transport < scenario->type_count; transport++) {
      if (!purchase_is_transport_for(scenario, side, transport, &scenario->types[type])) continue;
      Nest offer = put_object(out, NULL);
      put_string(out, "type", scenario->types[transport].id);
      put_int(out, "cost", scenario->types[transport].cost);
      put_end(out, offer);
    }
    put_end(out, transports);
    put_end(out, price);
  }
  put_end(out, prices);
}

static void write_income(Text *out, const Scenario *scenario, int side) {
  Nest income = put_array(out, "income");
  for (int turn = 0; turn < scenario->turns; turn++)
    put_int(out, NULL, scenario->sides[side].income[turn]);
  put_end(out, income);
}

void api_scenario(Text *out, const Api *api, const Viewer *viewer) {
  Nest scenario = put_object(out, NULL);
  put_int(out, "schema", API_SCHEMA);
  source_write_public(out, api->match->setup->source);
  if (viewer->side != SPECTATOR) {
    write_income(out, api->match->setup->scenario, viewer->side);
    write_prices(out, api->match->setup->scenario, viewer->side);
  }
  put_end(out, scenario);
}

bool api_is_broken_by(const Fault *fault) {
  return fault->code && strcmp(fault->code, "record_failed") == 0;
}

void api_failure(Text *out, const Fault *fault) {
  Nest failure = put_object(out, NULL), error = put_object(out, "error");
  fault_write(out, fault);
  put_end(out, error);
  put_end(out, failure);
}

static void write_forecast_and_news(Text *out, const State *state) {
  const Scenario *scenario = state->scenario;
  Nest forecast = put_array(out, "forecast");
  for (int turn = 0; scenario->told_on && turn < scenario->turns; turn++) {
    bool told = scenario_tells_weather(scenario, turn, state->turn);
    put_string(out, NULL, told ? scenario_weather(scenario, turn)->id : NULL);
  }
  put_end_or_drop(out, forecast);
  Nest news = put_array(out, "news");
  for (int i = 0; i < scenario->news_count && !state->outcome; i++) {
    if (scenario->news[i].turn != state->turn) continue;
    Nest item = put_object(out, NULL);
    put_int(out, "turn", state->turn + 1);
    put_string(out, "text", scenario->news[i].text);
    put_end(out, item);
  }
  put_end_or_drop(out, news);
}

static void write_means(Text *out, const Viewer *viewer) {
  Means means = view_means(viewer->view);
  Nest transports = put_object(out, "free_transports");
  put_int(out, "air", means.free_transports[POOL_AIR]);
  put_int(out, "sea", means.free_transports[POOL_SEA]);
  put_end(out, transports);
  int most = view_scenario(viewer->view)->sides[viewer->side].unit_limit;
  if (most == 0) return;
  Nest limit = put_object(out, "unit_limit");
  put_int(out, "units", means.units);
  put_int(out, "most", most);
  put_end(out, limit);
}

static void write_progress(Text *out, const Match *match, const Viewer *viewer) {
  const Scenario *scenario = match->setup->scenario;
  const State *state = match->game.state;
  const Weather *next = state->outcome ? NULL : scenario_weather(scenario, state->turn + 1);
  put_int(out, "schema", API_SCHEMA);
  put_int(out, "state_version", viewer->version);
  match_write_progress(out, match);
  put_int(out, "turns", scenario->turns);
  put_string(out, "side", viewer->side == SPECTATOR ? NULL : viewer->name);
  put_string(out, "next_weather", next ? next->id : NULL);
  put_int(out, "prestige", viewer->board.prestige);
  if (viewer->side != SPECTATOR) write_means(out, viewer);
  write_forecast_and_news(out, state);
  match_write_result(out, match);
}

static void write_update(Text *out, Api *api, const Viewer *viewer, int since) {
  write_progress(out, api->match, viewer);
  match_write_events(out, viewer, since);
  const Snapshot *before = archive_get(api->archive, viewer, since);
  Nest changes = put_object(out, "changes");
  snapshot_write(out, before, archive_get(api->archive, viewer, viewer->version));
  put_end(out, changes);
}

void api_state(Text *out, Api *api, const Viewer *viewer, int since) {
  Nest state = put_object(out, NULL);
  if (since == NONE) {
    write_progress(out, api->match, viewer);
    snapshot_write(out, NULL, archive_get(api->archive, viewer, viewer->version));
  } else {
    write_update(out, api, viewer, since);
  }
  put_end(out, state);
}

static bool play(Api *api, const Order *order, Fault *fault) {
  match_play(api->match, order);
  return !api->keep || api->keep(api->keeper, api->match, fault);
}

bool api_play_built_in(Api *api, Fault *fault) {
  while (match_player_is_to_move(api->match) && !api->abandoned) {
    Order order = match_player_order(api->match);
    if (!play(api, &order, fault)) return false;
  }
  return true;
}

void api_orders(Text *out, const Api *api) {
  const Match *match = api->match;
  Nest object = put_object(out, NULL), orders = put_array(out, "orders");
  for (int i = 0; i < match->order_count; i++)
    order_write(out, NULL, match->setup->scenario, &match->orders[i]);
  put_end(out, orders);
  put_end(out, object);
}

bool api_play_again(Api *api, const json_t *orders, Fault *fault) {
  Match *match = api->match;
  for (size_t i = 0; i < json_array_size(orders) && !api->abandoned; i++) {
    Order order;
    if (match_player_is_to_move(match))
      order = match_player_order(match);
    else if (!order_from_json(&order, match->setup->scenario, json_array_get(orders, i), fault))
      return false;
    else if (view_resolve(match->viewers[match->game.state->side].view, &order) != ACCEPTED)
      return fail(fault, "bad_request", "Order %zu cannot be played again.", i);
    if (!play(api, &order, fault)) return false;
  }
  return true;
}

// A list of orders as it is played.
typedef struct {
  Api *api;
  const Viewer *viewer;
  int done;
  int skipped_count, skipped[MAX_LIST_ORDERS];
  int cleared_count;
  Slot cleared[MAX_LIST_ORDERS]; // that its attacks have emptied in this turn
  const char *stop_reason;       // NULL while it goes on
  int stop_index;
} List;

static bool aims_at_cleared_slot(const List *list, const Order *order) {
  if (order->kind != ORDER_ATTACK) return false;
  for (int i = 0; i < list->cleared_count; i++) {
    Hex hex = list->cleared[i] / LAYERS;
    Layer layer = list->cleared[i] % LAYERS;
    if (hex == order->to && (order->to_layer == LAYER_ANY || order->to_layer == layer)) return true;
  }
  return false;
}

static void note_outcome(List *list, const Order *order) {
  const Match *match = list->api->match;
  if (order->kind == ORDER_END_TURN) list->cleared_count = 0;
  if (order->kind == ORDER_ATTACK &&
      view_unit_at(list->viewer->view, order->to, order->to_layer) == NONE)
    list->cleared[list->cleared_count++] = slot_of(order->to, order->to_layer);
  if (match->halted) list->stop_reason = "halted";
  if (match->ambushed) list->stop_reason = "ambushed";
}

static bool play_one(List *list, json_t *action, Fault *fault) {
  Api *api = list->api;
  Order given;
  if (!order_from_json(&given, api->match->setup->scenario, action, fault)) return false;
  Order order = given;
  Refusal refusal = view_resolve(list->viewer->view, &order);
  if (refusal != ACCEPTED && aims_at_cleared_slot(list, &given)) {
    list->skipped[list->skipped_count++] = list->done;
    return true;
  }
  if (refusal != ACCEPTED) {
    refusal_explain(fault, list->viewer->view, &given, refusal);
    return false;
  }
  // Taken now, the view that the changes start from need not be made again from the orders.
  if (list->done == 0) archive_get(api->archive, list->viewer, list->viewer->version);
  if (!play(api, &order, fault)) return false;
  note_outcome(list, &order);
  return api_play_built_in(api, fault);
}

static void play_list(List *list, const json_t *actions, Fault *fault) {
  int count = (int)json_array_size(actions);
  while (list->done < count && !list->stop_reason) {
    list->stop_index = list->done;
    if (!play_one(list, json_array_get(actions, (size_t)list->done), fault)) {
      list->stop_reason = "refused";
      return;
    }
    if (++list->done < count && list->api->match->game.state->outcome)
      list->stop_reason = "game_over";
  }
}

static void write_reply(Text *out, const List *list, int since, const Fault *fault) {
  Nest reply = put_object(out, NULL);
  put_int(out, "done", list->done);
  Nest skipped = put_array(out, "skipped");
  for (int i = 0; i < list->skipped_count; i++) put_int(out, NULL, list->skipped[i]);
  put_end(out, skipped);
  if (list->stop_reason) {
    Nest stopped = put_object(out, "stopped");
    put_int(out, "index", list->stop_index);
    put_string(out, "reason", list->stop_reason);
    Nest error = put_object(out, "error");
    if (fault->code) fault_write(out, fault);
    put_end_or_drop(out, error);
    put_end(out, stopped);
  } else {
    put_string(out, "stopped", NULL);
  }
  write_update(out, list->api, list->viewer, since);
  put_end(out, reply);
}

// Takes `state_version` out of the body or an order, and refuses it unless it is the viewer's.
static bool check_version(json_t *body, const Viewer *viewer, Fault *fault) {
  const json_t *json = json_object_get(body, "state_version");
  int64_t version = viewer->version;
  if (json && !json_is_null(json) && !whole_number_from_json(json, 0, MAX_SEED, &version))
    return fail(fault, "bad_request", "\"state_version\" must be a whole number, 0 or more.");
  json_object_del(body, "state_version");
  return version == viewer->version ||
         fail(fault, "stale_state",
              "These orders were planned on version %lld, but the game is at %d. Read GET /state.",
              (long long)version, viewer->version);
}

// A new reference to the body's orders, as a list.
static json_t *actions_of(json_t *body, Fault *fault) {
  json_t *actions = json_object_get(body, "actions");
  if (!actions) return json_pack("[O]", body);
  if (json_array_size(actions) > MAX_LIST_ORDERS)
    fail(fault, "too_large", "A list holds at most %d orders, and this one has %zu.",
         MAX_LIST_ORDERS, json_array_size(actions));
  else if (json_array_size(actions) == 0)
    fail(fault, "bad_request", "\"actions\" must be a list of at least one order.");
  else if (json_object_size(body) > 1)
    fail(fault, "bad_request", "Only \"state_version\" may stand beside \"actions\".");
  return fault->code ? NULL : json_incref(actions);
}

// The orders of a list were all planned on the version at its start.
static bool check_versions(json_t *body, const Viewer *viewer, Fault *fault) {
  json_t *actions = json_object_get(body, "actions");
  for (size_t i = 0; i < json_array_size(actions); i++)
    if (!check_version(json_array_get(actions, i), viewer, fault)) return false;
  return check_version(body, viewer, fault);
}

static json_t *read_actions(const Viewer *viewer, const char *bytes, size_t length, Fault *fault) {
  json_t *body = input_parse(bytes, length, fault), *actions = NULL;
  if (!body) return NULL;
  if (!json_is_object(body))
    fail(fault, "bad_request",
         "Send one order, such as {\"type\":\"end_turn\"}, or a list as {\"actions\":[...]}.");
  else if (check_versions(body, viewer, fault))
    actions = actions_of(body, fault);
  json_decref(body);
  return actions;
}

bool api_action(Text *out, Api *api, const Viewer *viewer, const char *body, size_t length,
                Fault *fault) {
  if (viewer->side == SPECTATOR)
    return fail(fault, "spectator", "The spectator gives no orders. Use a side's token.");
  json_t *actions = read_actions(viewer, body, length, fault);
  if (!actions) return false;
  int since = viewer->version;
  List list = {.api = api, .viewer = viewer};
  play_list(&list, actions, fault);
  json_decref(actions);
  if (list.done == 0 || api_is_broken_by(fault)) return false;
  write_reply(out, &list, since, fault);
  return true;
}
