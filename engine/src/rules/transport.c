// Embarking, landing and jumping. None of them changes the terrain that a unit fights on.
#include "rules/transport.h"

#include "rules/fight.h"
#include "rules/roster.h"
#include "rules/sight.h"
#include "rules/victory.h"

static int pool_type(const State *state, int side, PoolKind pool) {
  return state->scenario->sides[side].pools[pool].type;
}

bool transport_is_free(const State *state, int side, PoolKind kind) {
  const Pool *pool = &state->sides[side].pools[kind];
  return pool_type(state, side, kind) != NONE && pool->used < pool->count;
}

bool transport_can_float(const State *state, int side, Hex hex) {
  return transport_is_free(state, side, POOL_SEA) &&
         state_is_passable(state, &state->scenario->types[pool_type(state, side, POOL_SEA)].profile,
                           hex);
}

void transport_board(State *state, Unit *unit, PoolKind pool) {
  state->sides[unit->side].pools[pool].used++;
  unit->transport = (int16_t)pool_type(state, unit->side, pool);
  unit_set_carriage(state->scenario, unit, pool == POOL_SEA ? AT_SEA : AIRBORNE);
  unit->entrenchment = unit->attacks = 0;
  if (pool == POOL_SEA) unit->fresh = false;
  unit->movement = unit_profile(state->scenario, unit)->movement;
}

void transport_leave(State *state, Unit *unit) {
  bool by_sea = unit->carriage == AT_SEA;
  state->sides[unit->side].pools[by_sea ? POOL_SEA : POOL_AIR].used--;
  unit->transport = NONE;
  unit->entrenchment = 0;
  unit_set_carriage(state->scenario, unit, ON_FOOT);
  if (by_sea) {
    unit_spend(unit);
    return;
  }
  unit->movement = unit->own.movement;
  unit->attacks = unit->own.attack_count;
}

// Whether the passenger could be put down on a hex.
static bool is_open(const State *state, const Unit *unit, Hex hex) {
  return !state_unit_at(state, hex, LAYER_GROUND) && state_is_passable(state, &unit->own, hex);
}

static bool is_near_port(const State *state, Hex hex) {
  Hex neighbors[DIRECTIONS];
  unsigned flags = state_terrain_flags(state, hex);
  for (int i = hex_neighbors(&state->scenario->map, hex, neighbors); i-- > 0;)
    flags |= state_terrain_flags(state, neighbors[i]);
  return flags & TERRAIN_SUPPLY_GROUND;
}

static bool can_embark_at(const State *state, const Unit *unit, Hex hex) {
  return transport_can_float(state, unit->side, hex) && !state_unit_at(state, hex, LAYER_GROUND) &&
         is_near_port(state, hex);
}

static Refusal check_boarding(const State *state, const Unit *unit, PoolKind pool) {
  bool able = pool == POOL_SEA ? unit->own.movement > 0 : unit->own.flags & UNIT_AIR_TRSP_OK;
  if (!able || unit->carriage != ON_FOOT || !profile_is_land(&unit->own))
    return REFUSED_NOT_CAPABLE;
  if (!unit->fresh) return REFUSED_ALREADY_ACTED;
  return transport_is_free(state, unit->side, pool) ? ACCEPTED : REFUSED_NO_TRANSPORT;
}

unsigned transport_shores(const State *state, const Unit *unit) {
  const Map *map = &state->scenario->map;
  bool lands = unit->carriage == AT_SEA && unit->fresh;
  // A unit in retreat is not of the side to move, whose sea transport the original asks for too.
  if (!lands &&
      (pool_type(state, state->side, POOL_SEA) == NONE || check_boarding(state, unit, POOL_SEA)))
    return 0;
  const int *steps = hex_steps(map, unit->hex);
  unsigned shores = 0;
  for (int d = 0; d < DIRECTIONS; d++) {
    Hex hex = unit->hex + steps[d];
    if (hex_is_inner(map, hex) &&
        (lands ? is_open(state, unit, hex) : can_embark_at(state, unit, hex)))
      shores |= 1u << d;
  }
  return shores;
}

static Refusal check_by_sea(const State *state, const Unit *unit, OrderKind kind, Hex to) {
  if (kind == ORDER_EMBARK_SEA) {
    Refusal refusal = check_boarding(state, unit, POOL_SEA);
    if (refusal) return refusal;
  } else if (unit->carriage != AT_SEA) {
    return REFUSED_NOT_CAPABLE;
  }
  if (!unit->fresh) return REFUSED_ALREADY_ACTED;
  if (unit->movement == 0) return REFUSED_NO_MOVEMENT;
  const int *steps = hex_steps(&state->scenario->map, unit->hex);
  for (int d = 0; d < DIRECTIONS; d++)
    if (unit->hex + steps[d] == to && transport_shores(state, unit) >> d & 1) return ACCEPTED;
  return REFUSED_BAD_HEX;
}

