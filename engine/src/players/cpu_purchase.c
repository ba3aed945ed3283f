// What the `cpu` player buys: one type for each role, and a role by the roll of a D100.
#include "players/cpu.h"

typedef struct {
  unsigned flag;
  int last_face;
} Role;

static const Role DEFENSIVE_ROLES[] = {
    {UNIT_INFANTRY, 30}, {UNIT_ANTI_TANK, 60}, {UNIT_AIR_DEFENSE, 80}, {UNIT_TANK, 100}};
static const Role OFFENSIVE_ROLES[] = {{UNIT_INFANTRY, 15},
                                       {UNIT_TANK, 55},
                                       {UNIT_ARTILLERY, 70},
                                       {UNIT_INTERCEPTOR, 80},
                                       {UNIT_BOMBER, 100}};

typedef enum { LAND, SEA, AIR, DOMAINS } Domain;

static Domain domain_of(const Profile *p) {
  return p->flags & UNIT_FLYING ? AIR : p->flags & UNIT_SWIMMING ? SEA : LAND;
}

// Fire that can only be returned counts half.
static int useful(int attack) {
  return attack >= 0 ? attack : -attack / 2;
}

// The first four target types are taken to be soft, hard, air and naval.
static int offense_of(const Profile *p) {
  int soft = p->attack[0], hard = p->attack[1], air = p->attack[2], naval = p->attack[3];
  switch (domain_of(p)) {
  case AIR: return soft + hard + 2 * useful(air) + naval;
  case SEA: return soft + hard + air + 2 * naval;
  default: return 2 * useful(soft) + 2 * useful(hard) + useful(air) + naval;
  }
}

static int raw_worth(const Profile *p) {
  Domain domain = domain_of(p);
  int offense = offense_of(p) + p->initiative + 2 * p->range;
  int close = domain == LAND && p->flags & UNIT_INFANTRY ? 5 : p->close_defense;
  int defense = domain == AIR ? p->ground_defense + 2 * p->air_defense
                              : 2 * p->ground_defense + p->air_defense + close;
  int mobility = domain == AIR ? min_int(p->fuel, 80) / 5 + p->movement / 2
                               : min_int(p->fuel, 60) / 4 + p->movement;
  return (2 * offense + 2 * defense + min_int(p->ammo, 12) + mobility) / 5;
}

// Defenders want the most for their prestige, and attackers the best.
static int best_type(const View *view, unsigned role, const int top_worth[DOMAINS]) {
  const Scenario *scenario = view_scenario(view);
  int best = NONE, best_merit = 0;
  for (int i = 0; i < scenario->type_count; i++) {
    const UnitType *type = &scenario->types[i];
    if (!(type->profile.flags & role) || !view_is_for_sale(view, i)) continue;
    int worth = 1000 * raw_worth(&type->profile) / top_worth[domain_of(&type->profile)];
    int merit = cpu_aggression(view) < 0 ? 100 * worth / type->cost : worth - type->cost / 5;
    if (best != NONE && merit <= best_merit) continue;
    best = i;
    best_merit = merit;
  }
  return best;
}

void cpu_choose_purchases(const View *view, int types[100]) {
  const Scenario *scenario = view_scenario(view);
  int top_worth[DOMAINS] = {1, 1, 1};
  for (int i = 0; i < scenario->type_count; i++) {
    const Profile *profile = &scenario->types[i].profile;
    top_worth[domain_of(profile)] = max_int(top_worth[domain_of(profile)], raw_worth(profile));
  }
  int infantry = best_type(view, UNIT_INFANTRY, top_worth);
  const Role *role = cpu_aggression(view) < 0 ? DEFENSIVE_ROLES : OFFENSIVE_ROLES;
  for (int face = 0; face < 100; role++) {
    int type = best_type(view, role->flag, top_worth);
    while (face < role->last_face) types[face++] = type == NONE ? infantry : type;
  }
}
