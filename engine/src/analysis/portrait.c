// The features of the value function: each unit, each objective, and the game as a whole.
#include <assert.h>

#include "analysis/value.h"
#include "players/odds.h"
#include "rules/estimate.h"
#include "rules/fire.h"
#include "rules/game.h"

typedef struct {
  const Unit *unit;
  Axial at;
  float force;
  int reach; // how far away it can strike at its next chance; NONE if it cannot
  float assault, shelling, volley; // the harm that it may come to, and the most that it may do
  float friends, enemies, cover;   // the force round it, and that of the guns beside it
  int gap, contacts;               // to the nearest enemy on the ground, and how many touch it
  int to_places[PARTIES];
} Piece;

typedef struct {
  int count, side; // its first side, or NONE
  Piece pieces[MOST_PIECES];
  Mission mission;
  float strength, force;
} Party;

enum { FAR = 30 };

static int party_of(const State *state, int side) {
  return side_is_friend(state->scenario, state->side, side) ? MOVING : WAITING;
}

// A unit of the side to move has only what is left of its turn.
static int reach_of(const State *state, const Unit *unit) {
  bool acting = unit->side == state->side;
  if (unit->ammo <= 0 || (acting && (unit->attacks <= 0 || unit->carriage == MOUNTED))) return NONE;
  int range = max_int(1, unit->own.range);
  if (unit->own.flags & UNIT_ATTACK_FIRST) return range;
  return range + (acting ? min_int(unit->movement, unit->own.movement) : unit->own.movement);
}

static void muster(const State *state, Party parties[PARTIES]) {
  const Scenario *scenario = state->scenario;
  for (int i = 0; i < PARTIES; i++) {
    parties[i].count = 0, parties[i].side = NONE;
    parties[i].strength = parties[i].force = 0;
  }
  for (int side = scenario->side_count; side-- > 0;) parties[party_of(state, side)].side = side;
  for (int i = 0; i < PARTIES; i++)
    parties[i].mission = parties[i].side == NONE
                             ? (Mission){0}
                             : odds_mission(scenario, state->flags, state->turn, parties[i].side);
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->strength == 0) continue;
    Party *party = &parties[party_of(state, unit->side)];
    party->strength += (float)unit->strength;
    party->force += odds_force(unit);
    if (party->count < MOST_PIECES)
      party->pieces[party->count++] = (Piece){.unit = unit,
                                              .at = hex_axial(&scenario->map, unit->hex),
                                              .force = odds_force(unit),
                                              .reach = reach_of(state, unit),
                                              .gap = FAR,
                                              .to_places = {FAR, FAR}};
  }
}

HOT_INLINE void face(const State *state, Piece *piece, Piece *enemy, int gap, float nearness) {
  if (enemy->unit->layer == LAYER_GROUND) {
    piece->gap = min_int(piece->gap, gap);
    piece->contacts += gap <= 1;
    piece->enemies += enemy->force * nearness;
  }
  if (gap > piece->reach) return;
  if ((piece->unit->layer | enemy->unit->layer) == LAYER_AIR &&
      state->weather->flags & WEATHER_NO_AIR_ATTACK)
    return;
  float harm = odds_volley(state->scenario, piece->unit, enemy->unit);
  bool from_afar = piece->unit->own.range > 0 || piece->unit->layer == LAYER_AIR;
  // The further a unit must go, the likelier it is to be held up.
  if (!from_afar && gap > 1) harm *= 1 - 0.5f * (float)gap / (float)piece->reach;
  *(from_afar ? &enemy->shelling : &enemy->assault) += harm;
  piece->volley = at_least(harm, piece->volley);
}

HOT_INLINE void stand_by(Piece *piece, const Piece *friend, int gap) {
  if (friend->unit->layer == LAYER_GROUND) piece->friends += friend->force * fading((float)gap, 5);
  if (gap <= 1 && friend->unit->own.flags & UNIT_ARTILLERY && friend->unit->ammo > 0)
    piece->cover += friend->force;
}

static void relate(const State *state, Party parties[PARTIES]) {
  for (Piece *a = parties[MOVING].pieces; a < parties[MOVING].pieces + parties[MOVING].count; a++)
    for (Piece *b = parties[WAITING].pieces; b < parties[WAITING].pieces + parties[WAITING].count;
         b++) {
      int gap = axial_distance(a->at, b->at);
      float nearness = fading((float)gap, 7);
      face(state, a, b, gap, nearness);
      face(state, b, a, gap, nearness);
    }
  for (Party *party = parties; party < parties + PARTIES; party++)
    for (Piece *a = party->pieces; a < party->pieces + party->count; a++)
      for (Piece *b = party->pieces; b < a; b++) {
        int gap = axial_distance(a->at, b->at);
        stand_by(a, b, gap);
        stand_by(b, a, gap);
      }
}

