// The start and the end of a side turn.
#include "rules/turn.h"

#include "rules/deploy.h"
#include "rules/purchase.h"
#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/supply.h"
#include "rules/victory.h"
#include "rules/zone.h"

void turn_ready_unit(const State *state, Unit *unit) {
  const Scenario *scenario = state->scenario;
  const Profile *mover =
      unit->transport == NONE ? &unit->own : &scenario->types[unit->transport].profile;
  unit->lasting_suppression = 0;
  unit->fresh = true;
  unit->movement = mover->movement;
  if (unit_uses_fuel(scenario, unit)) {
    bool doubled = state->weather->flags & WEATHER_DOUBLE_FUEL_COST &&
                   profile_is_land(unit_profile(scenario, unit));
    unit->movement = (int16_t)min_int(unit->movement, doubled ? unit->fuel / 2 : unit->fuel);
  }
  if (unit->carriage == MOUNTED) {
    unit->carriage = ON_FOOT;
    unit->entrenchment = 0;
  }
  unit->attacks = unit_profile(scenario, unit)->attack_count;
}

static void dig_in(const Scenario *scenario, Unit *unit) {
  if (!profile_is_land(unit_profile(scenario, unit))) return;
  const Terrain *terrain = &scenario->terrains[scenario->map.terrain[unit->hex]];
  if (unit->entrenchment < terrain->min_entrenchment)
    unit->entrenchment = (int16_t)terrain->min_entrenchment;
  else if (unit->entrenchment < terrain->max_entrenchment)
    unit->entrenchment++;
}

static void ready_units(State *state) {
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    unit->rolls = 0;
    if (unit->side != state->side) continue;
    turn_ready_unit(state, unit);
    if (state->turn > 0) dig_in(state->scenario, unit);
    unit->supply_rate = (int16_t)supply_rate(state, unit);
  }
}

static void repair_flags(State *state) {
  for (Flag *flag = state->flags; flag < state->flags + state->scenario->flag_count; flag++) {
    if (flag->side != state->side) continue;
    if (flag->wait > 0) flag->wait--;
    if (flag->damage > 0) flag->damage--;
  }
}

// Finds the next side turn from `side` on, and returns false if there is none.
static bool advance(State *state, int side) {
  const Scenario *scenario = state->scenario;
  while (state->deployment && side < scenario->side_count && !scenario->sides[side].deploys) side++;
  if (side == scenario->side_count) {
    side = 0;
    if (!state->deployment) state->turn++;
    state->deployment = false;
  }
  if (state->turn == scenario->turn_limit) return false;
  state->side = side;
  return true;
}

void turn_begin(Game *game, int side) {
  State *state = game->state;
  if (!advance(state, side)) {
    victory_check_final(game);
    return;
  }
  state->weather = scenario_weather(state->scenario, state->turn);
  zone_follow_all(state);
  repair_flags(state);
  ready_units(state);
  sight_rebuild(state);
  if (state->deployment)
    deploy_begin_turn(state);
  else
    roster_gain_prestige(state, state->side,
                         state->scenario->sides[state->side].income[state->turn]);
  zone_refresh(state);

  if (!game->sink) return;
  Event event = event_of(EVENT_TURN, NULL, NULL);
  event.side = state->side;
  event.turn = state->turn;
  event.deployment = state->deployment;
  event_emit(game->sink, &event);
}

void turn_end(Game *game) {
  if (game->state->deployment) deploy_end_turn(game->state);
  supply_end_turn(game);
  roster_sweep(game->state);
  purchase_end_turn(game->state);
}
