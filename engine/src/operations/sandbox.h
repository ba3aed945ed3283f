// A game of an operation under the real rules, to try things in. Its weather is whatever its user
// writes, and it has no umpire.
#pragma once

#include "operations/operation.h"
#include "players/player.h"
#include "rules/game.h"

typedef struct {
  Scenario scenario;
  int weather[MAX_OPERATION_TURNS];
  State *blank; // as the scenario sets it up
  Game game;
  View *views[2];
} Sandbox;

// Its weather is at first the scenario's.
void sandbox_init(Sandbox *sandbox, const Scenario *scenario);
void sandbox_release(Sandbox *sandbox);
void sandbox_follow(Sandbox *sandbox, const Scenario *scenario, Branch branch);

// Begins a game from the scenario's own start.
State *sandbox_start(Sandbox *sandbox);

// The view of the side to move, in the sandbox's game or a copy of it.
View *sandbox_view(Sandbox *sandbox, const State *state);

// Plays an order of the planning side, and if that ends the turn, the enemy's too.
void sandbox_play(Sandbox *sandbox, Game *game, Order order);

// Plays a turn to its end, without each order whose bit is set in `forgotten`.
void sandbox_play_turn(Sandbox *sandbox, TurnPlan plan, unsigned forgotten);

// Plays the game out with a built-in player, which was made for the sandbox's scenario.
bool sandbox_player_wins(Sandbox *sandbox, Player *player, uint64_t seed);
