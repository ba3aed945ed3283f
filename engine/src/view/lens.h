// The inside of a view. Only the view layer may include this.
#pragma once

#include "rules/state.h"
#include "view/view.h"

struct View {
  const Scenario *scenario;
  int side;
  unsigned friends; // a bit for each side whose units it knows fully
  const State *state;
  bool to_move;
  const uint64_t *seen; // the state's while the side moves, else `survey`
  uint64_t *survey;
  uint64_t observers; // a hash of all that the survey depends on
  Lookout *lookout;
  Reach *reach;
  UnitRef *near;
  int near_capacity;
};

static inline bool lens_is_friend(const View *view, int side) {
  return view->friends >> side & 1;
}
