// The hash of a position. It reads values, never bytes, so padding and byte order do not count.
#include "rules/state.h"

static uint64_t mix_all(uint64_t hash, const int32_t *values, int count) {
  for (int i = 0; i < count; i += 2) {
    uint64_t high = i + 1 < count ? (uint32_t)values[i + 1] : 0;
    hash = mix(hash, high << 32 | (uint32_t)values[i]);
  }
  return hash;
}

static uint64_t mix_profile(uint64_t hash, const Profile *p) {
  const int32_t values[] = {
      (int32_t)p->flags, p->initiative,  p->spotting,      p->movement,
      p->range,          p->ammo,        p->fuel,          p->attack_count,
      p->ground_defense, p->air_defense, p->close_defense,
  };
  for (int i = 0; i < MAX_TARGET_TYPES; i++) hash = hash * 65599 + (uint16_t)p->attack[i];
  return mix_all(hash, values, COUNT_OF(values));
}

static uint64_t mix_unit(uint64_t hash, const Unit *u) {
  const int32_t values[] = {
      u->cost,
      u->hex,
      u->type,
      u->transport,
      u->nation,
      u->side,
      u->carriage,
      u->layer,
      u->terrain,
      u->strength,
      u->entrenchment,
      u->experience,
      u->lasting_suppression,
      u->id,
      u->tag,
      u->ammo,
      u->fuel,
      u->movement,
      u->attacks,
      u->supply_rate,
      u->suppression,
      u->due,
      u->fresh,
      u->bought,
      u->liftable,
      u->escaped,
      u->listed,
      u->rolls,
      u->known,
      (int32_t)(u->key >> 1),
  };
  return mix_all(mix_profile(hash, &u->own), values, COUNT_OF(values));
}

static uint64_t mix_side(uint64_t hash, const SideState *s) {
  const int32_t values[] = {
      s->prestige,   s->pools[POOL_SEA].used, s->pools[POOL_AIR].used, s->serial,
      s->units_lost, s->strength_lost,        s->units_destroyed,      s->strength_destroyed,
  };
  return mix_all(hash, values, COUNT_OF(values));
}

uint64_t state_hash(const State *state) {
  const Scenario *scenario = state->scenario;
  const int32_t values[] = {
      state->turn,
      state->side,
      state->deployment,
      state->unit_count,
      state->reserve_count,
      state->outcome != NULL,
      state->outcome ? state->outcome->winner : NONE,
  };
  uint64_t hash = mix_all(RULES_VERSION, values, COUNT_OF(values));
  for (int i = 0; i < MAX_ESCAPE_TESTS; i++) hash = mix(hash, state->escaped[i]);
  for (int i = 0; i < scenario->side_count; i++) hash = mix_side(hash, &state->sides[i]);
  for (int i = 0; i < state->unit_count; i++) {
    const Unit *unit = &state->units[i];
    hash = mix_unit(hash, unit) + (state_ref_at(state, unit->hex, unit->layer) == i);
  }
  for (int i = 0; i < state->reserve_count; i++) hash = mix_unit(hash, &state->reserve[i]);
  for (const Flag *flag = state->flags; flag < state->flags + scenario->flag_count; flag++)
    hash = mix(hash, flag->nation << 16 | flag->wait << 8 | flag->damage);
  for (size_t i = 0; i < hexset_words(&scenario->map); i++)
    if (state->seen[i]) hash = mix(hash + i, state->seen[i]);
  return hash;
}
