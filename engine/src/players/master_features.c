// What a hex offers and threatens. Features that compare a hex with every unit nearby are worked
// out for a whole block of choices at once.
#include "players/master.h"
#include "rules/fire.h"

// The harm that each foe would do to the unit by attacking it, and take in return. It depends on
// how the unit stands: in the open, in close terrain, on a river, in its lorry, or dug in.
enum { IN_CLOSE = 1, ON_RIVER = 2, IN_LORRY = 4, AS_IT_STANDS = 8, STANCES };

typedef struct {
  unsigned known[STANCES]; // a bit for each foe
  float harm[STANCES][MAX_NEAR], returned[STANCES][MAX_NEAR];
  float breaks[STANCES][MAX_NEAR]; // the chance that the unit is pinned or destroyed
} Exchanges;

static int stance_of(const Scene *scene, const Place *place) {
  if (place->stays) return AS_IT_STANDS;
  unsigned flags = scene->reply.weather->terrain_flags[scene->scenario->map.terrain[place->hex]];
  return (flags & TERRAIN_INF_CLOSE_DEF ? IN_CLOSE : 0) | (flags & TERRAIN_RIVER ? ON_RIVER : 0) |
         (place->mounts ? IN_LORRY : 0);
}

static void work_out_exchange(const Scene *scene, const Place *place, int stance, int number,
                              Exchanges *exchanges) {
  Unit victim = *scene->unit, foe = *scene->foes[number].unit;
  if (!place->stays) {
    victim.terrain = scene->scenario->map.terrain[place->hex];
    victim.entrenchment = 0;
    if (place->mounts) victim.carriage = MOUNTED;
  }
  foe.hex = victim.hex;
  foe.entrenchment = foe.lasting_suppression = 0;
  if (foe.carriage == MOUNTED) foe.carriage = ON_FOOT;
  Forecast f = {0};
  if (fire_check_attack(&scene->reply, &foe, &victim) == ACCEPTED)
    f = odds_forecast(&scene->reply, &foe, &victim, NULL);
  exchanges->harm[stance][number] = f.kills;
  exchanges->returned[stance][number] = f.loss;
  exchanges->breaks[stance][number] = f.pins;
  exchanges->known[stance] |= 1u << number;
}

static void describe_assault(const Scene *scene, const Place *place, Exchanges *exchanges,
                             Lanes *block, int lane) {
  const int *steps = hex_steps(&scene->scenario->map, place->hex);
  unsigned attackers = 0;
  int open = 0, stance = stance_of(scene, place);
  for (int d = 0; d < DIRECTIONS; d++) {
    unsigned foes = scene->approaches[place->hex + steps[d]].foes;
    attackers |= foes;
    open += foes != 0;
  }
  float seen = 0, hidden = 0, worst = 0, returned = 0, count = 0;
  for (; attackers; attackers &= attackers - 1) {
    int number = __builtin_ctz(attackers);
    if (!(exchanges->known[stance] >> number & 1))
      work_out_exchange(scene, place, stance, number, exchanges);
    const Neighbor *foe = &scene->foes[number];
    float harm = foe->belief * exchanges->harm[stance][number];
    *(foe->seen ? &seen : &hidden) += harm;
    worst = at_least(harm, worst);
    returned += foe->belief * exchanges->returned[stance][number];
    count += foe->belief;
    block[F_TEMPTS][lane] +=
        at_least(harm - foe->belief * exchanges->returned[stance][number], 0) / 6;
    block[F_BREAKS][lane] =
        at_least(foe->belief * exchanges->breaks[stance][number], block[F_BREAKS][lane]);
  }
  block[F_HARM][lane] = at_most(seen / 8, 2);
  block[F_HIDDEN_HARM][lane] = at_most(hidden / 6, 2);
  block[F_WORST_HARM][lane] = worst / 4;
  block[F_RETURN_FIRE][lane] = returned / at_least(count, 1) / 3;
  block[F_OPEN_SIDES][lane] = (float)open / 4;
}

