// Puts a refusal into the contract's code, and into words that say what would be legal instead.
#pragma once

#include "match/fault.h"
#include "view/options.h"

// Uses only the side's view, so it tells nothing that its state does not.
void refusal_explain(Fault *fault, View *view, const Order *order, Refusal refusal);
