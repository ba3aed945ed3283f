// Builds scenarios for the tests, from invented game data that has every flag of the rules.
#include <stdio.h>
#include <string.h>

#include "test.h"

static const struct {
  const char *id, *flags;
  int foot, wheels, sea; // move costs; 0 is impassable and -1 takes all
  int sight, min_entrenchment, max_entrenchment, max_initiative;
} TERRAINS[] = {
    {".", "[]", 1, 1, 0, 1, 0, 5, 99},
    {"t", "['inf_close_def']", 1, 1, 0, 2, 3, 8, 1},
    {"f", "['inf_close_def','no_spotting']", 2, 3, 0, 2, 2, 7, 3},
    {"r", "['river']", -1, 0, 0, 1, 0, 5, 99},
    {"s", "['swamp']", 2, -1, 0, 1, 0, 5, 99},
    {"a", "['supply_air']", 1, 1, 0, 1, 0, 5, 99},
    {"h", "['supply_ships','supply_ground']", 1, 1, 1, 1, 1, 6, 5},
    {"~", "[]", 0, 0, 1, 1, 0, 0, 99},
};

static const struct {
  const char *id, *unit_class, *target, *move, *flags;
  int initiative, spotting, movement, range, ammo, fuel, attack[4], defense, cost;
} TYPES[] = {
    {"rifles",
     "foot",
     "soft",
     "foot",
     "['infantry','ground_trsp_ok','air_trsp_ok']",
     2,
     2,
     3,
     0,
     7,
     0,
     {5, 2, -1, 1},
     6,
     60},
    {"militia", "foot", "soft", "foot", "['infantry']", 1, 1, 3, 0, 3, 0, {4, -5, 0, 0}, 6, 60},
    {"paras",
     "foot",
     "soft",
     "foot",
     "['infantry','air_trsp_ok','parachute']",
     2,
     2,
     3,
     0,
     5,
     0,
     {5, 2, 0, 0},
     5,
     80},
    {"sappers",
     "foot",
     "soft",
     "foot",
     "['infantry','bridge_eng','ignore_entr']",
     1,
     1,
     2,
     0,
     5,
     0,
     {6, 5, 0, 0},
     5,
     90},
    {"tank",
     "armour",
     "hard",
     "wheels",
     "['tank','low_entr_rate']",
     5,
     2,
     5,
     0,
     6,
     24,
     {8, 8, 0, 1},
     9,
     150},
    {"hunter",
     "armour",
     "hard",
     "wheels",
     "['anti_tank']",
     4,
     1,
     4,
     0,
     6,
     30,
     {3, 10, 0, 0},
     7,
     90},
    {"gun",
     "guns",
     "soft",
     "foot",
     "['artillery','attack_first','suppr_fire','ground_trsp_ok']",
     1,
     1,
     1,
     3,
     6,
     0,
     {11, 6, 0, 2},
     2,
     100},
    {"mortar",
     "guns",
     "soft",
     "foot",
     "['artillery','turn_suppr']",
     1,
     1,
     2,
     1,
     6,
     0,
     {7, 3, 0, 0},
     3,
     50},
    {"flak", "guns", "soft", "wheels", "['air_defense']", 3, 2, 3, 2, 8, 30, {0, -2, 9, 0}, 3, 80},
    {"fighter",
     "planes",
     "air",
     "air",
     "['flying','interceptor','carrier_ok']",
     6,
     3,
     7,
     0,
     5,
     36,
     {2, 1, 9, 1},
     8,
     200},
    {"bomber",
     "planes",
     "air",
     "air",
     "['flying','bomber','carpet_bombing','turn_suppr']",
     2,
     2,
     6,
     0,
     4,
     44,
     {6, 5, -3, 6},
     7,
     220},
    {"submarine",
     "ships",
     "naval",
     "sea",
     "['swimming','diving']",
     4,
     1,
     4,
     0,
     6,
     50,
     {0, 0, 0, 9},
     4,
     0},
    {"destroyer",
     "ships",
     "naval",
     "sea",
     "['swimming','destroyer']",
     4,
     2,
     6,
     2,
     9,
     50,
     {3, 2, -3, 6},
     6,
     0},
    {"carrier",
     "ships",
     "naval",
     "sea",
     "['swimming','carrier']",
     1,
     2,
     4,
     0,
     5,
     60,
     {0, 0, -4, 0},
     6,
     0},
    {"lorry",
     "lorries",
     "soft",
     "wheels",
     "['transporter']",
     0,
     1,
     6,
     0,
     0,
     40,
     {0, 0, 0, 0},
     1,
     20},
    {"ferry", "lifts", "naval", "sea", "['swimming']", 0, 1, 5, 0, 0, 0, {0, 0, 0, 0}, 1, 0},
    {"airlift", "lifts", "air", "air", "['flying']", 0, 1, 7, 0, 0, 0, {0, 0, 0, 0}, 1, 0},
};
enum { FIGHTING_TYPES = 14 };

