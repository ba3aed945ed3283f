// Reading the JSON that callers send.
#pragma once

#include "match/fault.h"

// The largest whole number that JavaScript holds exactly.
#define MAX_SEED INT64_C(9007199254740991)

// Reads a whole number from `min` to `max`, however JSON spells it.
bool whole_number_from_json(const json_t *json, int64_t min, int64_t max, int64_t *number);

// Reads `[x, y]`, which gives NONE if it is off the map.
bool hex_from_json(const Map *map, const json_t *json, Hex *hex);

// Any JSON value, or NULL on failure.
json_t *input_parse(const char *bytes, size_t length, Fault *fault);

// An object's member, or NULL if it is missing or null.
const json_t *input_member(const json_t *object, const char *key);

// Refuses all but an object whose members are among `keys`, which end with NULL.
bool input_check_keys(const json_t *json, const char *what, const char *const *keys, Fault *fault);
