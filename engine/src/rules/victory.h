// Taking flags, and deciding the game.
#pragma once

#include "rules/game.h"

// Gives the flag under a unit to its nation and side.
void victory_take_flag(Game *game, const Unit *unit, int prestige);

// Lets a unit capture the flag, or leave by the escape hex, that it stands on.
void victory_release(Game *game, Unit *unit);

// Examines the conditions, if the scenario checks them during play.
void victory_check(Game *game);

// Ends the game if the scenario says so for a side with no units.
void victory_check_units(Game *game);

// Ends the game after its last turn.
void victory_check_final(Game *game);