static json_t *parse(const char *text) {
  char *copy = strdup(text);
  for (char *c = copy; (c = strchr(c, '\''));) *c = '"';
  json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
  free(copy);
  CHECK(json);
  return json;
}

void fixture_set(json_t *json, const char *path, const char *value) {
  for (const char *dot; (dot = strchr(path, '.')); path = dot + 1)
    json = json_is_array(json) ? json_array_get(json, atoi(path))
                               : json_object_getn(json, path, dot - path);
  CHECK((json_is_array(json) ? json_array_set_new(json, atoi(path), parse(value))
                             : json_object_set_new(json, path, parse(value))) == 0);
}

static void add_to(json_t *scenario, const char *list, json_t *item) {
  json_array_append_new(json_object_get(scenario, list), item);
}

static json_t *cost_of(int cost) {
  return cost > 0 ? json_integer(cost) : json_string(cost ? "all" : "impassable");
}

static json_t *terrain_effects(int i, int extra_sight) {
  return json_pack("{si so s{so so so si}}", "sight_cost", TERRAINS[i].sight + extra_sight, "flags",
                   parse(TERRAINS[i].flags), "move_cost", "foot", cost_of(TERRAINS[i].foot),
                   "wheels", cost_of(TERRAINS[i].wheels), "sea", cost_of(TERRAINS[i].sea), "air",
                   1);
}

static void add_terrain(json_t *scenario, int i) {
  add_to(scenario, "terrain",
         json_pack("{ss ss si si si s{so so}}", "id", TERRAINS[i].id, "name", TERRAINS[i].id,
                   "min_entrenchment", TERRAINS[i].min_entrenchment, "max_entrenchment",
                   TERRAINS[i].max_entrenchment, "max_initiative", TERRAINS[i].max_initiative,
                   "effects", "fair", terrain_effects(i, 0), "storm", terrain_effects(i, 1)));
}

// Red buys the types under their own ids, and blue copies of them.
static void add_type(json_t *scenario, int i, const char *nation) {
  const int *attack = TYPES[i].attack;
  add_to(scenario, "unit_types",
         json_pack(
             "{ss+ ss ss ss ss so ss si si si si si si si s{si si si si} si si si si si si si}",
             "id", TYPES[i].id, strcmp(nation, "red") ? "-b" : "", "name", TYPES[i].id, "class",
             TYPES[i].unit_class, "target_type", TYPES[i].target, "move_type", TYPES[i].move,
             "flags", parse(TYPES[i].flags), "nation", nation, "initiative", TYPES[i].initiative,
             "spotting", TYPES[i].spotting, "movement", TYPES[i].movement, "range", TYPES[i].range,
             "ammo", TYPES[i].ammo, "fuel", TYPES[i].fuel, "attack_count", 1, "attack", "soft",
             attack[0], "hard", attack[1], "air", attack[2], "naval", attack[3], "ground_defense",
             TYPES[i].defense, "air_defense", TYPES[i].defense, "close_defense", 2, "cost",
             TYPES[i].cost, "start_year", 0, "start_month", 0, "last_year", 0));
}