static void describe_ground(const Scene *scene, const Place *place, Lanes *block, int lane) {
  const Scenario *scenario = scene->scenario;
  const Unit *unit = scene->unit;
  if (!profile_is_land(&unit->own) || (unit_is_embarked(unit) && !place->lands)) return;
  int tile = scenario->map.terrain[place->hex];
  unsigned flags = scene->now.weather->terrain_flags[tile];
  block[F_DUG_IN][lane] = place->stays ? at_most((float)unit->entrenchment / 4, 1.5f) : 0;
  block[F_COVER][lane] = at_most((float)scenario->terrains[tile].min_entrenchment / 2, 1.5f);
  block[F_CLOSE][lane] = (flags & TERRAIN_INF_CLOSE_DEF) != 0;
  block[F_RIVER][lane] = (flags & (TERRAIN_RIVER | TERRAIN_SWAMP)) != 0;
  const Flag *flag = view_flag_at(scene->view, place->hex);
  if (!flag || flag->side == NONE) return;
  bool own = flag_is_friendly(scenario, flag, unit->side);
  int feature = flag->objective ? (own ? F_HOLDS : F_TAKES) : own ? F_OWN_FLAG : F_TAKES_FLAG;
  block[feature][lane] = 1;
  block[F_TAKES_LAST][lane] = feature == F_TAKES && scene->mission.shortfall == 1;
  block[F_HOLDS_THREATENED][lane] = flag->objective && scene->approaches[place->hex].foes;
  block[F_HOLDS_DECISIVE][lane] = feature == F_HOLDS && scene->enemy_mission.shortfall == 1;
  block[F_HOLDS_DUG_IN][lane] = feature == F_HOLDS ? block[F_DUG_IN][lane] : 0;
}

static void describe_fog(const Scene *scene, const Place *place, Lanes *block, int lane) {
  const Map *map = &scene->scenario->map;
  const uint64_t *seen = view_seen(scene->view);
  const int *steps = hex_steps(map, place->hex);
  float beside = 0, beyond = 0, far = 0;
  for (int d = 0; d < DIRECTIONS; d++) {
    Hex hex = place->hex + steps[d];
    if (map->tiles[hex] == TILE_BORDER) continue;
    beside += memory_doubt(scene->memory, seen, hex);
    hex += hex_steps(map, hex)[d];
    if (map->tiles[hex] == TILE_BORDER) continue;
    beyond += memory_doubt(scene->memory, seen, hex);
    for (int i = 0; i < 2 && map->tiles[hex] != TILE_BORDER; i++) hex += hex_steps(map, hex)[d];
    if (map->tiles[hex] != TILE_BORDER) far += memory_doubt(scene->memory, seen, hex);
  }
  block[F_UNSEEN_BESIDE][lane] = beside / 4;
  block[F_SCOUTS][lane] = beyond / 4;
  block[F_EXPOSED][lane] = far / 4;
}

static void describe_step(const Scene *scene, const Place *place, Lanes *block, int lane) {
  const Unit *unit = scene->unit;
  block[F_STAYS][lane] = place->stays && !place->target;
  block[F_ATTACKS][lane] = place->target != NULL;
  block[F_MOUNTS][lane] = place->mounts;
  block[F_LANDS][lane] = place->lands;
  float pace = pace_of(scene->scenario, unit), steps = (float)place->steps;
  block[F_STEPS][lane] = at_most(steps / pace, 2);
  if (!scene->scenario->options.supply || !unit_uses_fuel(scene->scenario, unit)) return;
  bool doubled =
      unit->layer == LAYER_GROUND && scene->now.weather->flags & WEATHER_DOUBLE_FUEL_COST;
  float spent = doubled ? 2 * steps : steps;
  block[F_FUEL_SPENT][lane] = spent / ((float)unit->fuel + 1);
  block[F_FUEL_SHORT][lane] = fading(((float)unit->fuel - spent) / pace, 2);
}

// The axial coordinates of a block's hexes.
typedef struct {
  Lanes q, r;
} Spots;

HOT_INLINE void measure(const Spots *spots, float q, float r, float *restrict gaps) {
  lanes_measure(spots->q, spots->r, q, r, gaps);
}

// Adds `amount` for each hex that is no further than `reach`.
HOT_INLINE void add_within(float *restrict sums, const float *restrict gaps, int reach,
                           float amount) {
  EACH_LANE sums[lane] += gaps[lane] <= (float)reach ? amount : 0;
}

