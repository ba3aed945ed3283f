// Reads a scenario's settings, map, sides, flags and units. Fields that no rule reads are ignored.
#include <string.h>

#include "match/points_json.h"
#include "match/scenario_json_node.h"
#include "rules/order.h"

enum {
  FORMAT = 1,
  MAX_NATIONS = 256,
  MAX_FLAGS = 10000,
  MAX_STRENGTH = 100,
  MAX_ENTRENCHMENT = 1000,
  MAX_INCOME = 1000000,
  MAX_STACK = 8, // units that start on one hex
  MAX_LISTED_ORDERS = 10000000,
};

static void read_settings(const Node *root) {
  Scenario *scenario = root->reader->scenario;
  field_int(root, "format", FORMAT, FORMAT);
  scenario->name = field_text(root, "name");
  scenario->turn_limit = scenario->turns = field_int(root, "turns", 1, MAX_TURNS);
  Node limit = node_field(root, "turn_limit"), options = node_field(root, "options");
  if (node_exists(&limit))
    scenario->turn_limit = min_int(scenario->turns, node_int(&limit, 1, INT32_MAX));
  scenario->options.fog = field_bool(&options, "fog");
  scenario->options.supply = field_bool(&options, "supply");
  scenario->options.weather = field_bool(&options, "weather");
  scenario->options.deployment_turn = field_bool(&options, "deployment_turn");
  scenario->options.purchase = field_bool(&options, "purchase");
  scenario->forbidden_orders = field_set(root, "forbidden_orders", ORDER_NAMES, ORDER_END_TURN);
}

static void read_nation(const Node *node, void *item) {
  *(Nation *)item = (Nation){.id = field_define(node, IDS_NATIONS), .side = NONE};
}

static void read_turn_weather(const Node *node, void *item) {
  *(int *)item = node_lookup(node, IDS_WEATHER_TYPES);
}

static void read_turn(const Node *node, void *item) {
  *(int *)item = node_int(node, 1, node->reader->scenario->turns) - 1;
}

static void read_news_item(const Node *node, void *item) {
  NewsItem *news = item;
  Node turn = node_field(node, "turn");
  read_turn(&turn, &news->turn);
  news->text = field_text(node, "text");
}

static void read_forecast_and_news(const Node *root) {
  Scenario *s = root->reader->scenario;
  Node forecast = node_field(root, "forecast"), news = node_field(root, "news");
  if (node_exists(&news))
    s->news =
        field_list(root, "news", 0, MAX_TURNS, sizeof(NewsItem), read_news_item, &s->news_count);
  if (!node_exists(&forecast)) return;
  Node stages = node_field(&forecast, "known_from");
  int count;
  s->told_on = node_exists(&stages) ? field_list(&forecast, "known_from", s->turns, s->turns,
                                                 sizeof(int), read_turn, &count)
                                    : scenario_allocate(s, s->turns, sizeof(int));
}

static void read_points(const Node *root) {
  Scenario *s = root->reader->scenario;
  Node node = node_field(root, "points");
  PointsTable table;
  if (!points_from_json(&table, (json_t *)node.json))
    node_fail(&node, "must give \"won\" and \"lost\", from 0 to 1, for at most %d labels",
              MAX_POINTS_ROWS);
  s->points = scenario_allocate(s, s->points_count = table.count, sizeof *s->points);
  for (int i = 0; i < table.count; i++) {
    s->points[i] = table.rows[i];
    s->points[i].label =
        strcpy(scenario_allocate(s, strlen(table.rows[i].label) + 1, 1), table.rows[i].label);
  }
}

static void read_row(const Node *node, const int *terrain_by_letter) {
  Map *map = &node->reader->scenario->map;
  const unsigned char *row = (const unsigned char *)node_string(node);
  if (strlen((const char *)row) != (size_t)map->width)
    node_fail(node, "must have %d letters, one for each column", map->width);
  for (int x = 0; x < map->width; x++) {
    if (terrain_by_letter[row[x]] == NONE)
      node_fail(node, "\"%c\" in column %d is not one of terrain", row[x], x);
    map_set_terrain(map, hex_at(map, x, node->index), terrain_by_letter[row[x]]);
  }
}

static void read_map(const Node *root) {
  Scenario *scenario = root->reader->scenario;
  Node map = node_field(root, "map"), rows = node_field(&map, "rows");
  int width = field_int(&map, "width", 3, MAX_MAP_SIDE),
      height = field_int(&map, "height", 3, MAX_MAP_SIDE);
  node_length(&rows, height, height);
  map_init(&scenario->map, width, height);
  int terrain_by_letter[256];
  for (int i = 0; i < COUNT_OF(terrain_by_letter); i++) terrain_by_letter[i] = NONE;
  for (int i = 0; i < scenario->terrain_count; i++)
    terrain_by_letter[(int)scenario->terrains[i].id] = i;
  for (int y = 0; y < height; y++) {
    Node row = node_item(&rows, y);
    read_row(&row, terrain_by_letter);
  }
}

