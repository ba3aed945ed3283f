// The fixed facts of a game. Lists keep the order of the scenario's JSON, and refer to each other
// by index. All of it is public except `units`, the weather and the news that are not yet told,
// and what other sides have: their income, limits, pools and deployment hexes.
#pragma once

#include "rules/hex.h"

// Each group of flags follows the order of its list in scenarios/src/schema.ts.
enum { WEATHER_NO_AIR_ATTACK = 1, WEATHER_BAD_SIGHT = 2, WEATHER_DOUBLE_FUEL_COST = 4 };

enum {
  TERRAIN_RIVER = 1 << 0,
  TERRAIN_SWAMP = 1 << 1,
  TERRAIN_INF_CLOSE_DEF = 1 << 2,
  TERRAIN_SUPPLY_AIR = 1 << 3,
  TERRAIN_SUPPLY_SHIPS = 1 << 4,
  TERRAIN_SUPPLY_GROUND = 1 << 5,
  TERRAIN_NO_SPOTTING = 1 << 6,
};

enum {
  UNIT_FLYING = 1 << 0,
  UNIT_SWIMMING = 1 << 1,
  UNIT_DIVING = 1 << 2,
  UNIT_DESTROYER = 1 << 3,
  UNIT_INFANTRY = 1 << 4,
  UNIT_LOW_ENTR_RATE = 1 << 5,
  UNIT_TANK = 1 << 6,
  UNIT_ANTI_TANK = 1 << 7,
  UNIT_ARTILLERY = 1 << 8,
  UNIT_AIR_DEFENSE = 1 << 9,
  UNIT_INTERCEPTOR = 1 << 10,
  UNIT_ATTACK_FIRST = 1 << 11,
  UNIT_SUPPR_FIRE = 1 << 12,
  UNIT_TURN_SUPPR = 1 << 13,
  UNIT_IGNORE_ENTR = 1 << 14,
  UNIT_BRIDGE_ENG = 1 << 15,
  UNIT_CARRIER = 1 << 16,
  UNIT_CARRIER_OK = 1 << 17,
  UNIT_AIR_TRSP_OK = 1 << 18,
  UNIT_PARACHUTE = 1 << 19,
  UNIT_GROUND_TRSP_OK = 1 << 20,
  UNIT_TRANSPORTER = 1 << 21,
  UNIT_CARPET_BOMBING = 1 << 22,
  UNIT_BOMBER = 1 << 23,
  UNIT_RECON = 1 << 24,
  UNIT_JET = 1 << 25,
};

enum { UNIT_FLAG_COUNT = 26 };
extern const char *const UNIT_FLAG_NAMES[UNIT_FLAG_COUNT]; // by bit

// The values that a unit moves and fights with.
typedef struct {
  uint32_t flags;
  int16_t attack[MAX_TARGET_TYPES]; // by target type; negative is return fire only
  int16_t initiative, spotting, movement, range, ammo, fuel, attack_count;
  int16_t ground_defense, air_defense, close_defense;
  uint8_t target_type, move_type, dig_rate;
} Profile;

typedef struct {
  char *id, *name;
  Profile profile;
  int unit_class, nation, cost;
  bool available; // on the scenario's date
} UnitType;

typedef enum { SALE_NONE, SALE_NORMAL, SALE_TRANSPORT } Sale;

typedef struct {
  char *id;
  Sale sale;
} UnitClass;

typedef struct {
  char *id;
  int side;  // the first that lists it, or NONE for a neutral nation
  bool buys; // it began with a unit, a reinforcement or a flag
} Nation;

typedef struct {
  char id, *name;
  int min_entrenchment, max_entrenchment, max_initiative;
} Terrain;

enum { COST_IMPASSABLE = 0, COST_ALL = 255 };

// One type of weather, and what the ground is like in it, by tile.
typedef struct {
  char *id;
  unsigned flags;
  uint8_t terrain_flags[TILES];
  uint8_t sight_cost[TILES];
  uint8_t (*move_cost)[TILES]; // by movement type
} Weather;

// How a unit travels. Tanks, ships and aircraft are "on foot" too.
typedef enum { ON_FOOT, MOUNTED, AT_SEA, AIRBORNE } Carriage;

typedef enum { POOL_SEA, POOL_AIR, POOLS } PoolKind;

typedef struct {
  char *id, *name;
  unsigned friends; // a bit for itself and for each of its allies
  int aggression;
  int unit_limit; // 0 for none
  int *income;    // by turn
  struct {
    int type, count; // the type is NONE if it has no such transport
  } pools[POOLS];
  bool deploys; // it takes a deployment turn
  bool default_zone;
  int zone_count;
  Hex *zone;
} Side;

typedef struct {
  Hex hex;
  int16_t nation;
  int8_t side; // NONE if neutral
  bool objective;
  uint8_t wait;   // turns of its owner until units can be deployed here
  uint8_t damage; // turns of its owner until it gives supply again
} Flag;