static Refusal check_air_embarking(const State *state, const Unit *unit) {
  Refusal refusal = check_boarding(state, unit, POOL_AIR);
  if (refusal) return refusal;
  return state_terrain_flags(state, unit->hex) & TERRAIN_SUPPLY_AIR &&
                 !state_unit_at(state, unit->hex, LAYER_AIR)
             ? ACCEPTED
             : REFUSED_BAD_HEX;
}

// A paratrooper lands on an airfield with no hostile flag, and jumps everywhere else.
static Refusal check_leaving_aircraft(const State *state, const Unit *unit, OrderKind kind,
                                      Hex to) {
  bool parachute = unit->own.flags & UNIT_PARACHUTE;
  if (unit->carriage != AIRBORNE || (kind == ORDER_DROP && !parachute)) return REFUSED_NOT_CAPABLE;
  if (!unit->fresh) return REFUSED_ALREADY_ACTED;
  if (!is_open(state, unit, unit->hex)) return REFUSED_BAD_HEX;
  bool lands =
      state_terrain_flags(state, unit->hex) & TERRAIN_SUPPLY_AIR &&
      !(parachute && flag_is_hostile(state->scenario, state_flag_at(state, unit->hex), unit->side));
  if (kind == ORDER_DEBARK_AIR) return lands ? ACCEPTED : REFUSED_BAD_HEX;
  return !lands && hex_distance(&state->scenario->map, unit->hex, to) <= 1 &&
                 is_open(state, unit, to)
             ? ACCEPTED
             : REFUSED_BAD_HEX;
}

Refusal transport_check(const State *state, const Unit *unit, OrderKind kind, Hex to) {
  if (kind == ORDER_EMBARK_SEA || kind == ORDER_DEBARK_SEA)
    return check_by_sea(state, unit, kind, to);
  if (kind == ORDER_EMBARK_AIR) return check_air_embarking(state, unit);
  return check_leaving_aircraft(state, unit, kind, to);
}

static Hex roll_drift(Game *game, const Unit *unit, Hex aim, uint64_t occasion) {
  DiceCup cup = dice_cup(&game->dice, occasion, DICE_DRIFT);
  if (dice_roll(&cup, 10) >= 8) return aim;
  Hex open[DIRECTIONS];
  int neighbor_count = hex_neighbors(&game->state->scenario->map, aim, open), count = 0;
  for (int i = 0; i < neighbor_count; i++)
    if (is_open(game->state, unit, open[i])) open[count++] = open[i];
  if (count == 0) open[count++] = unit->hex;
  return open[dice_pick(&cup, count)];
}

// Returns where the unit comes down, having taken its losses.
static Hex jump(Game *game, Unit *unit, Hex aim) {
  uint64_t occasion = fight_occasion(game, unit, NULL);
  Hex hex = roll_drift(game, unit, aim, occasion);
  DiceCup cup = dice_cup(&game->dice, occasion, DICE_JUMP);
  int loss = 0;
  for (int i = 0; i < unit->strength; i++) loss += dice_roll(&cup, 100) <= 6 - unit_level(unit);
  roster_harm(game->state, unit, min_int(loss, unit->strength - 1), NULL);
  return hex;
}

static void change_carriage(State *state, Unit *unit, OrderKind kind) {
  if (kind == ORDER_EMBARK_SEA || kind == ORDER_EMBARK_AIR)
    transport_board(state, unit, kind == ORDER_EMBARK_SEA ? POOL_SEA : POOL_AIR);
  else
    transport_leave(state, unit);
  if (kind == ORDER_DROP) unit_spend(unit);
}

void transport_apply(Game *game, Unit *unit, OrderKind kind, Hex to) {
  State *state = game->state;
  Hex from = unit->hex;
  int strength = unit->strength;
  Hex hex = kind == ORDER_DROP ? jump(game, unit, to) : order_has_to(kind) ? to : from;
  roster_take(state, unit);
  change_carriage(state, unit, kind);
  roster_put(state, unit, hex);
  sight_add(state, unit, &hex, 1);

  bool embarked = unit_is_embarked(unit);
  if (game->sink) {
    Event event = event_of(embarked             ? EVENT_EMBARK
                           : kind == ORDER_DROP ? EVENT_DROP
                                                : EVENT_DEBARK,
                           unit, NULL);
    event.from = from;
    event.hex = kind == ORDER_DROP ? to : NONE;
    event.unit.loss = strength - unit->strength;
    event_emit(game->sink, &event);
  }
  // A landing from the sea takes any flag at once, with no reward and no wait.
  if (kind == ORDER_DEBARK_SEA && state_flag_at(state, hex)) victory_take_flag(game, unit, 0);
  if (!embarked) victory_check(game);
}
