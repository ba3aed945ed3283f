// A scenario as games share it: read once, and freed with the last of them.
#pragma once

#include "match/fault.h"
#include "rules/scenario.h"

// Only one thread may hold and release a source. Any may read it.
typedef struct Source {
  Scenario *scenario;
  Text json;           // as it was given, which is far smaller than its parsed form
  struct Source *base; // if set, it has the JSON, and most of the scenario's lists
  int users;
} Source;

// Each has one user, the caller. The first is NULL for a scenario that is not valid.
Source *source_from_json(const json_t *json, Fault *fault);
Source *source_derive(Source *base, Scenario *scenario);

Source *source_hold(Source *source);
void source_release(Source *source);

// Whether a record's scenario is this one.
bool source_matches(const Source *source, json_t *json);

// The members of the scenario that are public.
void source_write_public(Text *out, const Source *source);