static void add_side(json_t *scenario, const char *id) {
  add_to(scenario, "sides",
         json_pack("{ss ss s[s] s[] si si s[] sn}", "id", id, "name", id, "nations", id, "allies",
                   "aggression", 1, "unit_limit", 0, "prestige", "deployment"));
}

json_t *fixture_plain(int width, int height) {
  json_t *scenario = parse(
      "{'format':1, 'name':'test', 'date':'1939-09-01', 'turns':6,"
      " 'weather':['fair','fair','fair','storm','fair','fair'],"
      " 'options':{'fog':true, 'supply':true, 'weather':true, 'deployment_turn':true, "
      "'purchase':true},"
      " 'forbidden_orders':[], 'end_when_no_units':false,"
      " 'victory':{'check':'every_turn', 'conditions':[], 'otherwise':{'label':'time', "
      "'message':'', 'winner':null}},"
      " 'nations':[{'id':'red'}, {'id':'blue'}, {'id':'green'}, {'id':'neutral'}],"
      " 'weather_types':[{'id':'fair', 'flags':[]}, {'id':'storm', "
      "'flags':['no_air_attack','bad_sight','double_fuel_cost']}],"
      " 'target_types':['soft','hard','air','naval'], 'move_types':['foot','wheels','sea','air'],"
      " 'unit_classes':[{'id':'foot', 'purchase':'normal'}, {'id':'armour', 'purchase':'normal'},"
      "   {'id':'guns', 'purchase':'normal'}, {'id':'planes', 'purchase':'normal'}, {'id':'ships', "
      "'purchase':'none'},"
      "   {'id':'lorries', 'purchase':'transport'}, {'id':'lifts', 'purchase':'none'}],"
      " 'sides':[], 'terrain':[], 'unit_types':[], 'flags':[], 'units':[]}");
  add_side(scenario, "red");
  add_side(scenario, "blue");
  for (int i = 0; i < COUNT_OF(TERRAINS); i++) add_terrain(scenario, i);
  for (int i = 0; i < 2 * COUNT_OF(TYPES); i++) add_type(scenario, i / 2, i % 2 ? "blue" : "red");
  char row[MAX_MAP_SIDE];
  memset(row, '.', sizeof row);
  json_t *rows = json_array();
  for (int y = 0; y < height; y++) json_array_append_new(rows, json_stringn(row, width));
  json_object_set_new(scenario, "map",
                      json_pack("{si si so}", "width", width, "height", height, "rows", rows));
  return scenario;
}

json_t *fixture_add_unit(json_t *scenario, const char *type, const char *nation, int x, int y) {
  json_t *unit = json_pack("{ss ss s[ii] si si si}", "type", type, "nation", nation, "at", x, y,
                           "strength", 10, "entrenchment", 0, "level", 0);
  add_to(scenario, "units", unit);
  return unit;
}

void fixture_add_flag(json_t *scenario, const char *nation, int x, int y, bool objective) {
  add_to(scenario, "flags",
         json_pack("{s[ii] ss sb}", "at", x, y, "nation", nation, "objective", objective));
}

void fixture_set_terrain(json_t *scenario, char terrain, int x, int y) {
  json_t *row = json_array_get(json_object_get(json_object_get(scenario, "map"), "rows"), y);
  char *text = strdup(json_string_value(row));
  text[x] = terrain;
  json_string_set(row, text);
  free(text);
}

// The land is in the north, and the sea takes the last rows.
enum { WIDTH = 18, HEIGHT = 13, COAST = 9 };

