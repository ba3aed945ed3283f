// Plays a tour under the real rules, from any start, with the solver or a lesser player.
#pragma once

#include "operations/beam.h"
#include "operations/solver.h"

// What came of one turn.
typedef struct {
  uint64_t key;  // of all that decided it, where it is remembered
  Position next; // unless the game is over
  int8_t orders; // that were planned
  bool over, won;
} Played;

typedef struct {
  Solver *solver;
  Lookahead *lookahead;
  Beam *beam;
  Sandbox sandbox;
  Played remembered[1 << 15]; // the solver's turns, which recur from game to game
  Branch branch;              // of the weather; the scenario's at first
  Position start;             // of each game, with its turn; the scenario's at first
  int turn;
  int work; // done so far, in games of the solver
} Trial;

Trial *trial_new(const Scenario *scenario);
void trial_free(Trial *trial);

// Begins a game in the sandbox.
const State *trial_begin(Trial *trial);

// The solver, which fails to give one order in twenty.
bool trial_forgetful_wins(Trial *trial, uint64_t seed);

// The solver, which takes one outlook's report the wrong way round until the weather
// shows it.
bool trial_misled_wins(Trial *trial, int outlook);

// `depth` is a number of turns, or NEAREST_FIRST.
bool trial_lookahead_wins(Trial *trial, int depth);

// Whether a beam of 1, 4, 16 and so on up to `width` lines wins. None does of width 0.
bool trial_beam_wins(Trial *trial, int width);

// The least depth that wins, of 1 to 8, 10, 12, 16, 20 and so on. It gives up, with some
// larger number, once that is beyond `most`.
int trial_horizon(Trial *trial, int most);
