// The value function that `master` learned with: what each camp can expect of a position.
//
// Each unit and each objective goes through a small layer of its own, and the sums of what comes
// out go through two more. It reads the whole truth, so no player may use it. Nothing in it names a
// map or a unit type. After a change to a feature, run `npm run fit` and then `npm run fit:value`.
#pragma once

#include "analysis/points.h"
#include "players/layer.h"
#include "rules/state.h"

// The friends of the side to move, and the rest.
enum { MOVING, WAITING, PARTIES };

// How a side has played so far. It holds what the dice should have given and not what they gave,
// which lets the value function tell a strong player from a lucky one.
typedef struct {
  float moves, attacks, kills, losses; // the last two as forecast
  float chances, strays; // good attacks that it left unmade, and moves away from the enemy
} Manner;

// Takes note of an accepted order, before it is played.
void manner_note(Manner manners[MAX_SIDES], const State *state, const Order *order);

// A larger party is described by its first units and objectives alone.
enum { MOST_PIECES = 32, MOST_PLACES = 8 };
enum { OVERALL_FEATURES = 81, PIECE_FEATURES = 44, PLACE_FEATURES = 24 };

typedef struct {
  float overall[OVERALL_FEATURES];
  int piece_counts[PARTIES], place_counts[PARTIES];
  float places[PARTIES][MOST_PLACES][PLACE_FEATURES];
  float pieces[PARTIES][MOST_PIECES][PIECE_FEATURES];
} Portrait;

// `manners` is by side. With NULL, both sides are taken to play as `master` does.
void portrait_take(Portrait *portrait, const State *state, const Manner *manners,
                   const PointsTable *table);

// Each is a share from 0 to 1. The margin is the moving party's, moved up from -1 to 1.
typedef enum { HEAD_MOVING, HEAD_WAITING, HEAD_MARGIN, HEADS } Head;

enum { PART_WIDTH = 32, JOINED = 2 * PARTIES * PART_WIDTH + OVERALL_FEATURES };
enum { TRUNK_WIDTH = 64, TOP_WIDTH = 32 };

typedef struct {
  float piece[PARTIES][PIECE_FEATURES][PART_WIDTH], piece_bias[PARTIES][PART_WIDTH];
  float place[PARTIES][PLACE_FEATURES][PART_WIDTH], place_bias[PARTIES][PART_WIDTH];
  float trunk[JOINED][TRUNK_WIDTH], trunk_bias[TRUNK_WIDTH];
  float top[TRUNK_WIDTH][TOP_WIDTH], top_bias[TOP_WIDTH];
  float heads[HEADS][TOP_WIDTH], head_bias[HEADS];
} ValueLayers;

enum { VALUE_WEIGHTS = sizeof(ValueLayers) / sizeof(float) };

typedef union {
  ValueLayers layers;
  float all[VALUE_WEIGHTS];
} ValueNetwork;

// The sums of the parts are scaled by this.
#define PART_SCALE 0.25f

// What the layers held. Learning needs more than the heads.
typedef struct {
  float pieces[PARTIES][MOST_PIECES][PART_WIDTH], places[PARTIES][MOST_PLACES][PART_WIDTH];
  float joined[JOINED], trunk[TRUNK_WIDTH], top[TOP_WIDTH], heads[HEADS];
} ValueActivity;

void value_load(ValueNetwork *network);
void value_run(const ValueNetwork *network, const Portrait *portrait, ValueActivity *activity);

// What a side can expect, or what it got. Its margin is the share of its strength that it keeps,
// less the share that its enemies keep.
typedef struct {
  double points, margin;
} Worth;

// From the heads for a position in which `mover` is to move.
Worth worth_of_heads(const float heads[HEADS], const Scenario *scenario, int mover, int side);

// Of a game that is over, or else by the network. `manners` is as portrait_take has it.
Worth worth_of_position(const ValueNetwork *network, const State *state, const Manner *manners,
                        const PointsTable *table, int side);

// Of a game that is over.
Worth worth_of_result(const State *state, const PointsTable *table, int side);