HOT_INLINE void raise_within(float *restrict most, const float *restrict gaps, int reach,
                             float amount) {
  EACH_LANE most[lane] = at_least(gaps[lane] <= (float)reach ? amount : 0, most[lane]);
}

HOT_INLINE void add_mass(float *restrict sums, const float *restrict gaps, float amount) {
  EACH_LANE sums[lane] += amount * at_least(6 - gaps[lane], 0) * (1.0f / 15);
}

// Guns, air defence and aircraft, which no screen keeps off.
static void describe_fire(const Scene *scene, const Neighbor *foe, const Lanes gaps,
                          Lanes *restrict block) {
  const Profile *own = &foe->unit->own;
  bool aloft = foe->unit->layer == LAYER_AIR || scene->unit->layer == LAYER_AIR;
  if (!scene->replies || (aloft && scene->reply.weather->flags & WEATHER_NO_AIR_ATTACK)) return;
  if (!aloft && own->range == 0 && !(own->flags & UNIT_ATTACK_FIRST)) return;
  float harm = foe->belief * odds_volley(scene->scenario, foe->unit, scene->unit) / 5;
  if (foe->unit->layer == LAYER_AIR) {
    add_within(block[F_BOMBING], gaps, own->movement + own->range, harm);
    return;
  }
  int range = max_int(1, own->range);
  add_within(block[F_SHELLING], gaps, range + (own->flags & UNIT_ATTACK_FIRST ? 0 : own->movement),
             harm);
  add_within(block[F_SHELLING_SOON], gaps, range + own->movement, harm);
}

static void describe_foes(const Scene *scene, const Spots *spots, Lanes *restrict block) {
  const Unit *unit = scene->unit;
  int range = max_int(1, unit->own.range);
  Lanes gaps, nearest;
  float from = 0;
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++) {
    const Profile *own = &foe->unit->own;
    measure(spots, (float)foe->at.q, (float)foe->at.r, gaps);
    describe_fire(scene, foe, gaps, block);
    raise_within(block[F_SPOTTED], gaps, own->spotting, foe->belief);
    if (!foe->seen) add_within(block[F_REVEALS], gaps, unit->own.spotting, foe->belief / 2);
    if (!foe->seen && foe->unit->layer == unit->layer) {
      float width = (float)min_int(3 + 2 * foe->age, 9), amount = 2 * foe->belief * foe->force;
      EACH_LANE block[F_LURKING][lane] += amount / width * fading(gaps[lane], width);
    }
    float prey = foe->belief * odds_volley(scene->scenario, unit, foe->unit) / 4;
    raise_within(block[F_PREY], gaps, range + unit->own.movement, prey);
    add_within(block[F_IN_RANGE], gaps, range, prey / 2);
    if (foe->unit->layer == LAYER_AIR) continue;
    add_within(block[F_CONTACT], gaps, 1, foe->belief / 2);
    if (own->flags & UNIT_ARTILLERY) raise_within(block[F_BESIDE_GUN], gaps, 1, foe->belief);
    add_within(block[F_ENEMY_CLOSE], gaps, 2, foe->belief * foe->force / 2);
    add_mass(block[F_ENEMY_MASS], gaps, foe->belief * foe->force);
    if (from == 0) memcpy(nearest, gaps, sizeof gaps), from = (float)foe->distance + 1;
    EACH_LANE nearest[lane] = at_most(gaps[lane], nearest[lane]);
  }
  float pace = pace_of(scene->scenario, unit), frailty = 1 / (float)unit->strength;
  if (from > 0) EACH_LANE {
      block[F_NEAR_ENEMY][lane] = fading(nearest[lane] - 1, 7);
      block[F_TO_ENEMY][lane] = between((from - 1 - nearest[lane]) / pace, -2, 2);
    }
  EACH_LANE {
    float harm = 8 * block[F_HARM][lane] + 6 * block[F_HIDDEN_HARM][lane] +
                 5 * (block[F_SHELLING][lane] + block[F_BOMBING][lane]);
    block[F_DOOM][lane] = at_most(harm * frailty, 1.5f);
    block[F_BLIND_RISK][lane] = at_most(2 * block[F_BLIND_STEPS][lane] * block[F_LURKING][lane], 2);
  }
}

