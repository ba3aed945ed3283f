// Mutates one value of one line and leaves the JSON whole, so that most inputs get past the parser.
#include <assert.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

void fuzz_expect_json(Text *text) {
  json_t *json = json_loadb(text->bytes, text->length, JSON_REJECT_DUPLICATES, NULL);
  assert(json);
  json_decref(json);
  text->length = 0;
}

static size_t pick(uint64_t *random, size_t count) {
  *random = mix(*random, 0);
  return count ? *random % count : 0;
}

// A value inside a list or an object.
typedef struct {
  json_t *parent, *value;
  const char *key;
  size_t index;
} Spot;

static Spot pick_spot(json_t *parent, uint64_t *random) {
  Spot spot = {parent, NULL, NULL,
               pick(random, json_array_size(parent) + json_object_size(parent))};
  void *member = json_object_iter(parent);
  for (size_t i = 0; member && i < spot.index; i++) member = json_object_iter_next(parent, member);
  spot.key = json_object_iter_key(member);
  spot.value = member ? json_object_iter_value(member) : json_array_get(parent, spot.index);
  bool deeper = json_array_size(spot.value) + json_object_size(spot.value) > 0 && pick(random, 6);
  return deeper ? pick_spot(spot.value, random) : spot;
}

static json_t *replacement(json_t *root, const json_t *old, uint64_t *random) {
  static const json_int_t EDGES[] = {-32769, -32768, -1,   0,     1,     99,        127,     250,
                                     255,    256,    1000, 32767, 65536, INT32_MAX, MAX_SEED};
  if (json_is_boolean(old)) return json_boolean(json_is_false(old));
  if (json_is_integer(old) && pick(random, 2)) return json_integer((json_int_t)pick(random, 24));
  if (json_is_integer(old)) return json_integer(EDGES[pick(random, COUNT_OF(EDGES))]);
  json_t *other = NULL;
  for (int tries = 0; tries < 4 && (!other || json_typeof(other) != json_typeof(old)); tries++)
    other = pick_spot(root, random).value;
  return json_deep_copy(other);
}

static void mutate_json(json_t *root, uint64_t *random) {
  Spot spot = pick_spot(root, random);
  size_t choice = pick(random, 8);
  if (!spot.value) return;
  if (choice == 0 && spot.key)
    json_object_del(spot.parent, spot.key);
  else if (choice == 0)
    json_array_remove(spot.parent, spot.index);
  else if (choice == 1 && !spot.key)
    json_array_append_new(spot.parent, json_deep_copy(spot.value));
  else if (spot.key)
    json_object_set_new(spot.parent, spot.key, replacement(root, spot.value, random));
  else
    json_array_set_new(spot.parent, spot.index, replacement(root, spot.value, random));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  uint64_t random = seed;
  size_t start = pick(&random, size), end = start;
  while (start > 0 && data[start - 1] != '\n') start--;
  while (end < size && data[end] != '\n') end++;
  json_t *line = pick(&random, 5) ? json_loadb((char *)data + start, end - start, 0, NULL) : NULL;
  if (!line) return LLVMFuzzerMutate(data, size, most);
  mutate_json(line, &random);
  Text text = {0};
  put_json(&text, NULL, line);
  text_add(&text, (char *)data + end, size - end);
  if (start + text.length <= most) {
    memcpy(data + start, text.bytes, text.length);
    size = start + text.length;
  }
  text_release(&text);
  json_decref(line);
  return size;
}
