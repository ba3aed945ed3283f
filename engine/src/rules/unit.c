// Making a unit.
#include "rules/unit.h"

void unit_set_carriage(const Scenario *scenario, Unit *unit, Carriage carriage) {
  unit->carriage = (uint8_t)carriage;
  unit->layer = unit_profile(scenario, unit)->flags & UNIT_FLYING ? LAYER_AIR : LAYER_GROUND;
}

Unit unit_make(const Scenario *scenario, const UnitSetup *setup) {
  const UnitType *type = &scenario->types[setup->type];
  Unit unit = {
      .own = type->profile,
      .cost = type->cost,
      .hex = setup->hex,
      .type = (int16_t)setup->type,
      .transport = (int16_t)(profile_is_land(&type->profile) ? setup->transport : NONE),
      .nation = (int16_t)setup->nation,
      .side = (int8_t)scenario->nations[setup->nation].side,
      .terrain = setup->hex == NONE ? 0 : scenario->map.terrain[setup->hex],
      .strength = (int16_t)setup->strength,
      .entrenchment = (int16_t)setup->entrenchment,
      .experience = (int16_t)(100 * min_int(setup->level, 5)),
      .id = NONE,
      .tag = (int16_t)setup->tag,
      .ammo = type->profile.ammo,
      .supply_rate = 100,
      .due = (int16_t)setup->delay,
      .fresh = true,
  };
  unit.fuel = (int16_t)unit_max_fuel(scenario, &unit);
  unsigned flags = unit.transport == NONE ? 0 : scenario->types[unit.transport].profile.flags;
  unit_set_carriage(scenario, &unit,
                    flags & UNIT_FLYING     ? AIRBORNE
                    : flags & UNIT_SWIMMING ? AT_SEA
                                            : ON_FOOT);
  return unit;
}
