// One fight, with its dice.
#pragma once

#include "rules/game.h"

// The key of the dice for the next roll that `unit` begins, against `other` or NULL.
uint64_t fight_occasion(const Game *game, Unit *unit, const Unit *other);

// Fights, takes away the destroyed and checks for victory. Returns whether the attack was broken
// off: the attacker, who is the target of a supporting fight, had no strength left to fire with.
bool fight(Game *game, Unit *initiator, Unit *target, FightKind kind, uint64_t occasion);