static void read_hex(const Node *node, void *item) {
  if ((*(Hex *)item = node_hex(node)) == NONE) node_fail(node, "is off the map");
}

static void read_alliances(const Node *node, Side *side) {
  Node nations = node_field(node, "nations"), allies = node_field(node, "allies");
  for (int i = 0, count = node_length(&nations, 1, MAX_NATIONS); i < count; i++) {
    Node item = node_item(&nations, i);
    Nation *nation = &node->reader->scenario->nations[node_lookup(&item, IDS_NATIONS)];
    if (nation->side == NONE) nation->side = node->index;
  }
  side->friends = 1u << node->index;
  for (int i = 0, count = node_length(&allies, 0, 2 * MAX_SIDES); i < count; i++) {
    Node item = node_item(&allies, i);
    side->friends |= 1u << node_lookup(&item, IDS_SIDES);
  }
}

static void read_means(const Node *node, Side *side) {
  static const char *const POOL_KEYS[POOLS] = {"sea_transport", "air_transport"};
  Scenario *scenario = node->reader->scenario;
  Node income = node_field(node, "prestige");
  side->income = scenario_allocate(scenario, scenario->turns, sizeof(int));
  for (int i = 0, count = node_length(&income, 0, INT32_MAX); i < min_int(count, scenario->turns);
       i++) {
    Node item = node_item(&income, i);
    side->income[i] = node_int(&item, 0, MAX_INCOME);
  }
  for (int i = 0; i < POOLS; i++) {
    Node pool = node_field(node, POOL_KEYS[i]);
    side->pools[i].type = node_exists(&pool) ? field_lookup(&pool, "type", IDS_UNIT_TYPES) : NONE;
    if (node_exists(&pool)) side->pools[i].count = field_int(&pool, "count", 0, MAX_INCOME);
  }
}

static void read_side(const Node *node, Side *side) {
  side->name = field_text(node, "name");
  side->aggression = field_int(node, "aggression", -2, 2);
  side->unit_limit = field_int(node, "unit_limit", 0, INT32_MAX);
  read_alliances(node, side);
  read_means(node, side);
  Node deployment = node_field(node, "deployment");
  side->deploys = node_exists(&deployment);
  if (!side->deploys) return;
  side->default_zone = field_bool(&deployment, "default_zone");
  side->zone = field_list(&deployment, "hexes", 0, MAX_MAP_SIDE * MAX_MAP_SIDE, sizeof(Hex),
                          read_hex, &side->zone_count);
}

static void read_sides(const Node *root) {
  Scenario *scenario = root->reader->scenario;
  Node sides = node_field(root, "sides");
  scenario->side_count = node_length(&sides, 2, MAX_SIDES);
  for (int i = 0; i < scenario->side_count; i++) {
    Node node = node_item(&sides, i);
    scenario->sides[i].id = field_define(&node, IDS_SIDES);
    if (strcmp(scenario->sides[i].id, "spectator") == 0)
      node_fail(&node, "the id \"spectator\" is kept for those who only watch");
  }
  for (int i = 0; i < scenario->side_count; i++) {
    Node node = node_item(&sides, i);
    read_side(&node, &scenario->sides[i]);
  }
}

static void read_flag(const Node *node, void *item) {
  Flag *flag = item;
  Node at = node_field(node, "at");
  read_hex(&at, &flag->hex);
  flag->nation = (int16_t)field_lookup(node, "nation", IDS_NATIONS);
  flag->side = (int8_t)node->reader->scenario->nations[flag->nation].side;
  flag->objective = field_bool(node, "objective");
  Node damaged = node_field(node, "damaged");
  if (node_exists(&damaged)) flag->damage = (uint8_t)node_int(&damaged, 0, UINT8_MAX);
}

static int read_tag(const Node *node) {
  Node tag = node_field(node, "tag");
  if (!node_exists(&tag) || !*node_string(&tag)) return NONE;
  Scenario *scenario = node->reader->scenario;
  if (!json_object_get(node->reader->ids[IDS_TAGS], node_string(&tag)))
    scenario->tags[scenario->tag_count++] = node_define(&tag, IDS_TAGS);
  return node_lookup(&tag, IDS_TAGS);
}

static void read_unit(const Node *node, void *item) {
  const Scenario *scenario = node->reader->scenario;
  UnitSetup *unit = item;
  unit->type = field_lookup(node, "type", IDS_UNIT_TYPES);
  unit->transport = field_lookup_or_none(node, "transport", IDS_UNIT_TYPES);
  unit->nation = field_lookup(node, "nation", IDS_NATIONS);
  if (scenario->nations[unit->nation].side == NONE)
    node_fail(node, "its nation belongs to no side");
  unit->strength = field_int(node, "strength", 1, MAX_STRENGTH);
  unit->entrenchment = field_int(node, "entrenchment", 0, MAX_ENTRENCHMENT);
  unit->level = field_int(node, "level", 0, INT32_MAX);
  unit->tag = read_tag(node);
  Node at = node_field(node, "at"), delay = node_field(node, "delay");
  unit->hex = node_exists(&delay) ? NONE : node_hex(&at);
  if (node_exists(&delay))
    unit->delay = min_int(node_int(&delay, 0, INT32_MAX), MAX_TURNS);
  else if (!hex_is_inner(&scenario->map, unit->hex))
    node_fail(&at, "is off the map or on its border");
}