static float turns_left(const State *state) {
  return (float)(state->scenario->turn_limit - state->turn) -
         (float)state->side / (float)state->scenario->side_count;
}

// Writes 8 features.
static void describe_surroundings(const State *state, Party *party, int owner, Axial at,
                                  float *out) {
  enum { BESIDE, NEAR, WIDE, GUNS, SOONEST, CAN_ENTER, IN_TIME, FOOT };
  float left = turns_left(state);
  for (Piece *piece = party->pieces; piece < party->pieces + party->count; piece++) {
    const Unit *unit = piece->unit;
    int gap = axial_distance(piece->at, at);
    piece->to_places[owner] = min_int(piece->to_places[owner], gap);
    if (gap == 0 || unit->layer == LAYER_AIR) continue;
    float turns = (float)gap / (float)max_int(1, unit->own.movement);
    float near = piece->force * fading((float)gap - 1, 5);
    out[BESIDE] += piece->force * fading((float)gap - 1, 2) / 2;
    out[NEAR] += near / 2;
    out[WIDE] += piece->force * fading((float)gap - 1, 11) / 4;
    if (unit->own.flags & UNIT_ARTILLERY) out[GUNS] += near;
    if (unit->own.flags & UNIT_INFANTRY) out[FOOT] += near / 2;
    out[SOONEST] = at_least(fading(turns, 4), out[SOONEST]);
    if (gap <= (unit->side == state->side ? unit->movement : unit->own.movement))
      out[CAN_ENTER] = 1;
    out[IN_TIME] += piece->force * between((left - turns + 0.5f) / 3, 0, 1) / 5;
  }
}

static void describe_place(const State *state, Party parties[PARTIES], int owner, const Flag *flag,
                           float out[PLACE_FEATURES]) {
  enum { GUARDED = 16, GUARD, DUG_IN, DOOM, GUARD_DRY, LATE, LAST, DECISIVE };
  Axial at = hex_axial(&state->scenario->map, flag->hex);
  memset(out, 0, PLACE_FEATURES * sizeof *out);
  describe_surroundings(state, &parties[owner], owner, at, out);
  describe_surroundings(state, &parties[!owner], owner, at, out + 8);
  out[LATE] = fading(turns_left(state), 8);
  out[LAST] = fading(turns_left(state), 3);
  out[DECISIVE] = parties[!owner].mission.shortfall == 1;
  const Party *party = &parties[owner];
  for (const Piece *piece = party->pieces; piece < party->pieces + party->count; piece++) {
    const Unit *unit = piece->unit;
    if (unit->hex != flag->hex || unit->layer != LAYER_GROUND) continue;
    out[GUARDED] = 1;
    out[GUARD] = piece->force;
    out[DUG_IN] = at_most((float)unit->entrenchment / 4, 1.5f);
    out[DOOM] = at_most((piece->assault + piece->shelling) / (float)unit->strength, 2) / 2;
    out[GUARD_DRY] = fading((float)unit->ammo, 2);
  }
}

