// Chooses a share for each column so that together they take the towns, by branch and bound.
#pragma once

#include "offensives/atlas.h"

// One column's choice, which serves in one branch of the weather or, if made early, in both.
typedef struct {
  Shares shares;
  unsigned branches; // a bit for each
  int column;
  Share chosen;
} Choice;

enum { MAX_CHOICES = BRANCHES * MAX_COLUMNS };

// Whether all but `spared` of the towns can be taken in each branch that a choice serves. If so, it
// sets `chosen` in each. Each share weighed is taken from `effort`, and below 0 it gives up.
bool cover_find(Choice *choices, int count, Towns towns, int spared, int64_t *effort);

// Chooses so as to take as many of the towns as can be taken, in one branch, and returns them.
Towns cover_most(Choice *choices, int count, Towns towns, int64_t *effort);

// The shares that a search with simple bounds tries before it has taken every town, or `most`. It
// counts towns, sees which only one column can still take, and settles the column with the fewest
// shares first, its largest first. That is how an able planner works who has no computer.
int cover_count_tries(Choice *choices, int count, Towns towns, int most);
