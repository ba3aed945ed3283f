// Reads a scenario's game data: weather types, terrain, unit classes and unit types.
#include <stdio.h>
#include <string.h>

#include "match/scenario_json_node.h"

enum {
  MAX_WEATHER_TYPES = 64,
  MAX_MOVE_TYPES = 64,
  MAX_CLASSES = 256,
  MAX_TYPES = 8192,
  MAX_VALUE = 1000,  // of initiative, attack, defence, entrenchment and the like
  MAX_STOCK = 10000, // ammunition and fuel
  MAX_COST = 100000,
};

static const char *const WEATHER_FLAGS[] = {"no_air_attack", "bad_sight", "double_fuel_cost"};
static const char *const TERRAIN_FLAGS[] = {"river",      "swamp",        "inf_close_def",
                                            "supply_air", "supply_ships", "supply_ground",
                                            "no_spotting"};
static const char *const SALES[] = {"none", "normal", "transport"};

static void read_target_type(const Node *node, void *item) {
  *(char **)item = node_define(node, IDS_TARGET_TYPES);
}

static void read_move_type(const Node *node, void *item) {
  *(char **)item = node_define(node, IDS_MOVE_TYPES);
}

static void read_weather(const Node *node, void *item) {
  Scenario *scenario = node->reader->scenario;
  Weather *weather = item;
  weather->id = field_define(node, IDS_WEATHER_TYPES);
  weather->flags = field_set(node, "flags", WEATHER_FLAGS, COUNT_OF(WEATHER_FLAGS));
  weather->move_cost = scenario_allocate(scenario, scenario->move_type_count, TILES);
}

// Any cost above MAX_POINTS is as good as any other.
static uint8_t read_cost(const Node *node, int min) {
  return (uint8_t)min_int(node_int(node, min, INT32_MAX), MAX_POINTS + 1);
}

static uint8_t read_move_cost(const Node *node) {
  static const char *const WORDS[] = {"impassable", "all"};
  if (!json_is_string(node->json)) return read_cost(node, 1);
  return node_choice(node, WORDS, COUNT_OF(WORDS)) == 0 ? COST_IMPASSABLE : COST_ALL;
}

static void read_effects(const Node *node, Weather *weather, int tile) {
  const Scenario *scenario = node->reader->scenario;
  Node sight_cost = node_field(node, "sight_cost"), costs = node_field(node, "move_cost");
  weather->sight_cost[tile] = read_cost(&sight_cost, 0);
  weather->terrain_flags[tile] =
      (uint8_t)field_set(node, "flags", TERRAIN_FLAGS, COUNT_OF(TERRAIN_FLAGS));
  for (int i = 0; i < scenario->move_type_count; i++) {
    Node cost = node_field(&costs, scenario->move_types[i]);
    weather->move_cost[i][tile] = read_move_cost(&cost);
  }
}

static void read_terrain(const Node *node, void *item) {
  Scenario *scenario = node->reader->scenario;
  Terrain *terrain = item;
  Node id = node_field(node, "id"), effects = node_field(node, "effects");
  const char *letter = node_string(&id);
  if (letter[0] < '!' || letter[0] > '~' || letter[1])
    node_fail(&id, "must be one printable ASCII character");
  for (int i = 1; i <= node->index; i++)
    if (terrain[-i].id == *letter) node_fail(&id, "\"%s\" is in terrain twice", letter);
  terrain->id = *letter;
  terrain->name = field_text(node, "name");
  terrain->min_entrenchment = field_int(node, "min_entrenchment", 0, MAX_VALUE);
  terrain->max_entrenchment = field_int(node, "max_entrenchment", 0, MAX_VALUE);
  terrain->max_initiative = field_int(node, "max_initiative", 0, MAX_VALUE);
  for (int i = 0; i < scenario->weather_count; i++) {
    Node in_weather = node_field(&effects, scenario->weathers[i].id);
    read_effects(&in_weather, &scenario->weathers[i], node->index);
  }
}

static void read_class(const Node *node, void *item) {
  UnitClass *unit_class = item;
  unit_class->id = field_define(node, IDS_UNIT_CLASSES);
  Node sale = node_field(node, "purchase");
  unit_class->sale = (Sale)node_choice(&sale, SALES, COUNT_OF(SALES));
}

