// The calls of the REST API (openapi.yaml), whether they come over HTTP or down the pipe.
#pragma once

#include "program/table.h"

// Takes over a request that has its viewer and its body, and carries it out at the table or at one
// that was imagined there. `target` is a path with any query. A request that comes with a fault is
// refused with it, unless its path or method is wrong.
void routes_submit(Table *table, Request *request, const char *method, const char *target);

// The method that a path takes, or NULL if it is none of the API's.
const char *routes_method(const char *target);

// The HTTP status of an answered request.
int routes_status(const Request *request);

// An operation: the body is a `RolloutRequest`.
bool routes_rollout(Request *request);
