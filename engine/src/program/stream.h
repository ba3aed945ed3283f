// Runs the event loop of a host, with its pipe on stdin and stdout.
#pragma once

#include "match/fault.h"

// Returns only with a fault. The process exits when stdin closes, which the system sees to however
// the launcher dies.
void stream_run(Fault *fault);
