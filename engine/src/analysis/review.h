// A game as `master` judges it: the points that one side could expect after each side turn if both
// sides played on as `master` does, and the turns in which the side clearly threw points away.
#pragma once

#include "analysis/luck.h"

typedef struct {
  int turn;              // from 0
  int end;               // how many orders had been played when it ended
  double expected, luck; // the points expected then, and the luck of this turn alone
  double own, error; // what the side's own orders added, luck aside, and how far that may be off
} ReviewTurn;

// One turn of the side.
typedef struct {
  int turn;
  int begin, end;     // its orders, without the one that ends it
  double cost, error; // the `own` of its turn, as a loss, and that turn's `error`
  Order *suggested;
  Unit *reserve; // the side's units that were waiting to be deployed
  int suggested_count, reserve_count;
} ReviewMoment;

typedef struct {
  double start;
  ReviewTurn *turns;
  ReviewMoment *moments; // the turns whose loss is beyond their error, in the order of play
  int turn_count, moment_count;
} Review;

// Why games of a scenario cannot be judged, as a clause; or NULL if they can.
const char *review_obstacle(const Scenario *scenario);

Review review_game(const PlayedGame *played, int side, const PointsTable *table);
void review_release(Review *review);
