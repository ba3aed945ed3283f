// The tables that follow from a scenario, and look-ups by id.
#include "rules/scenario.h"

#include <string.h>

const char *const UNIT_FLAG_NAMES[UNIT_FLAG_COUNT] = {
    "flying",      "swimming",   "diving",         "destroyer",   "infantry",       "low_entr_rate",
    "tank",        "anti_tank",  "artillery",      "air_defense", "interceptor",    "attack_first",
    "suppr_fire",  "turn_suppr", "ignore_entr",    "bridge_eng",  "carrier",        "carrier_ok",
    "air_trsp_ok", "parachute",  "ground_trsp_ok", "transporter", "carpet_bombing", "bomber",
    "recon",       "jet",
};

static int compare_flags(const void *a, const void *b) {
  return ((const Flag *)a)->hex - ((const Flag *)b)->hex;
}

static void index_flags(Scenario *scenario) {
  const Map *map = &scenario->map;
  uint16_t *numbers = scenario->flag_numbers = allocate(map->size, sizeof *numbers);
  Flag *flags = scenario->flags;
  int count = 0;
  for (int i = 0; i < scenario->flag_count; i++) {
    if (!numbers[flags[i].hex]) numbers[flags[i].hex] = (uint16_t)++count;
    flags[numbers[flags[i].hex] - 1] = flags[i];
  }
  scenario->flag_count = count;
  qsort(flags, count, sizeof *flags, compare_flags);
  for (int i = 0; i < count; i++) numbers[flags[i].hex] = (uint16_t)(i + 1);

  scenario->column_flags = allocate(map->width + 1, sizeof(int));
  for (int x = 0, i = 0; x <= map->width; x++) {
    while (i < count && hex_x(map, flags[i].hex) < x) i++;
    scenario->column_flags[x] = i;
  }
}

void scenario_finish(Scenario *scenario) {
  index_flags(scenario);
  for (int i = 0; i < scenario->flag_count; i++)
    scenario->nations[scenario->flags[i].nation].buys = true;
  for (int i = 0; i < scenario->unit_count; i++)
    if (scenario->units[i].hex != NONE) scenario->nations[scenario->units[i].nation].buys = true;
  scenario->transport_class = NONE;
  for (int i = scenario->class_count - 1; i >= 0; i--)
    if (scenario->classes[i].sale == SALE_TRANSPORT) scenario->transport_class = i;
}

void *scenario_allocate(Scenario *scenario, size_t count, size_t size) {
  if (scenario->block_count % 256 == 0)
    scenario->blocks = reallocate(scenario->blocks, scenario->block_count + 256, sizeof(void *));
  return scenario->blocks[scenario->block_count++] = allocate(count, size);
}

void scenario_free(Scenario *scenario) {
  if (!scenario) return;
  for (int i = 0; i < scenario->block_count; i++) free(scenario->blocks[i]);
  free(scenario->blocks);
  if (!scenario->derived) {
    free(scenario->flag_numbers);
    free(scenario->column_flags);
    map_release(&scenario->map);
  }
  free(scenario);
}

Scenario *scenario_derive(const Scenario *base) {
  Scenario *scenario = memcpy(allocate(1, sizeof *scenario), base, sizeof *base);
  scenario->derived = true;
  scenario->blocks = NULL;
  scenario->block_count = 0;
  return scenario;
}

int scenario_find_side(const Scenario *scenario, const char *id) {
  for (int i = 0; i < scenario->side_count; i++)
    if (strcmp(scenario->sides[i].id, id) == 0) return i;
  return NONE;
}

int scenario_find_nation(const Scenario *scenario, const char *id) {
  for (int i = 0; i < scenario->nation_count; i++)
    if (strcmp(scenario->nations[i].id, id) == 0) return i;
  return NONE;
}

int scenario_find_type(const Scenario *scenario, const char *id) {
  for (int i = 0; i < scenario->type_count; i++)
    if (strcmp(scenario->types[i].id, id) == 0) return i;
  return NONE;
}

const Weather *scenario_weather(const Scenario *scenario, int turn) {
  if (turn >= scenario->turns) return NULL;
  return &scenario->weathers[scenario->options.weather ? scenario->turn_weather[turn] : 0];
}
