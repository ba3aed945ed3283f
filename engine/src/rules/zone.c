// Each unit remembers where it is counted, so only those that changed are counted again.
#include "rules/zone.h"

static void count_around(State *state, Hex hex, Layer layer, bool known, int change) {
  if (hex == NONE) return;
  const int *steps = hex_steps(&state->scenario->map, hex);
  Cell *cell = &state->cells[hex];
  for (int d = 0; d <= DIRECTIONS; d++) {
    Cell *covered = d < DIRECTIONS ? cell + steps[d] : cell;
    (known ? covered->known : covered->zone)[layer] += change;
  }
}

static void set_zone(State *state, Unit *unit, Hex hex) {
  if (unit->zone == hex) return;
  count_around(state, unit->zone, unit->layer, false, -1);
  count_around(state, hex, unit->layer, false, 1);
  unit->zone = hex;
  state->zones_stale = state->list_stale = true;
}

static void set_known(State *state, Unit *unit, Hex hex) {
  if (unit->known == hex) return;
  count_around(state, unit->known, unit->layer, true, -1);
  count_around(state, hex, unit->layer, true, 1);
  unit->known = hex;
}

void zone_follow(State *state, Unit *unit) {
  // As in the original, a unit that escapes is still counted until the side turn ends.
  bool counts = (unit->strength > 0 || unit->escaped) && !state_is_friend(state, unit);
  set_zone(state, unit, counts ? unit->hex : NONE);
}

void zone_follow_all(State *state) {
  for (int i = 0; i < state->unit_count; i++) zone_follow(state, &state->units[i]);
  state->zones_stale = state->list_stale = true;
}

void zone_forget(State *state, Unit *unit) {
  set_zone(state, unit, NONE);
  set_known(state, unit, NONE);
}

void zone_restore(State *state, Unit *unit, bool known, bool listed) {
  set_known(state, unit, known ? unit->hex : NONE);
  unit->listed = listed;
}

static bool is_seen_enemy(const State *state, const Unit *unit) {
  return unit->zone != NONE && unit->strength > 0 && state_sees(state, unit->hex);
}

void zone_refresh(State *state) {
  if (!state->zones_stale) return;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    unit->listed = is_seen_enemy(state, unit);
    set_known(state, unit, unit->listed ? unit->hex : NONE);
  }
  state->zones_stale = state->list_stale = false;
}

void zone_refresh_supporters(State *state) {
  if (!state->list_stale) return;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    unit->listed = is_seen_enemy(state, unit);
  state->list_stale = false;
}