static void describe_piece(const State *state, const Party *party, int own, const Piece *piece,
                           float *out) {
  static const unsigned FLAGS[] = {UNIT_INFANTRY,    UNIT_TANK,   UNIT_ANTI_TANK,  UNIT_ARTILLERY,
                                   UNIT_AIR_DEFENSE, UNIT_FLYING, UNIT_INTERCEPTOR};
  const Unit *unit = piece->unit;
  const float *end = out + PIECE_FEATURES;
  unsigned ground = unit->layer == LAYER_GROUND ? state->weather->terrain_flags[unit->terrain] : 0;
  float strength = (float)unit->strength, size = at_most(strength / 10, 1.5f);
  float pace = (float)max_int(1, unit->own.movement), left = turns_left(state);
  for (int i = 0; i < COUNT_OF(FLAGS); i++) *out++ = unit->own.flags & FLAGS[i] ? 0.3f + size : 0;
  *out++ = size;
  *out++ = fading(strength, 3);
  *out++ = fading(strength, 6);
  *out++ = at_most(piece->force, 2);
  *out++ = size * between((float)unit->own.attack[0] / 10, 0, 1.5f);
  *out++ = size * between((float)unit->own.attack[1] / 10, 0, 1.5f);
  *out++ = at_most((float)unit->own.ground_defense / 10, 1.5f);
  *out++ = at_most(pace / 8, 1.5f);
  *out++ = (float)unit->experience / 200;
  *out++ = at_most((float)unit->entrenchment / 4, 1.5f);
  *out++ = unit->ammo <= 0;
  *out++ = fading((float)unit->ammo, 4);
  *out++ = unit_uses_fuel(state->scenario, unit) ? fading((float)unit->fuel / pace, 3) : 0;
  *out++ = (float)unit->lasting_suppression / strength;
  *out++ = unit->carriage != ON_FOOT;
  *out++ = (ground & TERRAIN_RIVER) != 0;
  *out++ = (ground & TERRAIN_INF_CLOSE_DEF) != 0;
  *out++ = unit->side == state->side && unit->movement > 0;
  *out++ = piece->reach != NONE;
  *out++ = at_most(piece->assault / 8, 2);
  *out++ = at_most(piece->shelling / 6, 2);
  *out++ = at_most((piece->assault + piece->shelling) / strength, 2) / 2;
  *out++ = at_most(piece->volley / 4, 2);
  *out++ = at_most(piece->friends / 2, 2);
  *out++ = at_most(piece->enemies / 2, 2);
  *out++ = at_most(piece->cover, 1.5f);
  *out++ = fading((float)piece->gap - 1, 3);
  *out++ = fading((float)piece->gap - 1, 9);
  *out++ = (float)piece->contacts / 2;
  *out++ = piece->to_places[own] == 0;
  *out++ = fading((float)piece->to_places[own], 7);
  *out++ = fading((float)piece->to_places[!own] - 1, 4);
  *out++ = fading((float)piece->to_places[!own] - 1, 12);
  *out++ = between((left - (float)piece->to_places[!own] / pace) / 4, 0, 1);
  *out++ = fading(left, 8);
  *out++ = party->mission.shortfall == 0;
  *out++ = party->mission.defends;
  assert(out == end);
  (void)end;
}

static float *describe_manner(const Manner *manner, const Party *party, int turn, float *out) {
  float chances = (float)turn * (float)(party->count + 3) + 8, attacks = manner->attacks + 3;
  *out++ = at_most(manner->moves / chances, 2);
  *out++ = at_most(2 * manner->attacks / chances, 2);
  *out++ = at_most(manner->kills / chances, 2);
  *out++ = at_most(2 * manner->losses / chances, 2);
  *out++ = at_most(manner->kills / attacks / 2, 2);
  *out++ = at_most(manner->losses / attacks, 2);
  *out++ = at_most(2 * manner->chances / attacks, 2);
  *out++ = at_most(3 * manner->strays / (manner->moves + 5), 2);
  return out;
}

static float *describe_party(const State *state, const Party *party, int own, float *kept,
                             float *out) {
  float prestige = 0, lost = 0, waiting = 0, income = 0;
  for (int side = 0; side < state->scenario->side_count; side++) {
    if (party_of(state, side) != own) continue;
    prestige += (float)state->sides[side].prestige;
    lost += (float)state->sides[side].strength_lost;
    income += (float)state->scenario->sides[side].income[state->scenario->turns - 1];
  }
  for (int i = 0; i < state->reserve_count; i++)
    waiting += party_of(state, state->reserve[i].side) == own;
  bool buys = state->scenario->options.purchase &&
              !(state->scenario->forbidden_orders >> ORDER_PURCHASE & 1);
  *out++ = buys ? at_most(prestige / 200, 2) : 0;
  *out++ = buys ? at_most(prestige / 70, 1) : 0;
  *out++ = buys ? at_most(income * turns_left(state) / 300, 2) : 0;
  *out++ = at_most(waiting / 2, 2);
  *out++ = *kept = party->strength / (party->strength + lost + 0.01f);
  *out++ = at_most(party->force / 8, 2);
  *out++ = fading((float)party->count - 1, 2);
  *out++ = fading((float)party->count - 1, 5);
  *out++ = fading(party->strength, 15);
  *out++ = at_most((float)party->mission.held / 3, 2);
  *out++ = party->mission.shortfall == 0;
  *out++ = party->mission.shortfall == 1;
  *out++ = at_most((float)party->mission.shortfall / 3, 1.5f);
  *out++ = party->mission.defends;
  *out++ = party->mission.deadline ? 0.3f + 0.7f * fading((float)party->mission.deadline, 8) : 0;
  return out;
}

// The points of the narrowest win, which tell how finely the table grades a game.
static float narrowest_win(const PointsTable *table) {
  float least = 1;
  for (int i = 0; i < table->count; i++)
    if (table->rows[i].won > table->rows[i].lost) least = at_most((float)table->rows[i].won, least);
  return least;
}

