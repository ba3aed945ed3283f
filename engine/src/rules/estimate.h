// The forecast of an attack. It rolls no dice.
#pragma once

#include "rules/unit.h"

typedef struct State State;

// The strength that each unit is expected to lose.
typedef struct {
  int loss, kills;
  int rugged_chance; // percent
  int suppress;      // points of the defender that are left, and newly suppressed
} Estimate;

// The defender's supporters that the side to move knows of: in map order, ground first.
enum { MAX_KNOWN_SUPPORTERS = LAYERS * (DIRECTIONS + 1) };
int estimate_supporters(const State *state, const Unit *attacker, const Unit *defender,
                        const Unit *supporters[MAX_KNOWN_SUPPORTERS]);

// With one given supporter, or NULL. The attacker may be a copy that stands elsewhere.
Estimate estimate_with(const State *state, const Unit *attacker, const Unit *defender,
                       const Unit *supporter);

// With the known supporter that is worst for the attacker: the highest loss, then the fewest kills.
Estimate estimate_attack(const State *state, const Unit *attacker, const Unit *defender);

// The chance, from 0 to 1, that the attacker's fire destroys the defender, over all the dice and
// the known supporters.
double estimate_kill_chance(const State *state, const Unit *attacker, const Unit *defender);
