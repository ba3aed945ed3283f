// Playing a game: a state, its dice and whoever listens.
//
//   Game game = {.state = state_new(scenario), .dice = {.seed = seed}, .sink = NULL};
//   game_start(&game);
//   while (!game.state->outcome) game_play(&game, &order);
#pragma once

#include "rules/dice.h"
#include "rules/event.h"
#include "rules/order.h"
#include "rules/state.h"

typedef struct {
  State *state;
  Dice dice;
  const EventSink *sink; // or NULL
} Game;

// Begins the first side turn of a new state.
void game_start(Game *game);

// Plays one order for the side to move, then releases the unit, so that it takes the flag that it
// stands on. Ending a turn releases every unit of the side and begins the next side turn.
// A refused order changes nothing and emits nothing.
Refusal game_play(Game *game, const Order *order);

// What game_play would answer.
Refusal game_check(const State *state, const Order *order);

// Whether any order of a kind can be given now.
Refusal game_check_kind(const State *state, OrderKind kind);

// The steps of game_play, which a trace of the original calls one by one. After ORDER_END_TURN,
// game_next_turn begins the next side turn or ends the game.
Refusal game_apply(Game *game, const Order *order);
void game_release(Game *game, UnitRef ref);
void game_next_turn(Game *game);