static bool is_threatened(const Scene *scene, const Unit *unit) {
  const int *steps = hex_steps(&scene->scenario->map, unit->hex);
  for (int d = 0; d < DIRECTIONS; d++)
    if (scene->approaches[unit->hex + steps[d]].foes) return true;
  return false;
}

// What a friend on the next hex does for the unit, or the unit for it.
static void describe_beside(const Scene *scene, const Neighbor *n, const Lanes gaps,
                            Lanes *restrict block) {
  unsigned flags = n->unit->own.flags;
  float ready = n->unit->ammo > 0 && n->unit->carriage == ON_FOOT ? n->force : 0;
  if (flags & UNIT_ARTILLERY) {
    add_within(block[F_GUN_COVER], gaps, 1, ready);
    add_within(block[F_UNDER_GUNS], gaps, n->unit->own.range - 1, ready);
  }
  if (flags & (UNIT_AIR_DEFENSE | UNIT_INTERCEPTOR)) add_within(block[F_AIR_COVER], gaps, 1, ready);
  if (n->unit->layer == LAYER_AIR) {
    add_within(block[F_ESCORTS], gaps, 1, n->force);
    return;
  }
  add_within(block[F_BESIDE_FRIENDS], gaps, 1, 0.5f);
  if (!is_threatened(scene, n->unit)) return;
  add_within(block[stands_in_line(n->unit) ? F_PROTECTS : F_SHIELDS_GUN], gaps, 1, n->force);
}

// The front is the nearest enemy on the ground, or else the main objective.
static Axial front_of(const Scene *scene) {
  for (const Neighbor *foe = scene->foes; foe < scene->foes + scene->foe_count; foe++)
    if (foe->unit->layer == LAYER_GROUND) return foe->at;
  Hex hex = scene->aims[AIM_MAIN].hex;
  return hex == NONE ? scene->at : hex_axial(&scene->scenario->map, hex);
}

static void describe_friends(const Scene *scene, const Spots *spots, Lanes *restrict block) {
  Axial front = front_of(scene);
  Lanes gaps, to_front;
  measure(spots, (float)front.q, (float)front.r, to_front);
  float force = 0, q = 0, r = 0, van = 2 * MAX_MAP_SIDE;
  for (const Neighbor *n = scene->friends; n < scene->friends + scene->friend_count; n++) {
    measure(spots, (float)n->at.q, (float)n->at.r, gaps);
    describe_beside(scene, n, gaps, block);
    if (n->unit->layer == LAYER_AIR) continue;
    add_within(block[F_FRIEND_CLOSE], gaps, 2, n->force / 3);
    add_mass(block[F_FRIEND_MASS], gaps, n->force);
    if (n->unit->movement == 0) add_mass(block[F_SETTLED_MASS], gaps, n->force);
    float weight = n->force * fading((float)n->distance, 16);
    force += weight, q += weight * (float)n->at.q, r += weight * (float)n->at.r;
    if (!stands_in_line(n->unit)) continue;
    float ahead = (float)axial_distance(n->at, front), screen = n->force / 2;
    van = at_most(ahead, van);
    EACH_LANE {
      block[F_NEAR_LINE][lane] = at_least(1.25f - gaps[lane] / 4, block[F_NEAR_LINE][lane]);
      block[F_SCREEN][lane] += ahead + gaps[lane] <= to_front[lane] + 1 ? screen : 0;
    }
  }
  if (force == 0) return;
  measure(spots, q / force, r / force, gaps);
  EACH_LANE {
    block[F_TO_CENTER][lane] = at_most(gaps[lane] / 6, 2);
    block[F_AHEAD][lane] = between((van - to_front[lane]) / 4, -1.5f, 1.5f);
  }
}

// How much nearer to a hex each choice comes as the crow flies, in turns. It leaves the distances.
static void describe_nearing(const Scene *scene, const Spots *spots, Hex hex, float *restrict out,
                             float *restrict gaps) {
  Axial at = hex_axial(&scene->scenario->map, hex);
  float from = (float)axial_distance(scene->at, at), pace = pace_of(scene->scenario, scene->unit);
  measure(spots, (float)at.q, (float)at.r, gaps);
  EACH_LANE out[lane] = between((from - gaps[lane]) / pace, -2, 2);
}

