// Counting the facts of a game.
#include "rules/result.h"

Result result_of(const State *state) {
  const Scenario *scenario = state->scenario;
  Result result = {state->outcome, min_int(state->turn + 1, scenario->turn_limit), {{0}}};
  for (int i = 0; i < scenario->side_count; i++) {
    const SideState *side = &state->sides[i];
    result.sides[i] = (SideFacts){
        .prestige = side->prestige,
        .units_lost = side->units_lost,
        .strength_lost = side->strength_lost,
        .units_destroyed = side->units_destroyed,
        .strength_destroyed = side->strength_destroyed,
    };
  }
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    result.sides[unit->side].units += unit->strength > 0;
    result.sides[unit->side].strength += unit->strength;
  }
  for (const Flag *flag = state->flags; flag < state->flags + scenario->flag_count; flag++)
    if (flag->objective && flag->side != NONE) result.sides[flag->side].objectives++;
  return result;
}
