// Slots, losses and roster order.
#include "rules/roster.h"

#include <string.h>

#include "rules/zone.h"

enum { MAX_PRESTIGE = 1000000000 };

static void set_slot(State *state, const Unit *unit, int number) {
  uint16_t *slot = &state->cells[unit->hex].slots[unit->layer];
  if (*slot && *slot != unit - state->units + 1) state->displaced = true;
  *slot = (uint16_t)number;
}

void roster_take(State *state, const Unit *unit) {
  set_slot(state, unit, 0);
}

void roster_put(State *state, Unit *unit, Hex hex) {
  unit->hex = hex;
  set_slot(state, unit, (int)(unit - state->units) + 1);
  zone_follow(state, unit);
}

static bool is_hostile_act(const State *state, const Unit *unit, const Unit *by) {
  return by && !side_is_friend(state->scenario, by->side, unit->side);
}

void roster_harm(State *state, Unit *unit, int loss, const Unit *by) {
  unit->strength -= loss;
  state->sides[unit->side].strength_lost += loss;
  if (is_hostile_act(state, unit, by)) state->sides[by->side].strength_destroyed += loss;
}

void roster_retire(State *state, Unit *unit) {
  unit->strength = 0;
  state->sides[unit->side].units--;
  roster_take(state, unit);
  zone_follow(state, unit);
  state->zones_stale = state->list_stale = true;
}

void roster_remove(Game *game, Unit *unit, RemovalCause cause, const Unit *by) {
  State *state = game->state;
  int loss = unit->strength;
  unit->escaped = cause == REMOVED_ESCAPED;
  if (!unit->escaped) {
    roster_harm(state, unit, loss, by);
    state->sides[unit->side].units_lost++;
    if (is_hostile_act(state, unit, by)) state->sides[by->side].units_destroyed++;
  }
  roster_retire(state, unit);
  if (!game->sink) return;
  Event event = event_of(EVENT_REMOVE, unit, NULL);
  event.unit.loss = loss;
  event.cause = cause;
  event_emit(game->sink, &event);
}

static bool holds_slot(const State *state, UnitRef ref) {
  const Unit *unit = &state->units[ref];
  return state_ref_at(state, unit->hex, unit->layer) == ref;
}

static void renumber(State *state, UnitRef from, UnitRef to) {
  const Unit *unit = &state->units[from];
  if (holds_slot(state, from)) state->cells[unit->hex].slots[unit->layer] = (uint16_t)(to + 1);
  state->units[to] = *unit;
}

void roster_sweep(State *state) {
  // As in the original, a unit that escaped empties its old slot once more.
  for (int i = 0; i < state->unit_count; i++)
    if (state->units[i].escaped) roster_take(state, &state->units[i]);
  int kept = 0;
  for (int i = 0; i < state->unit_count; i++) {
    Unit *unit = &state->units[i];
    if (unit->strength == 0) {
      zone_forget(state, unit);
      state->sides[unit->side].entries--;
    } else if (kept++ != i) {
      renumber(state, i, kept - 1);
    }
  }
  state->unit_count = kept;
}

void roster_move_liftable_last(State *state) {
  int count = state->unit_count, next = 0;
  Unit *old = memcpy(allocate(count, sizeof *old), state->units, count * sizeof *old);
  bool *slotted = allocate(count, sizeof *slotted);
  for (int i = 0; i < count; i++) slotted[i] = holds_slot(state, i);
  for (int liftable = 0; liftable < 2; liftable++)
    for (int i = 0; i < count; i++) {
      if (old[i].liftable != liftable) continue;
      state->units[next++] = old[i];
      if (slotted[i]) state->cells[old[i].hex].slots[old[i].layer] = (uint16_t)next;
    }
  free(old);
  free(slotted);
}

static int all_in_contact(const State *state, Hex hex, Unit **units) {
  int count = 0;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->strength > 0 && count < MAX_IN_CONTACT &&
        hex_distance(&state->scenario->map, unit->hex, hex) <= 1)
      units[count++] = unit;
  return count;
}

int roster_in_contact(const State *state, Hex hex, Unit *units[MAX_IN_CONTACT]) {
  if (state->displaced) return all_in_contact(state, hex, units);
  const int *steps = hex_steps(&state->scenario->map, hex);
  int count = 0;
  for (int d = 0; d <= DIRECTIONS; d++)
    for (int layer = 0; layer < LAYERS; layer++) {
      Unit *unit = state_unit_at(state, d < DIRECTIONS ? hex + steps[d] : hex, layer);
      if (!unit) continue;
      int i = count++;
      for (; i > 0 && units[i - 1] > unit; i--) units[i] = units[i - 1];
      units[i] = unit;
    }
  return count;
}

void roster_gain_prestige(State *state, int side, int prestige) {
  state->sides[side].prestige = min_int(MAX_PRESTIGE, state->sides[side].prestige + prestige);
}