static float *describe_game(const State *state, const Party parties[PARTIES],
                            const PointsTable *table, float *out) {
  const Scenario *scenario = state->scenario;
  const Party *ours = &parties[MOVING], *theirs = &parties[WAITING];
  float left = turns_left(state);
  float edge = (ours->force - theirs->force) / (ours->force + theirs->force + 0.1f);
  int lead = ours->count - theirs->count;
  for (int i = 0; i < 7; i++) *out++ = fading(__builtin_fabsf(left - 2.5f * (float)i), 2.5f);
  for (int i = 1; i <= 4; i++) *out++ = left <= (float)i / 2;
  *out++ = fading((float)state->turn, 4);
  *out++ = state->side == 0;
  for (int ahead = 0; ahead < 3; ahead++) {
    const Weather *weather = scenario_weather(scenario, state->turn + ahead);
    *out++ = weather && weather->flags & WEATHER_NO_AIR_ATTACK;
  }
  for (int i = 1; i <= 2; i++) *out++ = lead >= i, *out++ = lead <= -i;
  *out++ = ours->mission.held > theirs->mission.held;
  *out++ = ours->mission.held < theirs->mission.held;
  *out++ = 2 * edge;
  *out++ = 2 * edge * fading(left, 12);
  *out++ = between(6 * edge, -1, 1);
  *out++ = (float)lead / (float)(ours->count + theirs->count + 1) * 2;
  *out++ = scenario->check_every_turn;
  *out++ = scenario->end_when_no_units;
  *out++ = scenario->options.purchase;
  *out++ = between(3 * (1 - narrowest_win(table)), 0, 1.5f);
  *out++ = at_most((float)(scenario->map.width * scenario->map.height) / 250, 2);
  *out++ = (ours->mission.held + theirs->mission.held) % 2;
  return out;
}

void portrait_take(Portrait *portrait, const State *state, const Manner *manners,
                   const PointsTable *table) {
  Party parties[PARTIES];
  muster(state, parties);
  relate(state, parties);
  portrait->place_counts[MOVING] = portrait->place_counts[WAITING] = 0;
  for (const Flag *flag = state->flags; flag < state->flags + state->scenario->flag_count; flag++) {
    if (!flag->objective || flag->side == NONE) continue;
    int owner = party_of(state, flag->side), *count = &portrait->place_counts[owner];
    if (*count < MOST_PLACES)
      describe_place(state, parties, owner, flag, portrait->places[owner][(*count)++]);
  }
  float *out = describe_game(state, parties, table, portrait->overall), kept[PARTIES];
  for (int own = 0; own < PARTIES; own++) {
    const Party *party = &parties[own];
    portrait->piece_counts[own] = party->count;
    for (int i = 0; i < party->count; i++)
      describe_piece(state, party, own, &party->pieces[i], portrait->pieces[own][i]);
    out = describe_party(state, party, own, &kept[own], out);
    out = describe_manner(manners ? &manners[max_int(0, party->side)] : &(Manner){0}, party,
                          state->turn, out);
  }
  *out++ = 2 * (kept[MOVING] - kept[WAITING]);
  *out++ = 2 * (kept[MOVING] - kept[WAITING]) * fading(turns_left(state), 8);
  *out++ = manners != NULL;
  assert(out == portrait->overall + OVERALL_FEATURES);
}

// How far a hex is from the nearest hostile unit.
static int distance_to_fight(const State *state, Hex hex) {
  const Map *map = &state->scenario->map;
  int least = INT32_MAX;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (unit->strength > 0 && !state_is_friend(state, unit))
      least = min_int(least, hex_distance(map, hex, unit->hex));
  return least;
}

static bool has_fair_shot(const State *state, const Unit *unit) {
  for (const Unit *enemy = state->units; enemy < state->units + state->unit_count; enemy++) {
    if (enemy->strength == 0 || state_is_friend(state, enemy) || !state_sees(state, enemy->hex) ||
        fire_check_attack(state, unit, enemy) != ACCEPTED)
      continue;
    Estimate estimate = estimate_attack(state, unit, enemy);
    if (estimate.kills > estimate.loss) return true;
  }
  return false;
}

void manner_note(Manner manners[MAX_SIDES], const State *state, const Order *order) {
  Manner *manner = &manners[state->side];
  if (order->kind == ORDER_MOVE) {
    manner->moves++;
    manner->strays += distance_to_fight(state, order->to) > distance_to_fight(state, order->unit);
  } else if (order->kind == ORDER_ATTACK) {
    Estimate estimate = estimate_attack(state, state_unit_at(state, order->unit, order->layer),
                                        state_unit_at(state, order->to, order->to_layer));
    manner->attacks++;
    manner->kills += (float)estimate.kills;
    manner->losses += (float)estimate.loss;
  } else if (order->kind == ORDER_END_TURN) {
    for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
      if (unit->side == state->side && unit->strength > 0 && unit->attacks > 0)
        manner->chances += has_fair_shot(state, unit);
  }
}