static void scatter_terrain(json_t *scenario, uint64_t *stream) {
  static const char LAND[] = ".......ttffrsaa", SHORE[] = "..h~";
  for (int x = 0; x < WIDTH; x++)
    for (int y = 0; y < HEIGHT; y++) {
      const char *choice = y < COAST ? LAND : y == COAST ? SHORE : "~";
      fixture_set_terrain(scenario, choice[test_pick(stream, (int)strlen(choice))], x, y);
    }
}

// Each nation has columns of its own, so that no two units share a slot.
static void scatter_force(json_t *scenario, const char *nation, int left, int columns,
                          uint64_t *stream) {
  for (int x = left; x < left + columns; x++)
    for (int y = 1; y < HEIGHT - 1; y++) {
      if (y <= COAST && test_pick(stream, 12) == 0)
        fixture_add_flag(scenario, nation, x, y, test_pick(stream, 2));
      if (test_pick(stream, 6) > 0) continue;
      int type = y > COAST ? FIGHTING_TYPES - 1 - test_pick(stream, 5)
                           : test_pick(stream, FIGHTING_TYPES - 3);
      json_t *unit = fixture_add_unit(scenario, TYPES[type].id, nation, x, y);
      json_object_set_new(unit, "strength", json_integer(2 + test_pick(stream, 12)));
      json_object_set_new(unit, "level", json_integer(test_pick(stream, 3)));
      json_object_set_new(unit, "entrenchment", json_integer(test_pick(stream, 4)));
      int transport = test_pick(stream, 6);
      if (transport < 2)
        fixture_set(unit, "transport", transport == 0 && type == 2 ? "'airlift'" : "'lorry'");
    }
  json_t *late = fixture_add_unit(scenario, "tank", nation, 0, 0);
  json_object_del(late, "at");
  json_object_set_new(late, "delay", json_integer(test_pick(stream, 3)));
}

static void equip_side(json_t *side, uint64_t *stream) {
  fixture_set(side, "prestige", "[300, 50, 50, 50]");
  fixture_set(side, "unit_limit", "22");
  fixture_set(side, "air_transport", "{'type':'airlift', 'count':2}");
  fixture_set(side, "sea_transport", "{'type':'ferry', 'count':3}");
  json_object_set_new(side, "aggression", json_integer(test_pick(stream, 5) - 2));
  if (test_pick(stream, 2))
    fixture_set(side, "deployment", "{'default_zone':true, 'hexes':[[8,10], [9,4]]}");
}

json_t *fixture_random(int seed) {
  static const char *const OPTIONS[] = {"options.fog", "options.supply", "options.weather",
                                        "options.purchase", "options.purchase"};
  uint64_t stream = seed;
  // A wide map is thinly held, and its states are copied in another way.
  json_t *scenario = fixture_plain(seed % 8 == 0 ? 600 : WIDTH, HEIGHT);
  scatter_terrain(scenario, &stream);
  scatter_force(scenario, "red", 1, 6, &stream);
  scatter_force(scenario, "blue", 11, 6, &stream);
  fixture_add_flag(scenario, "neutral", 8, COAST, false);
  fixture_add_flag(scenario, "blue", 7, 2, false);
  fixture_add_unit(scenario, "bomber", "red", 7, 2);
  if (seed % 3 == 0) {
    add_side(scenario, "green");
    scatter_force(scenario, "green", 8, 2, &stream);
    fixture_set(scenario, "sides.0.allies", "['green']");
    fixture_set(scenario, "sides.2.allies", "['red']");
  }
  size_t i;
  json_t *side;
  json_array_foreach(json_object_get(scenario, "sides"), i, side) equip_side(side, &stream);
  int option = test_pick(&stream, 3 * COUNT_OF(OPTIONS));
  if (option < COUNT_OF(OPTIONS)) fixture_set(scenario, OPTIONS[option], "false");
  if (seed % 7 == 0)
    fixture_set(scenario, "forbidden_orders",
                seed % 2 ? "['move', 'purchase']"
                         : "['attack', 'merge', 'supply', 'debark_sea', 'deploy']");
  return scenario;
}
