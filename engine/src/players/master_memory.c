// Hostile units have no names, so each one in sight is matched with the likeliest one remembered.
// One that is no longer where it was is believed to be on the nearest hex out of sight.
#include "players/master.h"

enum { GARRISON_STRENGTH = 6, SEARCH_RADIUS = 3 };

// What is left of a belief after a turn, on a flag and elsewhere, and after a move is inferred.
static const float ON_FLAG = 0.97f, ELSEWHERE = 0.8f, AFTER_MOVE = 0.6f, SUPPOSED = 0.7f;
static const float FORGOTTEN = 0.1f;

// Its ammunition and fuel are never shown, so they count as full.
static Unit supplied(const Scenario *scenario, Unit unit, int number) {
  unit.ammo = unit.own.ammo;
  unit.fuel = (int16_t)unit_max_fuel(scenario, &unit);
  unit.attacks = 1;
  unit.id = NONE - 1 - number;
  return unit;
}

static void suppose_garrison(Memory *memory, const View *view, const Flag *flag, bool dug_in) {
  const Scenario *scenario = view_scenario(view);
  int type = 0;
  while (type < scenario->type_count && !(scenario->types[type].profile.flags & UNIT_INFANTRY))
    type++;
  if (type == scenario->type_count || memory->count >= MAX_CONTACTS / 2) return;
  const Terrain *terrain = &scenario->terrains[scenario->map.terrain[flag->hex]];
  UnitSetup setup = {
      .type = type,
      .nation = flag->nation,
      .transport = NONE,
      .tag = NONE,
      .hex = flag->hex,
      .strength = GARRISON_STRENGTH,
      .entrenchment = dug_in ? terrain->max_entrenchment : 0,
  };
  memory->contacts[memory->count] = (Contact){
      .unit = supplied(scenario, unit_make(scenario, &setup), memory->count),
      .belief = SUPPOSED,
      .supposed = true,
  };
  memory->count++;
}

// Out of sight, a hostile objective has a garrison at the start, and so has one that was just lost.
static void suppose_garrisons(Memory *memory, const View *view, bool at_start) {
  const Scenario *scenario = view_scenario(view);
  uint64_t bit = 1;
  for (const Flag *flag = view_flags(view); flag < view_flags(view) + scenario->flag_count;
       flag++) {
    if (!flag->objective) continue;
    if ((at_start || memory->held & bit) && flag_is_hostile(scenario, flag, view_side(view)) &&
        hex_is_inner(&scenario->map, flag->hex) && !view_sees(view, flag->hex))
      suppose_garrison(memory, view, flag, at_start);
    bit <<= 1;
  }
}

static void begin(Memory *memory, const View *view) {
  memory->begun = true;
  memory->turn = view_turn(view);
  for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
       ref = view_next_own_unit(view, ref))
    memory->first_force += odds_force(view_friend(view, ref));
  suppose_garrisons(memory, view, true);
}

static void pass_turn(Memory *memory, const View *view) {
  memory->turn = view_turn(view);
  for (Contact *contact = memory->contacts; contact < memory->contacts + memory->count; contact++) {
    Unit *unit = &contact->unit;
    contact->seen = false;
    unit->lasting_suppression = 0;
    if (unit->carriage == MOUNTED) unit->carriage = ON_FOOT;
    if (contact->supposed) continue;
    bool settled = unit->layer == LAYER_GROUND && view_flag_at(view, unit->hex);
    contact->belief *= settled || unit->own.movement == 0 ? ON_FLAG : ELSEWHERE;
  }
  suppose_garrisons(memory, view, false);
}

static void recognize(Memory *memory, const View *view, int number, UnitRef ref) {
  Contact *contact = &memory->contacts[number];
  Unit unit = view_unit(view, ref);
  if (!contact->supposed && contact->unit.strength > unit.strength)
    memory->harm_done += odds_worth(&unit) * (float)(contact->unit.strength - unit.strength) / 10;
  *contact = (Contact){supplied(view_scenario(view), unit, number), memory->turn, 1, true, false};
}

// The nearest contact not yet matched that could have become this unit, or NONE.
static int likeliest(const Memory *memory, const Scenario *scenario, const bool *matched,
                     const Unit *unit) {
  int best = NONE, least = INT32_MAX;
  for (int i = 0; i < memory->count; i++) {
    const Contact *contact = &memory->contacts[i];
    const Unit *was = &contact->unit;
    if (matched[i] || contact->supposed || was->type != unit->type || was->side != unit->side ||
        was->strength < unit->strength || was->experience > unit->experience)
      continue;
    int distance = hex_distance(&scenario->map, was->hex, unit->hex);
    int reach = (memory->turn - contact->turn) * 2 * (int)pace_of(scenario, was) + 2;
    int cost = distance + 2 * (was->strength - unit->strength);
    if (distance <= reach && cost < least) best = i, least = cost;
  }
  return best;
}

