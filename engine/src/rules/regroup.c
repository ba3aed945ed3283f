// A merged unit has the mean of both units' values, weighted by strength, in the original's floats.
#include "rules/regroup.h"

#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/zone.h"

enum {
  FIXED_CLASS = 7, // meant for forts, but it goes by position
  MAX_JOINT_STRENGTH = 13,
  MIN_SPLIT_STRENGTH = 4,
  MAX_SPLIT = 9,
};

static int class_of(const State *state, const Unit *unit) {
  return state->scenario->types[unit->type].unit_class;
}

static Refusal check_able(const State *state, const Unit *unit) {
  if (unit->carriage != ON_FOOT || class_of(state, unit) == FIXED_CLASS) return REFUSED_NOT_CAPABLE;
  return unit->fresh ? ACCEPTED : REFUSED_ALREADY_ACTED;
}

Unit *regroup_partner(const State *state, const Unit *unit, int strength, Hex hex) {
  for (int layer = 0; layer < LAYERS; layer++) {
    Unit *other = state_unit_at(state, hex, layer);
    if (other && strength + other->strength <= MAX_JOINT_STRENGTH &&
        side_is_friend(state->scenario, unit->side, other->side) && other->carriage == ON_FOOT &&
        class_of(state, other) == class_of(state, unit) &&
        other->own.move_type == unit->own.move_type &&
        (!(unit->own.flags & UNIT_ARTILLERY) || other->own.range == unit->own.range))
      return other;
  }
  return NULL;
}

Refusal regroup_check_merge(const State *state, const Unit *unit, Hex hex) {
  Refusal refusal = check_able(state, unit);
  if (refusal) return refusal;
  return hex_distance(&state->scenario->map, unit->hex, hex) == 1 &&
                 regroup_partner(state, unit, unit->strength, hex)
             ? ACCEPTED
             : REFUSED_NO_PARTNER;
}

typedef struct {
  float a, b;
} Shares;

// Every step rounds to a float, so equal inputs can lose a point.
static int16_t blend(Shares shares, int a, int b) {
  float from_a = shares.a * (float)a, from_b = shares.b * (float)b;
  float sum = from_a + from_b;
  return (int16_t)sum;
}

static void blend_profile(Profile *a, const Profile *b, Shares shares) {
  a->initiative = blend(shares, a->initiative, b->initiative);
  a->ground_defense = blend(shares, a->ground_defense, b->ground_defense);
  a->air_defense = blend(shares, a->air_defense, b->air_defense);
  a->close_defense = blend(shares, a->close_defense, b->close_defense);
  a->ammo = blend(shares, a->ammo, b->ammo);
  a->fuel = blend(shares, a->fuel, b->fuel);
  a->attack_count = (int16_t)max_int(1, blend(shares, a->attack_count, b->attack_count));
  for (int i = 0; i < MAX_TARGET_TYPES; i++) {
    // Only one sign is dropped, so two values for return fire alone are subtracted.
    int value = blend(shares, abs(a->attack[i]), b->attack[i]);
    a->attack[i] = (int16_t)(a->attack[i] < 0 && b->attack[i] < 0 ? -value : value);
  }
  a->movement = (int16_t)min_int(a->movement, b->movement);
  a->spotting = (int16_t)max_int(a->spotting, b->spotting);
  a->range = (int16_t)max_int(a->range, b->range);
  a->flags |= b->flags;
}

// Adds `strength` points of `b` to `a`.
static void absorb(Unit *a, const Unit *b, int strength) {
  int joint = a->strength + strength;
  Shares shares = {(float)a->strength / (float)joint, (float)strength / (float)joint};
  float entrenchment = (float)a->entrenchment * shares.a;
  a->cost = (a->cost * a->strength + b->cost * strength) / joint;
  a->strength = (int16_t)joint;
  a->entrenchment = (int16_t)(entrenchment + 0.5);
  a->experience = blend(shares, a->experience, b->experience);
  a->ammo = blend(shares, a->ammo, b->ammo);
  a->fuel = blend(shares, a->fuel, b->fuel);
  blend_profile(&a->own, &b->own, shares);
  if (a->transport == NONE && b->transport != NONE) {
    a->transport = b->transport;
    a->fuel = b->fuel;
  }
  unit_spend(a);
}

static void report(Game *game, EventKind kind, const Unit *unit, const Unit *other, int strength) {
  if (!game->sink) return;
  Event event = event_of(kind, unit, other);
  event.strength = strength;
  event_emit(game->sink, &event);
}

void regroup_merge(Game *game, Unit *unit, Hex hex) {
  Unit *partner = regroup_partner(game->state, unit, unit->strength, hex);
  int strength = partner->strength;
  absorb(unit, partner, strength);
  roster_retire(game->state, partner);
  zone_refresh_supporters(game->state);
  report(game, EVENT_MERGE, unit, partner, strength);
}

int regroup_split_limit(const State *state, const Unit *unit) {
  if (check_able(state, unit)) return 0;
  return max_int(0, unit->strength - MIN_SPLIT_STRENGTH);
}

Refusal regroup_check_split(const State *state, const Unit *unit, int strength, Hex hex) {
  Refusal refusal = check_able(state, unit);
  if (refusal) return refusal;
  if (strength < 1 || strength > min_int(MAX_SPLIT, regroup_split_limit(state, unit)))
    return REFUSED_BAD_STRENGTH;
  if (hex_distance(&state->scenario->map, unit->hex, hex) != 1) return REFUSED_BAD_HEX;
  if (regroup_partner(state, unit, strength, hex)) return ACCEPTED;
  if (strength < MIN_SPLIT_STRENGTH) return REFUSED_BAD_STRENGTH;
  if (state_unit_at(state, hex, unit->layer) || !state_is_passable(state, &unit->own, hex))
    return REFUSED_BAD_HEX;
  return state->sides[unit->side].entries < MAX_SIDE_UNITS ? ACCEPTED : REFUSED_UNIT_LIMIT;
}

static Unit *split_off(State *state, const Unit *unit, int strength, Hex hex) {
  Unit part = *unit;
  part.id = NONE;
  part.key = part.rolls = 0;
  part.hex = hex;
  part.terrain = state->scenario->map.terrain[hex];
  part.strength = (int16_t)strength;
  Unit *added = state_add_unit(state, &part);
  sight_add(state, added, &hex, 1);
  return added;
}

Unit *regroup_split(Game *game, Unit *unit, int strength, Hex hex) {
  Unit *receiver = regroup_partner(game->state, unit, strength, hex);
  unit->strength -= strength;
  unit_spend(unit);
  if (receiver)
    absorb(receiver, unit, strength);
  else
    receiver = split_off(game->state, unit, strength, hex);
  report(game, EVENT_SPLIT, unit, receiver, strength);
  return receiver;
}

void regroup_disband(Game *game, Unit *unit) {
  roster_remove(game, unit, REMOVED_DISBANDED, NULL);
  zone_refresh_supporters(game->state);
}
