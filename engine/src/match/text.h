// A growing buffer, and JSON written straight into it.
//
// Each put_ function writes one member, or with a NULL key one item of an array, and the comma
// before it if one is needed. Keys are written as they are: put_name takes one that needs escaping.
#pragma once

#include <jansson.h>
#include <string.h>

#include "rules/hex.h"

// Start with {0}. The bytes do not end in a NUL.
typedef struct {
  char *bytes;
  size_t length, capacity;
} Text;

void text_release(Text *text);
void text_grow(Text *text, size_t more);

static inline void text_add(Text *text, const char *bytes, size_t length) {
  if (text->capacity - text->length <= length) text_grow(text, length);
  if (length > 0) memcpy(text->bytes + text->length, bytes, length);
  text->length += length;
}

static inline void text_add_string(Text *text, const char *string) {
  text_add(text, string, strlen(string));
}

void text_add_int(Text *text, int64_t value);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The bytes as a C string, until the next change.
const char *text_string(Text *text);

// Skips the byte-order mark with which some editors and shells begin UTF-8.
static inline size_t byte_order_mark_length(const char *bytes, size_t length) {
  return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

void put_key(Text *text, const char *key);
void put_name(Text *text, const char *name); // its value follows, with a NULL key
void put_raw(Text *text, const char *key, const char *json, size_t length);
void put_int(Text *text, const char *key, int64_t value);
void put_bool(Text *text, const char *key, bool value);
void put_string(Text *text, const char *key, const char *value); // NULL is null
void put_hex(Text *text, const char *key, const Map *map, Hex hex);
void put_layer(Text *text, const char *key, Layer layer);
void put_json(Text *text, const char *key, const json_t *value);

// An array or object that is being written.
typedef struct {
  size_t start, inside;
  char closer;
} Nest;

Nest put_array(Text *text, const char *key);
Nest put_object(Text *text, const char *key);
void put_end(Text *text, Nest nest);
// Ends it, or takes it back, key and all, if it is empty.
void put_end_or_drop(Text *text, Nest nest);

extern const char *const LAYER_WORDS[LAYERS];
