#include "offensives/front.h"

enum { MOST_SPEED = 6 }; // which reaches MAX_MOVES hexes

static int cell_at(const Front *front, Hex hex) {
  for (int cell = 0; cell < front->cell_count; cell++)
    if (front->hexes[cell] == hex) return cell;
  return NONE;
}

static bool is_open(const Front *front, const Gait *gait, int weather, Hex hex) {
  const Scenario *scenario = front->scenario;
  return scenario->weathers[weather].move_cost[gait->move_type][scenario->map.tiles[hex]] == 1;
}

static bool list_columns(Front *front) {
  const Scenario *scenario = front->scenario;
  if (scenario->unit_count < 1 || scenario->unit_count > MAX_COLUMNS) return false;
  for (int i = 0; i < scenario->unit_count; i++) {
    const UnitSetup *unit = &scenario->units[i];
    const Profile *profile = &scenario->types[unit->type].profile;
    if (scenario->nations[unit->nation].side != PLANNING_SIDE || unit->hex == NONE ||
        profile->movement > MOST_SPEED || profile->fuel > MAX_COLUMN_FUEL)
      return false;
    int gait = 0;
    while (gait < front->gait_count && (front->gaits[gait].move_type != profile->move_type ||
                                        front->gaits[gait].speed != profile->movement ||
                                        front->gaits[gait].burns != (profile->fuel > 0)))
      gait++;
    front->gaits[gait] = (Gait){
        .move_type = profile->move_type, .speed = profile->movement, .burns = profile->fuel > 0};
    front->gait_count = max_int(front->gait_count, gait + 1);
    front->gait_of[front->column_count++] = gait;
    front->most_fuel = max_int(front->most_fuel, profile->fuel);
  }
  return true;
}

static bool list_cells(Front *front) {
  const Scenario *scenario = front->scenario;
  if (scenario->flag_count < 1 || scenario->flag_count > MAX_TOWNS) return false;
  for (int i = 0; i < scenario->flag_count; i++) {
    const Flag *flag = &scenario->flags[i];
    if (!flag->objective || flag->damage <= scenario->turns) return false;
    front->hexes[front->cell_count++] = flag->hex;
  }
  front->town_count = front->cell_count;
  for (Hex hex = 0; hex < scenario->map.size; hex++) {
    bool open = false;
    for (int gait = 0; gait < front->gait_count; gait++)
      for (int weather = 0; weather < scenario->weather_count; weather++)
        open |= is_open(front, &front->gaits[gait], weather, hex);
    if (!open || cell_at(front, hex) != NONE) continue;
    if (front->cell_count == MAX_CELLS) return false;
    front->hexes[front->cell_count++] = hex;
  }
  for (int i = 0; i < scenario->unit_count; i++)
    if (cell_at(front, scenario->units[i].hex) == NONE) return false;
  return true;
}

static void step_from(Moves *moves, const Front *front, const Gait *gait, int weather, int home,
                      int from, int hexes) {
  Hex neighbors[DIRECTIONS];
  for (int i = hex_neighbors(&front->scenario->map, front->hexes[from], neighbors); i-- > 0;) {
    if (!is_open(front, gait, weather, neighbors[i])) continue;
    int cell = cell_at(front, neighbors[i]), at = 0;
    while (at < moves->count && moves->to[at].cell != cell) at++;
    if (cell == home || at < moves->count) continue;
    moves->to[at].cell = (uint8_t)cell;
    moves->to[moves->count].hexes = (uint8_t)hexes;
    moves->to[moves->count++].fuel = (uint8_t)(gait->burns ? hexes : 0);
  }
}

// Returns whether the gait can move at all in that weather.
static bool list_moves(const Front *front, Gait *gait, int weather) {
  bool any = false;
  for (int cell = 0; cell < front->cell_count && gait->speed > 0; cell++) {
    Moves *moves = gait->moves + weather * front->cell_count + cell;
    step_from(moves, front, gait, weather, cell, cell, 1);
    for (int i = 0; i < moves->count && moves->to[i].hexes < gait->speed; i++)
      step_from(moves, front, gait, weather, cell, moves->to[i].cell, moves->to[i].hexes + 1);
    any |= moves->count > 0;
  }
  return any;
}

static bool keeps_to_one_side(const Front *front, Gait *gait) {
  const Scenario *scenario = front->scenario;
  gait->moves = allocate(scenario->weather_count * front->cell_count, sizeof *gait->moves);
  gait->first = scenario->turns;
  for (int weather = 0; weather < scenario->weather_count; weather++) {
    if (!list_moves(front, gait, weather)) continue;
    for (int cell = 0; cell < front->cell_count; cell++)
      gait->gates[cell] |= !is_open(front, gait, weather, front->hexes[cell]);
    for (int turn = 0; turn < scenario->turns; turn++)
      if (front->weather[0][turn] == weather || front->weather[1][turn] == weather) {
        gait->first = min_int(gait->first, turn);
        gait->end = max_int(gait->end, turn + 1);
      }
  }
  int told = scenario->operation->outlooks[0].told;
  gait->early = gait->first < told;
  return !gait->early || gait->end <= told;
}

const char *front_init(Front *front, const Scenario *scenario) {
  *front = (Front){.scenario = scenario};
  if (scenario->operation->outlook_count != 1 || scenario->operation->patrol)
    return "needs one report and no patrol";
  if (!list_columns(front))
    return "needs from 1 to 6 units, all the first side's, with up to 30 fuel and a move of up to "
           "6";
  if (!list_cells(front))
    return "needs from 1 to 64 flags, all of them objectives that never give supply, and at most "
           "255 open hexes, with the units on them";
  for (int8_t branch = 0; branch < BRANCHES; branch++)
    for (int turn = 0; turn < scenario->turns; turn++)
      front->weather[branch][turn] = operation_weather(scenario, (Branch){{branch}}, turn);
  for (int gait = 0; gait < front->gait_count; gait++)
    if (!keeps_to_one_side(front, &front->gaits[gait]))
      return "has a unit that can move both before its report and after";
  return NULL;
}

void front_release(Front *front) {
  for (int gait = 0; gait < front->gait_count; gait++) free(front->gaits[gait].moves);
}

bool situation_of(Situation *situation, const Front *front, const State *state) {
  *situation = (Situation){0};
  for (int town = 0; town < front->town_count; town++)
    if (state->flags[town].side != PLANNING_SIDE) situation->left |= (Towns)1 << town;
  for (int i = 0; i < front->column_count; i++) {
    const Unit *unit = state->units, *end = unit + state->unit_count;
    while (unit < end && (unit->type != front->scenario->units[i].type || !unit->strength)) unit++;
    if (unit == end || cell_at(front, unit->hex) == NONE) return false;
    situation->columns[i] =
        (Column){cell_at(front, unit->hex), unit->fuel, state->turn + !unit->fresh};
  }
  return true;
}
