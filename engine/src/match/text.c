#include "match/text.h"

#include <stdarg.h>
#include <stdio.h>

const char *const LAYER_WORDS[LAYERS] = {"ground", "air"};

void text_release(Text *text) {
  free(text->bytes);
  *text = (Text){0};
}

void text_grow(Text *text, size_t more) {
  text->capacity = 2 * (text->length + more) + 64;
  text->bytes = reallocate(text->bytes, text->capacity, 1);
}

// Makes room for `length` bytes and a NUL, and returns where they go.
static char *room(Text *text, size_t length) {
  if (text->capacity - text->length <= length) text_grow(text, length);
  return text->bytes + text->length;
}

static void add_char(Text *text, char c) {
  *room(text, 1) = c;
  text->length++;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  va_start(arguments, format);
  vsnprintf(room(text, length), length + 1, format, arguments);
  va_end(arguments);
  text->length += length;
}

const char *text_string(Text *text) {
  *room(text, 0) = '\0';
  return text->bytes;
}

void text_add_int(Text *text, int64_t value) {
  enum { MOST_DIGITS = 20 };
  if (value < 0) add_char(text, '-');
  uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
  size_t digits = 1;
  for (uint64_t higher = rest / 10; higher > 0; higher /= 10) digits++;
  char *out = room(text, MOST_DIGITS);
  for (size_t i = digits; i-- > 0; rest /= 10) out[i] = (char)('0' + rest % 10);
  text->length += digits;
}

// The length of the well-formed UTF-8 sequence (RFC 3629) above ASCII at `s`, or 0.
static size_t sequence_length(const unsigned char *s) {
  size_t length = s[0] < 0xc2 ? 0 : s[0] < 0xe0 ? 2 : s[0] < 0xf0 ? 3 : s[0] < 0xf5 ? 4 : 0;
  int low = s[0] == 0xe0 ? 0xa0 : s[0] == 0xf0 ? 0x90 : 0x80;
  int high = s[0] == 0xed ? 0x9f : s[0] == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
    if (s[i] < low || s[i] > high) return 0;
  return length;
}

static bool is_plain(unsigned char c) {
  return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
}

// Messages quote what callers sent, cut to length, so broken UTF-8 must not break the JSON.
static void add_quoted(Text *text, const char *string) {
  add_char(text, '"');
  for (const unsigned char *s = (const unsigned char *)string; *s;) {
    size_t length = 0;
    while (is_plain(s[length])) length++;
    if (length == 0) length = sequence_length(s);
    if (length > 0)
      text_add(text, (const char *)s, length);
    else if (*s == '"' || *s == '\\')
      text_printf(text, "\\%c", *s);
    else
      text_printf(text, "\\u%04x", *s < 0x80 ? *s : 0xfffd);
    s += length > 0 ? length : 1;
  }
  add_char(text, '"');
}

void put_key(Text *text, const char *key) {
  char last = text->length > 0 ? text->bytes[text->length - 1] : '[';
  if (last != '[' && last != '{' && last != ':') add_char(text, ',');
  if (!key) return;
  size_t length = strlen(key);
  char *out = room(text, length + 3);
  out[0] = '"';
  memcpy(out + 1, key, length);
  memcpy(out + 1 + length, "\":", 2);
  text->length += length + 3;
}

void put_name(Text *text, const char *name) {
  put_string(text, NULL, name);
  add_char(text, ':');
}

void put_raw(Text *text, const char *key, const char *json, size_t length) {
  put_key(text, key);
  text_add(text, json, length);
}

void put_int(Text *text, const char *key, int64_t value) {
  put_key(text, key);
  text_add_int(text, value);
}

void put_bool(Text *text, const char *key, bool value) {
  put_key(text, key);
  text_add_string(text, value ? "true" : "false");
}

void put_string(Text *text, const char *key, const char *value) {
  put_key(text, key);
  if (value)
    add_quoted(text, value);
  else
    text_add_string(text, "null");
}

void put_hex(Text *text, const char *key, const Map *map, Hex hex) {
  put_key(text, key);
  add_char(text, '[');
  text_add_int(text, hex_x(map, hex));
  add_char(text, ',');
  text_add_int(text, hex_y(map, hex));
  add_char(text, ']');
}

void put_layer(Text *text, const char *key, Layer layer) {
  put_string(text, key, LAYER_WORDS[layer]);
}

static int add_dumped(const char *bytes, size_t length, void *text) {
  text_add(text, bytes, length);
  return 0;
}

void put_json(Text *text, const char *key, const json_t *value) {
  put_key(text, key);
  json_dump_callback(value, add_dumped, text, JSON_COMPACT | JSON_ENCODE_ANY);
}

static Nest open_nest(Text *text, const char *key, char opener, char closer) {
  size_t start = text->length;
  put_key(text, key);
  add_char(text, opener);
  return (Nest){start, text->length, closer};
}

Nest put_array(Text *text, const char *key) {
  return open_nest(text, key, '[', ']');
}

Nest put_object(Text *text, const char *key) {
  return open_nest(text, key, '{', '}');
}

void put_end(Text *text, Nest nest) {
  add_char(text, nest.closer);
}

void put_end_or_drop(Text *text, Nest nest) {
  if (text->length == nest.inside)
    text->length = nest.start;
  else
    put_end(text, nest);
}
