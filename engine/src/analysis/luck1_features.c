// The features: the clock, each camp's forces and conduct, and who stands round each objective.
#include "analysis/luck1_features.h"

#include <assert.h>
#include <string.h>

#include "players/layer.h"
#include "rules/estimate.h"
#include "rules/game.h"

// A larger camp is described by its first units alone, which bounds the work on pairs.
enum { MAX_PIECES = 48 };

typedef enum { ARM_FOOT, ARM_TANK, ARM_GUN, ARM_AIR, ARM_OTHER, ARMS } Arm;

typedef struct {
  const Unit *unit;
  Axial at;
  Arm arm;
  int reach;   // how far away it can strike at its next chance; NONE if it cannot
  float force; // 1 for an average unit at full strength
  float harm;  // the strength that it would lose if all who can strike it did
} Piece;

typedef struct {
  int count, strength, objectives;
  Piece pieces[MAX_PIECES];
} Camp;

static int camp_of(const Observer *observer, int side) {
  return side_is_friend(observer->scenario, observer->side, side) ? OURS : THEIRS;
}

// 1 at a distance of 0, falling evenly to 0 at `width`.
static float nearness(float distance, float width) {
  return 1 - at_most((distance < 0 ? -distance : distance) / width, 1);
}

// The sum of the distances from a flag to the other camp's units.
static int64_t remoteness(const Observer *observer, const State *state, const Flag *flag) {
  int64_t total = 0;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++)
    if (camp_of(observer, unit->side) != camp_of(observer, flag->side))
      total += hex_distance(&state->scenario->map, unit->hex, flag->hex);
  return total;
}

static void offer_post(Observer *observer, const State *start, int index) {
  const Flag *flags = start->flags;
  int *posts = observer->posts[camp_of(observer, flags[index].side)];
  for (int i = 0; i < POSTS && index != NONE; i++) {
    int held = posts[i];
    if (held != NONE &&
        remoteness(observer, start, &flags[held]) >= remoteness(observer, start, &flags[index]))
      continue;
    posts[i] = index;
    index = held;
  }
}

Observer observer_of(const State *start, int side) {
  Observer observer = {.scenario = start->scenario, .side = side};
  for (int i = 0; i < POSTS; i++) observer.posts[OURS][i] = observer.posts[THEIRS][i] = NONE;
  for (int i = 0; i < start->scenario->flag_count; i++)
    if (start->flags[i].objective && start->flags[i].side != NONE) offer_post(&observer, start, i);
  return observer;
}

void observer_note(Observer *observer, const State *state, const Order *order) {
  Conduct *conduct = &observer->conduct[camp_of(observer, state->side)];
  conduct->moves += order->kind == ORDER_MOVE;
  if (order->kind != ORDER_ATTACK) return;
  Estimate estimate = estimate_attack(state, state_unit_at(state, order->unit, order->layer),
                                      state_unit_at(state, order->to, order->to_layer));
  conduct->attacks++;
  conduct->expected_kills += estimate.kills;
  conduct->expected_losses += estimate.loss;
}

static Arm arm_of(const Profile *profile) {
  if (profile->flags & UNIT_FLYING) return ARM_AIR;
  if (profile->flags & UNIT_ARTILLERY) return ARM_GUN;
  if (profile->flags & (UNIT_TANK | UNIT_RECON)) return ARM_TANK;
  return profile->flags & UNIT_INFANTRY ? ARM_FOOT : ARM_OTHER;
}

// A unit of the side to move has only what is left of its turn.
static int reach_of(const State *state, const Unit *unit) {
  bool acting = unit->side == state->side;
  if (unit->ammo <= 0 || (acting && unit->attacks <= 0)) return NONE;
  int range = max_int(1, unit->own.range);
  if (unit->own.flags & UNIT_ATTACK_FIRST) return range;
  return range + (acting ? unit->movement : unit->own.movement);
}

static Piece piece_of(const State *state, const Unit *unit) {
  const Profile *own = &unit->own;
  int grade = min_int(40, max_int(own->attack[0], own->attack[1]) + own->ground_defense);
  float force = (float)(unit->strength * (4 + grade + 2 * unit_level(unit))) / 200;
  return (Piece){unit,        hex_axial(&state->scenario->map, unit->hex),
                 arm_of(own), reach_of(state, unit),
                 force,       0};
}

static void muster(const Observer *observer, const State *state, Camp camps[CAMPS]) {
  for (int i = 0; i < CAMPS; i++) camps[i].count = camps[i].strength = camps[i].objectives = 0;
  for (const Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    Camp *camp = &camps[camp_of(observer, unit->side)];
    if (unit->strength == 0 || camp->count == MAX_PIECES) continue;
    camp->pieces[camp->count++] = piece_of(state, unit);
    camp->strength += unit->strength;
  }
  for (const Flag *flag = state->flags; flag < state->flags + state->scenario->flag_count; flag++)
    if (flag->objective && flag->side != NONE) camps[camp_of(observer, flag->side)].objectives++;
}

