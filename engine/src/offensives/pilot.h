// Drives one column through its towns in a given order, hex by hex, with the most time in hand.
#pragma once

#include "offensives/front.h"

typedef struct {
  int count;
  uint8_t towns[MAX_TOWNS]; // from the last back to the first
} Itinerary;

typedef struct {
  const Front *front;
  int column, branch;
  int end;         // the turn by which it must be done
  Itinerary known; // that the table is for, as it is for any tail of it
  // By towns to go, turn and cell: the least fuel that will do.
  uint8_t (*needs)[MAX_OPERATION_TURNS + 1][MAX_CELLS];
} Pilot;

// Sets it to those towns of an itinerary that are left, and returns how many they are.
int pilot_follow(Pilot *pilot, const Itinerary *itinerary, Towns left, int end);

bool pilot_arrives(const Pilot *pilot, int to_go, Column at);

// The column after its turn. It stops on no cell that another column of the situation is on.
Column pilot_drive(const Pilot *pilot, int to_go, Column at, const Situation *others);