typedef struct {
  int type, nation, transport, tag;
  Hex hex; // NONE for a reinforcement
  int delay, strength, entrenchment, level;
} UnitSetup;

typedef enum {
  TEST_CONTROL_ALL_HEXES,
  TEST_CONTROL_HEX,
  TEST_CONTROL_HEX_NUM,
  TEST_TURNS_LEFT,
  TEST_UNITS_KILLED,
  TEST_UNITS_SAVED,
  TEST_UNITS_ESCAPED,
  TEST_ALWAYS,
  TEST_MORE_OBJECTIVES,
  TEST_MORE_UNITS,
} TestKind;

enum { MAX_ESCAPE_TESTS = 16 };

typedef struct {
  TestKind kind;
  int side; // NONE is friendly to everyone
  int count, tag;
  Hex hex;
  int removal; // NONE, or for an escape that removes units, its index in a state's `escaped`
} VictoryTest;

typedef struct {
  const char *label, *message;
  int winner; // NONE for a draw
} Outcome;

typedef struct {
  Outcome outcome;
  int all_count, any_count;
  VictoryTest *all, *any;
} VictoryCondition;

// What the winner and the losers get for an outcome with this label.
typedef struct {
  const char *label;
  double won, lost;
} PointsRow;

typedef struct {
  int turn; // from 0: the only one in which it is told
  char *text;
} NewsItem;

typedef struct {
  char *name;
  int year, month; // of its start
  int turns;
  int turn_limit; // at most `turns`
  struct {
    bool fog, supply, weather, deployment_turn, purchase;
  } options;
  unsigned forbidden_orders; // a bit for each OrderKind
  bool end_when_no_units;
  bool check_every_turn;
  Map map;

  int side_count, nation_count, weather_count, terrain_count, target_type_count, move_type_count;
  int class_count, type_count, flag_count, unit_count, tag_count, condition_count;
  Side sides[MAX_SIDES];
  Nation *nations;
  Weather *weathers;
  int *turn_weather; // by turn
  int *told_on;      // by turn: the one that first tells its weather. NULL if there is no forecast
  int news_count, points_count;
  NewsItem *news;
  PointsRow *points;
  Terrain *terrains;
  char **target_types, **move_types;
  UnitClass *classes;
  UnitType *types;
  Flag *flags; // as the game starts, in map order
  UnitSetup *units;
  char **tags;
  VictoryCondition *conditions;
  Outcome otherwise;
  uint64_t *escape_hexes;
  const struct Operation *operation; // NULL unless it is one; no rule reads it

  // Filled in by scenario_finish.
  uint16_t *flag_numbers; // by hex: 1 + an index into `flags`, or 0
  int *column_flags;      // by x, and one more: the first flag in that column or a later one
  int transport_class;    // the one whose types are sold as transports, or NONE

  bool derived;  // its map and look-up tables are another scenario's
  void **blocks; // from scenario_allocate
  int block_count;
} Scenario;

// Zeroed memory for a scenario's lists and strings, which is freed with it.
void *scenario_allocate(Scenario *scenario, size_t count, size_t size);

// Sorts the flags, keeps the last on each hex, and derives the look-up tables.
void scenario_finish(Scenario *scenario);
void scenario_free(Scenario *scenario);

// A copy that shares all its lists with `base`, which must outlive it. Replace those that are to
// differ with new ones from scenario_allocate.
Scenario *scenario_derive(const Scenario *base);

// Each gives an index, or NONE for an unknown id.
int scenario_find_side(const Scenario *scenario, const char *id);
int scenario_find_nation(const Scenario *scenario, const char *id);
int scenario_find_type(const Scenario *scenario, const char *id);

// The weather of a turn counted from 0, or NULL after the last.
const Weather *scenario_weather(const Scenario *scenario, int turn);

// Whether the players know a turn's weather by the turn `now`. They always know the next one's.
static inline bool scenario_tells_weather(const Scenario *scenario, int turn, int now) {
  return turn <= now + 1 || (scenario->told_on && scenario->told_on[turn] <= now);
}

static inline int scenario_flag_index(const Scenario *scenario, Hex hex) {
  return scenario->flag_numbers[hex] - 1;
}

// Whether `side` counts `other` as a friend. Neither may be NONE.
static inline bool side_is_friend(const Scenario *scenario, int side, int other) {
  return scenario->sides[side].friends >> other & 1;
}

// A neutral flag is neither friendly nor hostile.
static inline bool flag_is_friendly(const Scenario *scenario, const Flag *flag, int side) {
  return flag && flag->side != NONE && side_is_friend(scenario, side, flag->side);
}
static inline bool flag_is_hostile(const Scenario *scenario, const Flag *flag, int side) {
  return flag && flag->side != NONE && !side_is_friend(scenario, side, flag->side);
}