// A rough and quick form of fire_odds: the mean kills of one volley.
static float volley(const Unit *shooter, const Unit *victim) {
  const Profile *s = &shooter->own, *v = &victim->own;
  int attack = s->attack[v->target_type];
  if (attack <= 0) return 0;
  int defense = (s->flags & UNIT_FLYING ? v->air_defense : v->ground_defense) +
                (victim->entrenchment >> (s->flags & UNIT_INFANTRY ? 1 : 0));
  int lead = max_int(-7, attack + unit_level(shooter) - defense - unit_level(victim));
  int faces = (s->flags & UNIT_SUPPR_FIRE ? 2 : 8) + (lead <= 4 ? lead : 4 + 2 * (lead - 4) / 5);
  return (float)(shooter->strength * max_int(0, min_int(20, faces))) / 20;
}

// Adds to each victim's `harm`, and returns the sum of each shooter's best volley.
static float threaten(const Camp *shooters, Camp *victims) {
  float total = 0;
  for (const Piece *s = shooters->pieces; s < shooters->pieces + shooters->count; s++) {
    float best = 0;
    for (Piece *v = victims->pieces; v < victims->pieces + victims->count && s->reach > 0; v++) {
      if (axial_distance(s->at, v->at) > s->reach) continue;
      float kills = volley(s->unit, v->unit);
      v->harm += kills;
      if (kills > best) best = kills;
    }
    total += best;
  }
  return total;
}

static float *describe_game(const Observer *observer, const State *state, const Camp camps[CAMPS],
                            float *out) {
  const Scenario *scenario = state->scenario;
  const Camp *ours = &camps[OURS], *theirs = &camps[THEIRS];
  float clock = ((float)state->turn + (float)state->side / (float)scenario->side_count) /
                (float)scenario->turns;
  int turns_left = scenario->turns - state->turn, lead = ours->count - theirs->count;
  *out++ = camp_of(observer, state->side) == OURS;
  *out++ = observer->side == 0;
  *out++ = clock;
  for (int i = 0; i < 8; i++) *out++ = nearness(clock * 7 - (float)i, 1);
  for (int i = 1; i <= 3; i++) *out++ = turns_left <= i;
  *out++ = (state->weather->flags & WEATHER_NO_AIR_ATTACK) != 0;
  for (int i = 1; i <= 2; i++) *out++ = lead >= i, *out++ = lead <= -i;
  *out++ = ours->objectives > theirs->objectives;
  *out++ = ours->objectives < theirs->objectives;
  float edge =
      (float)(ours->strength - theirs->strength) / (float)(ours->strength + theirs->strength + 1);
  *out++ = 2 * edge;
  *out++ = 2 * edge * clock;
  *out++ = (float)lead / (float)(ours->count + theirs->count + 1) * 2;
  return out;
}

static float *describe_forces(const Camp *camp, float *out) {
  enum { FORCE = 0, COUNT = ARMS, SQUARES = 2 * ARMS, DYING, WEAK, DRY, SHORT, STRANDED, DUG_IN };
  enum { EXPERIENCE = DUG_IN + 1, SUPPRESSED, READY, HARM, DOOMED, SUMS };
  for (const Piece *piece = camp->pieces; piece < camp->pieces + camp->count; piece++) {
    const Unit *unit = piece->unit;
    float strength = (float)unit->strength / 10, harm = at_most(piece->harm / 10, strength);
    out[FORCE + piece->arm] += piece->force / 2;
    out[COUNT + piece->arm] += 1.0f / 3;
    out[SQUARES] += strength * strength / 4;
    out[DYING] += nearness(strength, 0.3f);
    out[WEAK] += nearness(strength, 0.7f) / 2;
    if (unit->ammo <= 0) out[DRY] += strength;
    if (unit->ammo <= 2) out[SHORT] += strength / 2;
    if (unit->own.fuel > 0 && unit->fuel < 2 * unit->own.movement) out[STRANDED] += strength;
    out[DUG_IN] += strength * (float)unit->entrenchment / 16;
    out[EXPERIENCE] += strength * (float)unit->experience / 600;
    out[SUPPRESSED] += (float)unit->lasting_suppression / 10;
    if (piece->reach > 0) out[READY] += piece->force / 5;
    out[HARM] += harm / 2;
    out[DOOMED] += harm * harm / (strength * strength) / 2;
  }
  out += SUMS;
  *out++ = (float)camp->strength / 50;
  *out++ = camp->count == 1;
  *out++ = camp->count == 2;
  *out++ = at_most((float)camp->objectives / 3, 2);
  return out;
}

static float *describe_means(const Observer *observer, const State *state, int camp, float *out) {
  float prestige = 0, lost = 0, waiting = 0;
  for (int side = 0; side < state->scenario->side_count; side++) {
    if (camp_of(observer, side) != camp) continue;
    prestige += (float)state->sides[side].prestige;
    lost += (float)state->sides[side].strength_lost;
  }
  for (int i = 0; i < state->reserve_count; i++)
    waiting += camp_of(observer, state->reserve[i].side) == camp;
  bool buys = game_check_kind(state, ORDER_PURCHASE) != REFUSED_FORBIDDEN;
  *out++ = buys ? at_most(prestige / 200, 3) : 0;
  *out++ = buys ? at_most(prestige / 80, 1) : 0;
  *out++ = at_most(waiting / 2, 3);
  *out++ = at_most(lost / 50, 4);
  return out;
}

