// Orders as the contract's `Action`.
#pragma once

#include "match/fault.h"
#include "rules/order.h"
#include "rules/scenario.h"

// Checks the shape only, and fails with `bad_action`. A hex off the map or an unknown unit type is
// left for the rules to refuse.
bool order_from_json(Order *order, const Scenario *scenario, json_t *json, Fault *fault);

// The order must be one that the rules accepted.
void order_write(Text *out, const char *key, const Scenario *scenario, const Order *order);
