#include "view/imagine.h"

#include <limits.h>
#include <string.h>

#include "rules/zone.h"
#include "view/lens.h"

static void *copy_list(Scenario *scenario, const void *items, int count, size_t size) {
  void *copy = scenario_allocate(scenario, count, size);
  return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static VictoryTest *imagine_tests(Scenario *scenario, const VictoryTest *real, int count,
                                  bool knows_all) {
  VictoryTest *tests = copy_list(scenario, real, count, sizeof *tests);
  for (VictoryTest *test = tests; test < tests + count; test++)
    if (test->kind == TEST_UNITS_KILLED && (!knows_all || test->tag != NONE))
      test->kind = TEST_TURNS_LEFT, test->count = INT_MAX;
  return tests;
}

Scenario *imagine_scenario(const View *view, bool knows_all) {
  Scenario *s = scenario_derive(view->scenario);
  s->turn_weather = copy_list(s, s->turn_weather, s->turns, sizeof(int));
  for (int turn = 1; turn < s->turns; turn++)
    if (!scenario_tells_weather(s, turn, view_turn(view)))
      s->turn_weather[turn] = s->turn_weather[turn - 1];
  s->news = copy_list(s, s->news, s->news_count, sizeof *s->news);
  s->news_count = 0;
  for (int i = 0; i < view->scenario->news_count; i++)
    if (s->news[i].turn == view_turn(view)) s->news[s->news_count++] = s->news[i];
  int *nothing = scenario_allocate(s, s->turns, sizeof(int));
  for (Side *other = s->sides; other < s->sides + s->side_count; other++) {
    if (other == &s->sides[view->side]) continue;
    other->income = nothing;
    other->deploys = false;
    other->unit_limit = other->aggression = 0;
  }
  s->conditions = copy_list(s, s->conditions, s->condition_count, sizeof *s->conditions);
  for (VictoryCondition *c = s->conditions; c < s->conditions + s->condition_count; c++) {
    c->all = imagine_tests(s, c->all, c->all_count, knows_all);
    c->any = imagine_tests(s, c->any, c->any_count, knows_all);
  }
  s->units = NULL;
  s->unit_count = 0;
  return s;
}

static void keep_own_escapes(const View *view, const VictoryTest *tests, int count, State *state) {
  for (const VictoryTest *test = tests; test < tests + count; test++)
    if (test->removal != NONE && test->side == view->side)
      state->escaped[test->removal] = view->state->escaped[test->removal];
}

static void forget_counts(const View *view, State *state) {
  const Scenario *scenario = state->scenario;
  for (int side = 0; side < scenario->side_count; side++)
    if (side != view->side) state->sides[side] = (SideState){0};
  state->sides[view->side].units_destroyed = state->sides[view->side].strength_destroyed = 0;
  memset(state->escaped, 0, sizeof state->escaped);
  for (int i = 0; i < scenario->condition_count; i++) {
    const VictoryCondition *condition = &scenario->conditions[i];
    keep_own_escapes(view, condition->all, condition->all_count, state);
    keep_own_escapes(view, condition->any, condition->any_count, state);
  }
  for (int i = 0; i < scenario->flag_count; i++) {
    Flag *flag = &state->flags[i];
    if (flag_is_friendly(scenario, flag, view->side)) continue;
    flag->wait = 0;
    flag->damage = (uint8_t)max_int(0, scenario->flags[i].damage - state->turn);
  }
}

// Of an ally's unit a side is shown no more than of an enemy's, but for its tag.
static void add_stranger(const View *view, const Unit *real, State *state) {
  Unit unit = {.id = NONE, .tag = lens_is_friend(view, real->side) ? real->tag : NONE};
  memcpy(&unit, real, offsetof(Unit, id));
  unit.ammo = unit.own.ammo;
  unit.fuel = (int16_t)unit_max_fuel(state->scenario, &unit);
  unit.supply_rate = 100;
  zone_restore(state, state_add_unit(state, &unit), real->known != NONE, real->listed);
}

// Deploying makes a side forget what it saw on the way, but its moves avoid those units' zones
// until the next refresh. An empty entry in the roster stands for such a unit.
static void add_remembered_zone(const Unit *real, State *state) {
  state_make_room(state);
  Unit *entry = &state->units[state->unit_count++];
  *entry = (Unit){.hex = real->known,
                  .layer = real->layer,
                  .side = real->side,
                  .transport = NONE,
                  .id = NONE,
                  .tag = NONE,
                  .zone = NONE,
                  .known = NONE};
  state->sides[entry->side].entries++;
  zone_restore(state, entry, true, false);
}

static int compare_places(const void *a, const void *b) {
  const Unit *one = *(const Unit *const *)a, *other = *(const Unit *const *)b;
  return one->hex != other->hex ? one->hex - other->hex : one->layer - other->layer;
}

static bool is_shown(const View *view, const Unit *unit) {
  return view_unit_at(view, unit->hex, unit->layer) == unit - view->state->units;
}

State *imagine_state(const View *view, const Scenario *scenario) {
  State *state = state_new_empty(scenario);
  state_copy_bare(state, view->state);
  state->scenario = scenario;
  forget_counts(view, state);
  const Unit **strangers = allocate(view->state->unit_count, sizeof *strangers);
  int count = 0;
  for (UnitRef ref = 0; ref < view->state->unit_count; ref++) {
    const Unit *unit = &view->state->units[ref];
    bool shown = is_shown(view, unit);
    if (shown && unit->side == view->side)
      state_add_unit(state, unit);
    else if (shown || unit->known != NONE)
      strangers[count++] = unit;
  }
  qsort(strangers, count, sizeof *strangers, compare_places);
  for (int i = 0; i < count; i++)
    if (is_shown(view, strangers[i]))
      add_stranger(view, strangers[i], state);
    else
      add_remembered_zone(strangers[i], state);
  free(strangers);
  for (const Unit *unit = view_next_reserve(view, NULL); unit; unit = view_next_reserve(view, unit))
    state_add_reserve(state, unit);
  state->sides[view->side].units = view_means(view).units;
  return state;
}

void imagine_finish(State *state, bool knows_all) {
  state->zones_stale = state->list_stale = true;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->side == state->side || !unit_is_embarked(unit)) continue;
    Pool *pool = &state->sides[unit->side].pools[unit->carriage == AT_SEA ? POOL_SEA : POOL_AIR];
    pool->count = ++pool->used;
  }
  // A side that may have units out of sight counts one more, so that it is never wiped out.
  for (int side = 0; side < state->scenario->side_count; side++)
    if (!state->sides[side].units ||
        (!knows_all && !side_is_friend(state->scenario, state->side, side)))
      state->sides[side].units += side != state->side;
}