static float *describe_conduct(const Conduct *conduct, int turn, float *out) {
  float turns = (float)turn + 1, attacks = (float)conduct->attacks + 2;
  float kills = (float)conduct->expected_kills, losses = (float)conduct->expected_losses;
  *out++ = at_most((float)conduct->moves / turns / 5, 3);
  *out++ = at_most((float)conduct->attacks / turns / 3, 3);
  *out++ = at_most(kills / turns / 5, 3);
  *out++ = at_most(losses / turns / 3, 3);
  *out++ = at_most(kills / attacks / 2, 3);
  *out++ = at_most(losses / attacks, 3);
  *out++ = at_most(kills / 40, 4);
  *out++ = at_most(losses / 20, 4);
  return out;
}

// How many of the camp's units are within 3 hexes of a hostile one, or further than 6 from any.
static float *describe_contact(const Camp *camp, const Camp *enemy, float *out) {
  for (const Piece *piece = camp->pieces; piece < camp->pieces + camp->count; piece++) {
    int gap = MAX_MAP_SIDE;
    for (const Piece *other = enemy->pieces; other < enemy->pieces + enemy->count; other++)
      gap = min_int(gap, axial_distance(piece->at, other->at));
    out[gap > 3] += (gap <= 3 || gap > 6) ? piece->force / 3 : 0;
  }
  return out + 2;
}

static void describe_surroundings(const Camp *camp, Axial at, float out[6]) {
  enum { BESIDE, NEAR, FAR, GUNS, TANKS, NEAREST };
  for (const Piece *piece = camp->pieces; piece < camp->pieces + camp->count; piece++) {
    float distance = (float)axial_distance(piece->at, at);
    if (distance == 0 || piece->arm == ARM_AIR) continue;
    out[BESIDE] += piece->force * nearness(distance - 1, 2) / 2;
    out[NEAR] += piece->force * nearness(distance - 1, 5) / 2;
    out[FAR] += piece->force * nearness(distance - 1, 11) / 3;
    if (piece->arm == ARM_GUN) out[GUNS] += piece->force * nearness(distance - 1, 5);
    if (piece->arm == ARM_TANK) out[TANKS] += piece->force * nearness(distance - 1, 7) / 2;
    if (nearness(distance - 1, 8) > out[NEAREST]) out[NEAREST] = nearness(distance - 1, 8);
  }
}

static void describe_post(const Observer *observer, const State *state, const Camp camps[CAMPS],
                          int home, const Flag *flag, float out[POST_FEATURES]) {
  enum { LOST, GUARDED, GUARD, DUG_IN, GUARD_HARM, OCCUPIER, FRIENDS, ENEMIES = FRIENDS + 6 };
  Axial at = hex_axial(&state->scenario->map, flag->hex);
  out[LOST] = flag->side == NONE || camp_of(observer, flag->side) != home;
  describe_surroundings(&camps[home], at, out + FRIENDS);
  describe_surroundings(&camps[!home], at, out + ENEMIES);
  const Unit *unit = state_unit_at(state, flag->hex, LAYER_GROUND);
  if (unit && camp_of(observer, unit->side) != home) out[OCCUPIER] = (float)unit->strength / 10;
  const Camp *owners = &camps[home];
  for (const Piece *piece = owners->pieces; piece < owners->pieces + owners->count; piece++) {
    if (piece->unit != unit) continue;
    out[GUARDED] = 1;
    out[GUARD] = (float)unit->strength / 5;
    out[DUG_IN] = (float)unit->entrenchment / 5;
    out[GUARD_HARM] = at_most(piece->harm / (float)unit->strength, 2) / 2;
  }
}

void observer_describe(const Observer *observer, const State *state, float features[FEATURES]) {
  Camp camps[CAMPS];
  muster(observer, state, camps);
  float threats[CAMPS];
  for (int i = 0; i < CAMPS; i++) threats[i] = threaten(&camps[i], &camps[!i]);
  memset(features, 0, FEATURES * sizeof *features);
  float *out = describe_game(observer, state, camps, features);
  for (int i = 0; i < CAMPS; i++) {
    out = describe_forces(&camps[i], out);
    out = describe_means(observer, state, i, out);
    out = describe_conduct(&observer->conduct[i], state->turn, out);
    out = describe_contact(&camps[i], &camps[!i], out);
    *out++ = threats[i] / 10;
    for (const int *post = observer->posts[i]; post < observer->posts[i] + POSTS; post++) {
      if (*post != NONE) describe_post(observer, state, camps, i, &state->flags[*post], out);
      out += POST_FEATURES;
    }
  }
  assert(out == features + FEATURES);
}