static void read_units(const Node *root) {
  enum { MAX_UNITS = MAX_SIDES * MAX_SIDE_UNITS - 1 };
  Scenario *scenario = root->reader->scenario;
  Node units = node_field(root, "units");
  scenario->tags = scenario_allocate(scenario, node_length(&units, 0, MAX_UNITS), sizeof(char *));
  scenario->units =
      field_list(root, "units", 0, MAX_UNITS, sizeof(UnitSetup), read_unit, &scenario->unit_count);
  int by_side[MAX_SIDES] = {0};
  uint8_t *by_hex = scenario_allocate(scenario, scenario->map.size, 1);
  for (int i = 0; i < scenario->unit_count; i++) {
    const UnitSetup *unit = &scenario->units[i];
    Node node = node_item(&units, i);
    if (++by_side[scenario->nations[unit->nation].side] > MAX_SIDE_UNITS)
      node_fail(&node, "a side may have at most %d units", MAX_SIDE_UNITS);
    if (unit->hex != NONE && ++by_hex[unit->hex] > MAX_STACK)
      node_fail(&node, "at most %d units may start on one hex", MAX_STACK);
  }
}

static int hexes_within(const Map *map, int radius) {
  return min_int(map->width * map->height, 3 * radius * (radius + 1));
}

// About the most moves, attacks and placements that a side's first state could list.
static int64_t most_unit_orders(const Scenario *s, int side) {
  bool redeploys = s->options.deployment_turn && s->sides[side].deploys;
  int near_flags = 0;
  for (int i = 0; i < s->flag_count; i++)
    if (flag_is_friendly(s, &s->flags[i], side)) near_flags += DIRECTIONS + 1;
  int zone = s->sides[side].zone_count + (s->sides[side].default_zone ? near_flags : 0);
  int64_t orders = 0;
  for (const UnitSetup *unit = s->units; unit < s->units + s->unit_count; unit++) {
    if (s->nations[unit->nation].side != side) continue;
    const Profile *own = &s->types[unit->type].profile;
    int riding = unit->transport == NONE ? 0 : s->types[unit->transport].profile.movement;
    orders += hexes_within(&s->map, max_int(own->movement, riding)) +
              min_int(s->unit_count, hexes_within(&s->map, own->range)) +
              max_int(redeploys ? zone : 0, unit->hex == NONE ? near_flags : 0);
  }
  return orders;
}

// A state lists every legal order, so values that are each within their limit can together need
// gigabytes: thousands of units that each reach the whole of a large map, say.
static void check_listed_orders(const Node *root) {
  const Scenario *s = root->reader->scenario;
  int64_t riders = 0, transports = 0;
  for (const UnitType *type = s->types; type < s->types + s->type_count; type++) {
    riders += (type->profile.flags & UNIT_GROUND_TRSP_OK) != 0;
    transports += type->unit_class == s->transport_class;
  }
  for (int side = 0; side < s->side_count; side++)
    if (most_unit_orders(s, side) + riders * transports > MAX_LISTED_ORDERS)
      node_fail(&(Node){.reader = root->reader, .parent = root, .key = "units"},
                "one state could list more than %d orders; use fewer units or types, or less "
                "movement, range or deployment zone",
                MAX_LISTED_ORDERS);
}

static void read_scenario(const Node *root) {
  Scenario *s = root->reader->scenario;
  int weather_length;
  read_settings(root);
  s->nations =
      field_list(root, "nations", 1, MAX_NATIONS, sizeof(Nation), read_nation, &s->nation_count);
  scenario_json_read_tables(root);
  s->turn_weather = field_list(root, "weather", s->turns, s->turns, sizeof(int), read_turn_weather,
                               &weather_length);
  read_forecast_and_news(root);
  read_points(root);
  read_map(root);
  read_sides(root);
  s->flags = field_list(root, "flags", 0, MAX_FLAGS, sizeof(Flag), read_flag, &s->flag_count);
  read_units(root);
  scenario_json_read_victory(root);
  scenario_finish(s);
  check_listed_orders(root);
  scenario_json_read_operation(root);
}

// Apart from its caller, whose variables a longjmp could otherwise leave undefined.
static bool try_reading(Reader *reader, const json_t *json) {
  if (setjmp(reader->failure)) return false;
  read_scenario(&(Node){.reader = reader, .json = json});
  return true;
}

Scenario *scenario_from_json(const json_t *json, ScenarioError *error) {
  Reader reader = {.scenario = allocate(1, sizeof(Scenario)), .error = error};
  for (int i = 0; i < ID_LISTS; i++) reader.ids[i] = json_object();
  bool valid = try_reading(&reader, json);
  for (int i = 0; i < ID_LISTS; i++) json_decref(reader.ids[i]);
  if (valid) return reader.scenario;
  scenario_free(reader.scenario);
  return NULL;
}
