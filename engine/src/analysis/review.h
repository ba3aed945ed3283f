// A game as one side's expected points, turn by turn, and its turns beside those of `search`.
#pragma once

#include "analysis/luck.h"

typedef struct {
  int turn;              // from 0
  int end;               // how many orders had been played when it ended
  double expected, luck; // the points expected then, and the luck of this turn alone
} ReviewTurn;

// One turn of the side.
typedef struct {
  int turn;
  int begin, end; // its orders, without the one that ends it
  double cost;    // how much more `search` would have expected, luck aside
  Order *suggested;
  int suggested_count;
} ReviewMoment;

typedef struct {
  double start;
  ReviewTurn *turns;
  ReviewMoment *moments;
  int turn_count, moment_count;
} Review;

Review review_game(const PlayedGame *played, int side, const PointsTable *table);
void review_release(Review *review);
