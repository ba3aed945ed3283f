// Whole attacks: supporting fire, the main fight and its aftermath; ambushes; carpet bombing.
#pragma once

#include "rules/game.h"

Refusal attack_check(const State *state, const Unit *unit, Hex hex, Layer layer);
void attack_unit(Game *game, Unit *attacker, Unit *defender);

// Fights the unit that a move ran into.
void attack_ambusher(Game *game, Unit *mover, Unit *ambusher);

Refusal attack_check_bomb(const State *state, const Unit *unit);
void attack_bomb(Game *game, Unit *bomber);
