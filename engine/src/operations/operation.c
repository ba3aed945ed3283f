// The branches of an operation's weather.
#include "operations/operation.h"

#include <string.h>

Branch operation_branch(const Scenario *scenario) {
  Branch branch = {{0}};
  for (int i = 0; i < scenario->operation->outlook_count; i++) {
    const Outlook *outlook = &scenario->operation->outlooks[i];
    branch.of[i] = memcmp(outlook->weathers[1], scenario->turn_weather + outlook->from,
                          outlook->length * sizeof(int)) == 0;
  }
  return branch;
}

Branch operation_told(const Operation *operation, Branch branch, int turn) {
  for (int i = 0; i < operation->outlook_count; i++)
    if (operation->outlooks[i].told > turn) branch.of[i] = NONE;
  return branch;
}

int operation_weather(const Scenario *scenario, Branch branch, int turn) {
  for (int i = 0; i < scenario->operation->outlook_count; i++) {
    const Outlook *outlook = &scenario->operation->outlooks[i];
    if (turn >= outlook->from && turn < outlook->from + outlook->length)
      return outlook->weathers[branch.of[i]][turn - outlook->from];
  }
  return scenario->turn_weather[turn];
}
