#include "match/input.h"

#include <math.h>

bool whole_number_from_json(const json_t *json, int64_t min, int64_t max, int64_t *number) {
  double value = json_number_value(json);
  if (!json_is_number(json) || value != floor(value)) return false;
  if (value < (double)min || value > (double)max) return false;
  *number = (int64_t)value;
  return true;
}

bool hex_from_json(const Map *map, const json_t *json, Hex *hex) {
  int64_t x, y;
  if (json_array_size(json) != 2) return false;
  if (!whole_number_from_json(json_array_get(json, 0), -MAX_SEED, MAX_SEED, &x)) return false;
  if (!whole_number_from_json(json_array_get(json, 1), -MAX_SEED, MAX_SEED, &y)) return false;
  *hex = hex_at(map, x, y);
  return true;
}

json_t *input_parse(const char *bytes, size_t length, Fault *fault) {
  if (length == 0) bytes = "";
  size_t mark = byte_order_mark_length(bytes, length);
  json_error_t error;
  json_t *json =
      json_loadb(bytes + mark, length - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
  if (!json)
    fail(fault, "bad_json", "The body is not JSON: %s (line %d, column %d).", error.text,
         error.line, error.column);
  return json;
}

const json_t *input_member(const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  return json_is_null(value) ? NULL : value;
}

bool input_check_keys(const json_t *json, const char *what, const char *const *keys, Fault *fault) {
  int count = 0;
  while (keys[count]) count++;
  const char *key, *unknown = NULL;
  json_t *value;
  json_object_foreach((json_t *)json, key, value) {
    if (name_index(keys, count, key) == NONE) unknown = key;
  }
  if (json_is_object(json) && !unknown) return true;
  if (unknown)
    fail(fault, "bad_request", "%s has no field \"%.60s\".", what, unknown);
  else
    fail(fault, "bad_request", "%s must be an object.", what);
  for (int i = 0; i < count; i++)
    fail(fault, fault->code, "%s%s %s%s", fault->message, i ? "," : " Its fields are", keys[i],
         i + 1 == count ? "." : "");
  return false;
}