static void describe_flags(const Scene *scene, const Spots *spots, Lanes *restrict block) {
  Lanes gaps;
  if (scene->flag != NONE) describe_nearing(scene, spots, scene->flag, block[F_TO_FLAG], gaps);
  if (scene->depot == NONE) return;
  describe_nearing(scene, spots, scene->depot, block[F_TO_DEPOT], gaps);
  if (profile_is_land(&scene->unit->own))
    EACH_LANE block[F_SUPPLY][lane] = fading(gaps[lane] - 1, 10);
  else
    add_within(block[F_SUPPLY], gaps, 1, 1);
}

// What the unit would keep from the enemy on each hex, and what it could get to from there.
static void describe_stakes(const Scene *scene, const Spots *spots, Lanes *restrict block) {
  const Unit *unit = scene->unit;
  int pace = profile_is_land(&unit->own) ? (int)pace_of(scene->scenario, unit) : NONE;
  Lanes gaps;
  for (int camp = 0; camp < 2; camp++) {
    const Objectives *list = camp ? &scene->hostile : &scene->own;
    for (const Objective *o = list->items; o < list->items + list->count; o++) {
      Axial at = hex_axial(&scene->scenario->map, o->hex);
      measure(spots, (float)at.q, (float)at.r, gaps);
      add_within(block[F_DENIES], gaps, min_int(pace, 0), o->threat);
      add_within(block[F_DENIES_LATER], gaps, min_int(pace, 0), o->raid);
      if (!camp && o->guard == 0)
        add_within(block[F_COVERS], gaps, pace, (0.3f + o->raid) / (1 + o->rivals));
      if (camp) add_within(block[F_MENACES], gaps, pace, fading(o->guard, 1.2f));
      if (camp && !view_sees(scene->view, o->hex))
        add_within(block[F_WATCHES], gaps, unit->own.spotting, 1);
    }
  }
  float own = odds_force(unit) / 3;
  EACH_LANE {
    float enemy = block[F_ENEMY_MASS][lane];
    block[F_OUTNUMBERED][lane] = 2 * enemy / (enemy + own + block[F_FRIEND_MASS][lane]);
  }
}

static void describe_aims(const Scene *scene, const Place *places, Decision *decision) {
  float pace = pace_of(scene->scenario, scene->unit), per_turn = 1 / pace;
  float range = pace * (float)(scene->turns_left - 1);
  for (int aim = 0; aim < AIMS; aim++) {
    if (scene->aims[aim].hex == NONE) continue;
    const uint16_t *way = scene_route(scene, scene->aims[aim].hex);
    for (int first = 0; first < decision->count; first += LANES) {
      Lanes *block = decision->blocks[first / LANES], left = {0};
      float from = way[scene->unit->hex];
      for (int i = first; i < min_int(first + LANES, decision->count); i++)
        left[i - first] = way[places[i].hex];
      EACH_LANE {
        block[F_PROGRESS + aim][lane] = between((from - left[lane]) * per_turn, -3, 3);
        block[F_IN_REACH + aim][lane] = left[lane] <= pace ? 1 : 0;
        block[F_BESIDE_AIM + aim][lane] = left[lane] <= 1 ? 1 : 0;
        block[F_IN_TIME + aim][lane] = left[lane] <= range ? 1 : 0;
      }
    }
  }
}

void features_of_places(const Scene *scene, const Place *places, Decision *decision) {
  Exchanges exchanges;
  memset(exchanges.known, 0, sizeof exchanges.known);
  for (int first = 0; first < decision->count; first += LANES) {
    Lanes *block = decision->blocks[first / LANES];
    Spots spots = {{0}, {0}};
    for (int lane = 0; lane < min_int(LANES, decision->count - first); lane++) {
      const Place *place = &places[first + lane];
      Axial at = hex_axial(&scene->scenario->map, place->hex);
      spots.q[lane] = (float)at.q, spots.r[lane] = (float)at.r;
      describe_step(scene, place, block, lane);
      describe_ground(scene, place, block, lane);
      describe_fog(scene, place, block, lane);
      describe_assault(scene, place, &exchanges, block, lane);
    }
    describe_foes(scene, &spots, block);
    describe_friends(scene, &spots, block);
    describe_flags(scene, &spots, block);
    describe_stakes(scene, &spots, block);
  }
  describe_aims(scene, places, decision);
}