static int16_t read_value(const Node *node, const char *key, int max) {
  return (int16_t)field_int(node, key, 0, max);
}

static void read_profile(const Node *node, Profile *profile) {
  const Scenario *scenario = node->reader->scenario;
  profile->flags = field_set(node, "flags", UNIT_FLAG_NAMES, UNIT_FLAG_COUNT);
  profile->target_type = (uint8_t)field_lookup(node, "target_type", IDS_TARGET_TYPES);
  profile->move_type = (uint8_t)field_lookup(node, "move_type", IDS_MOVE_TYPES);
  profile->dig_rate = profile->flags & UNIT_LOW_ENTR_RATE ? 1
                      : profile->flags & UNIT_INFANTRY    ? 3
                                                          : 2;
  profile->initiative = read_value(node, "initiative", MAX_VALUE);
  profile->spotting = read_value(node, "spotting", MAX_POINTS);
  profile->movement = read_value(node, "movement", MAX_POINTS);
  profile->range = read_value(node, "range", MAX_POINTS);
  profile->ammo = read_value(node, "ammo", MAX_STOCK);
  profile->fuel = read_value(node, "fuel", MAX_STOCK);
  profile->attack_count = read_value(node, "attack_count", MAX_VALUE);
  profile->ground_defense = read_value(node, "ground_defense", MAX_VALUE);
  profile->air_defense = read_value(node, "air_defense", MAX_VALUE);
  profile->close_defense = read_value(node, "close_defense", MAX_VALUE);
  Node attack = node_field(node, "attack");
  for (int i = 0; i < scenario->target_type_count; i++)
    profile->attack[i] =
        (int16_t)field_int(&attack, scenario->target_types[i], -MAX_VALUE, MAX_VALUE);
}

static bool read_availability(const Node *node) {
  const Scenario *scenario = node->reader->scenario;
  int year = field_int(node, "start_year", 0, INT32_MAX),
      month = field_int(node, "start_month", 0, INT32_MAX);
  int last_year = field_int(node, "last_year", 0, INT32_MAX);
  return (year < scenario->year || (year == scenario->year && month <= scenario->month)) &&
         (last_year == 0 || last_year >= scenario->year);
}

static void read_type(const Node *node, void *item) {
  UnitType *type = item;
  type->id = field_define(node, IDS_UNIT_TYPES);
  type->name = field_text(node, "name");
  type->unit_class = field_lookup(node, "class", IDS_UNIT_CLASSES);
  type->nation = field_lookup_or_none(node, "nation", IDS_NATIONS);
  type->cost = field_int(node, "cost", 0, MAX_COST);
  type->available = read_availability(node);
  read_profile(node, &type->profile);
}

static void read_date(const Node *root) {
  Scenario *scenario = root->reader->scenario;
  Node date = node_field(root, "date");
  int day;
  if (sscanf(node_string(&date), "%4d-%2d-%2d", &scenario->year, &scenario->month, &day) != 3)
    node_fail(&date, "must be a date such as 1939-09-01");
}

void scenario_json_read_tables(const Node *root) {
  Scenario *s = root->reader->scenario;
  read_date(root);
  s->target_types = field_list(root, "target_types", 1, MAX_TARGET_TYPES, sizeof(char *),
                               read_target_type, &s->target_type_count);
  s->move_types = field_list(root, "move_types", 1, MAX_MOVE_TYPES, sizeof(char *), read_move_type,
                             &s->move_type_count);
  s->weathers = field_list(root, "weather_types", 1, MAX_WEATHER_TYPES, sizeof(Weather),
                           read_weather, &s->weather_count);
  s->terrains = field_list(root, "terrain", 1, MAX_TERRAINS, sizeof(Terrain), read_terrain,
                           &s->terrain_count);
  s->classes = field_list(root, "unit_classes", 1, MAX_CLASSES, sizeof(UnitClass), read_class,
                          &s->class_count);
  s->types =
      field_list(root, "unit_types", 1, MAX_TYPES, sizeof(UnitType), read_type, &s->type_count);
}
