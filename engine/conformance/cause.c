#include "replay.h"
const char *cause_of(const Replay *replay, const Order *theirs, const Order *ours) {
  (void)replay, (void)theirs, (void)ours;
  return "unexplained";
}