// The nearest hex out of sight that the unit could stand on, and of those the furthest from ours.
static Hex hiding_place(const View *view, const Unit *unit, int radius) {
  const Map *map = &view_scenario(view)->map;
  const uint8_t *costs = view_weather(view)->move_cost[unit->own.move_type];
  Axial at = hex_axial(map, unit->hex);
  Hex best = NONE;
  int least = INT32_MAX;
  for (int x = at.q - radius; x <= at.q + radius; x++) {
    HexSpan span = hex_span(map, at, radius, x);
    for (Hex hex = span.first; hex <= span.last; hex++) {
      if (view_sees(view, hex) || costs[map->tiles[hex]] == COST_IMPASSABLE) continue;
      int cost = 3 * axial_distance(at, hex_axial(map, hex));
      for (int d = 0; d < DIRECTIONS; d++) cost += view_sees(view, hex + hex_steps(map, hex)[d]);
      if (cost < least) best = hex, least = cost;
    }
  }
  return best;
}

// For a contact that is not in sight. Returns whether it is still worth remembering.
static bool infer(Memory *memory, const View *view, Contact *contact) {
  Unit *unit = &contact->unit;
  bool vanished = contact->seen;
  contact->seen = false;
  if (!view_sees(view, unit->hex)) return contact->belief > FORGOTTEN;
  if (contact->supposed) return false;
  // In the side's own turn, a unit leaves its sight only by dying or by retreating one hex.
  Hex hex = hiding_place(view, unit, vanished ? 1 : SEARCH_RADIUS);
  if (vanished && (hex == NONE || unit->strength <= 4)) {
    memory->harm_done += odds_force(unit);
    return false;
  }
  if (hex == NONE) return false;
  unit->hex = hex;
  unit->terrain = view_scenario(view)->map.terrain[hex];
  unit->entrenchment = 0;
  contact->belief *= AFTER_MOVE;
  return contact->belief > FORGOTTEN;
}

static int contact_in_place(const Memory *memory, const Unit *unit) {
  for (int i = 0; i < memory->count; i++) {
    const Unit *was = &memory->contacts[i].unit;
    if (was->hex == unit->hex && was->layer == unit->layer && was->type == unit->type) return i;
  }
  return NONE;
}

// In map order: the order of the roster would tell of the units' past.
static int hostile_in_sight(const View *view, UnitRef refs[MAX_CONTACTS]) {
  int count = 0, places[MAX_CONTACTS + 1];
  for (UnitRef ref = view_next_unit(view, NONE); ref != NONE; ref = view_next_unit(view, ref)) {
    if (view_friend(view, ref)) continue;
    Unit unit = view_unit(view, ref);
    int place = unit.hex * LAYERS + unit.layer, i = count;
    if (count == MAX_CONTACTS && place > places[--i]) continue;
    count += count < MAX_CONTACTS;
    for (; i > 0 && places[i - 1] > place; i--) refs[i] = refs[i - 1], places[i] = places[i - 1];
    refs[i] = ref, places[i] = place;
  }
  return count;
}

// With no room left, a unit in sight takes the place of one that is not.
static int new_contact(Memory *memory, const bool *matched) {
  int number = memory->count;
  if (number < MAX_CONTACTS)
    memory->count++;
  else
    for (number = 0; matched[number];) number++;
  memory->contacts[number] = (Contact){0};
  return number;
}

void memory_look(Memory *memory, const View *view) {
  if (!memory->begun) begin(memory, view);
  if (memory->turn != view_turn(view)) pass_turn(memory, view);
  UnitRef refs[MAX_CONTACTS];
  bool matched[MAX_CONTACTS] = {0};
  int count = hostile_in_sight(view, refs), moved = 0;
  for (int i = 0; i < count; i++) {
    Unit unit = view_unit(view, refs[i]);
    int number = contact_in_place(memory, &unit);
    if (number == NONE) {
      refs[moved++] = refs[i];
      continue;
    }
    recognize(memory, view, number, refs[i]);
    matched[number] = true;
  }
  for (int i = 0; i < moved; i++) {
    Unit unit = view_unit(view, refs[i]);
    int number = likeliest(memory, view_scenario(view), matched, &unit);
    if (number == NONE) number = new_contact(memory, matched);
    recognize(memory, view, number, refs[i]);
    matched[number] = true;
  }
  int kept = 0;
  for (int i = 0; i < memory->count; i++) {
    if (!matched[i] && !infer(memory, view, &memory->contacts[i])) continue;
    if (kept != i) memory->contacts[kept] = memory->contacts[i];
    memory->contacts[kept].unit.id = NONE - 1 - kept;
    kept++;
  }
  memory->count = kept;
}

void memory_note_sight(Memory *memory, const View *view) {
  const uint64_t *seen = view_seen(view);
  for (size_t word = 0; word < hexset_words(&view_scenario(view)->map); word++)
    for (uint64_t bits = seen[word]; bits; bits &= bits - 1)
      memory->last_seen[(word * 64 + __builtin_ctzll(bits)) % HEX_MARKS] =
          (uint16_t)(memory->turn + 1);
  const Scenario *scenario = view_scenario(view);
  uint64_t bit = 1;
  memory->held = 0;
  for (const Flag *flag = view_flags(view); flag < view_flags(view) + scenario->flag_count;
       flag++) {
    if (!flag->objective) continue;
    if (flag_is_friendly(scenario, flag, view_side(view))) memory->held |= bit;
    bit <<= 1;
  }
}
