// The arithmetic of combat, with no dice: who may fire, who fires first, and how well.
//
// A fight has an initiator and a target, and up to two volleys, each with a shooter and a victim.
#pragma once

#include "rules/event.h"
#include "rules/state.h"

// Whether the attacker could fire at a target that its side sees.
Refusal fire_check_attack(const State *state, const Unit *attacker, const Unit *target);

bool fire_can_return(const State *state, const Unit *target, const Unit *initiator);

// Whether a unit in contact with the defender is a candidate to support it.
bool fire_can_support(const State *state, const Unit *unit, const Unit *defender,
                      const Unit *attacker);

// The chance of a rugged defence in percent, if one is possible.
bool fire_can_be_rugged(const State *state, const Unit *initiator, const Unit *target);
int fire_rugged_chance(const State *state, const Unit *initiator, const Unit *target);

typedef struct {
  int initiator, target;
} Initiatives;

// Before the dice are added.
Initiatives fire_initiatives(const State *state, const Unit *initiator, const Unit *target,
                             FightKind kind, bool rugged);

// The lowest faces of a D20 that suppress and that kill; either may lie outside 1 to 20.
typedef struct {
  int suppress, kill;
} Odds;

// For the target's volley if `returned`, else for the initiator's.
Odds fire_odds(const State *state, const Unit *shooter, const Unit *victim, FightKind kind,
               bool returned, bool rugged);

// Suppresses a unit that has just taken its losses.
void fire_suppress(Unit *victim, int hits, bool lasting);
