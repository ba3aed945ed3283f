// Typed values, and the messages for those that will not do.
#include "match/scenario_json_node.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const LIST_NAMES[ID_LISTS] = {"sides",        "nations",    "weather_types",
                                                 "target_types", "move_types", "unit_classes",
                                                 "unit_types",   "tags"};

static void append(ScenarioError *error, const char *format, va_list values) {
  size_t length = strlen(error->text);
  vsnprintf(error->text + length, sizeof error->text - length, format, values);
}

__attribute__((format(printf, 2, 3))) static void print(ScenarioError *error, const char *format,
                                                        ...) {
  va_list values;
  va_start(values, format);
  append(error, format, values);
  va_end(values);
}

static void print_path(ScenarioError *error, const Node *node) {
  if (!node->parent) return;
  print_path(error, node->parent);
  if (node->key)
    print(error, "%s%s", node->parent->parent ? "." : "", node->key);
  else
    print(error, "[%d]", node->index);
}

void node_fail(const Node *node, const char *format, ...) {
  ScenarioError *error = node->reader->error;
  error->text[0] = '\0';
  print_path(error, node);
  print(error, "%s: ", node->parent ? "" : "the scenario");
  va_list values;
  va_start(values, format);
  append(error, format, values);
  va_end(values);
  // Quoted ids go to terminals, and may have been cut in the middle of a character.
  for (char *c = error->text; *c; c++)
    if (*c < ' ' || *c > '~') *c = '?';
  longjmp(node->reader->failure, 1);
}

static void expect(const Node *node, bool holds, const char *what) {
  if (!holds) node_fail(node, node->json ? "must be %s" : "is missing; it must be %s", what);
}

Node node_field(const Node *object, const char *key) {
  expect(object, json_is_object(object->json), "an object");
  return (Node){object->reader, json_object_get(object->json, key), object, key, 0};
}

Node node_item(const Node *list, int index) {
  return (Node){list->reader, json_array_get(list->json, index), list, NULL, index};
}

bool node_exists(const Node *node) {
  return node->json && !json_is_null(node->json);
}

int node_length(const Node *list, int min, int max) {
  expect(list, json_is_array(list->json), "a list");
  size_t length = json_array_size(list->json);
  if (length < (size_t)min || length > (size_t)max)
    node_fail(list, "has %zu items, but must have %d to %d", length, min, max);
  return (int)length;
}

int node_int(const Node *node, int min, int max) {
  expect(node, json_is_integer(node->json), "a whole number");
  json_int_t value = json_integer_value(node->json);
  if (value < min || value > max)
    node_fail(node, "is %lld, but must be from %d to %d", (long long)value, min, max);
  return (int)value;
}

const char *node_string(const Node *node) {
  expect(node, json_is_string(node->json), "a string");
  return json_string_value(node->json);
}

int node_choice(const Node *node, const char *const *names, int count) {
  int index = name_index(names, count, node_string(node));
  if (index == NONE)
    node_fail(node, "\"%.64s\" is not a known value, such as \"%s\"", node_string(node), names[0]);
  return index;
}

Hex node_hex(const Node *node) {
  node_length(node, 2, 2);
  Node x = node_item(node, 0), y = node_item(node, 1);
  int column = node_int(&x, 0, INT32_MAX);
  return hex_at(&node->reader->scenario->map, column, node_int(&y, 0, INT32_MAX));
}

static char *copy_string(const Node *node) {
  const char *text = node_string(node);
  return strcpy(scenario_allocate(node->reader->scenario, strlen(text) + 1, 1), text);
}

char *node_define(const Node *node, IdList list) {
  json_t *ids = node->reader->ids[list];
  const char *id = node_string(node);
  if (!*id || strlen(id) > 256) node_fail(node, "must have 1 to 256 bytes");
  if (json_object_get(ids, id)) node_fail(node, "\"%.64s\" is in %s twice", id, LIST_NAMES[list]);
  json_object_set_new_nocheck(ids, id, json_integer((json_int_t)json_object_size(ids)));
  return copy_string(node);
}

int node_lookup(const Node *node, IdList list) {
  const json_t *index = json_object_get(node->reader->ids[list], node_string(node));
  if (!index) node_fail(node, "\"%.64s\" is not one of %s", node_string(node), LIST_NAMES[list]);
  return (int)json_integer_value(index);
}

int field_int(const Node *object, const char *key, int min, int max) {
  Node node = node_field(object, key);
  return node_int(&node, min, max);
}

bool field_bool(const Node *object, const char *key) {
  Node node = node_field(object, key);
  expect(&node, json_is_boolean(node.json), "true or false");
  return json_is_true(node.json);
}

char *field_text(const Node *object, const char *key) {
  Node node = node_field(object, key);
  return copy_string(&node);
}

unsigned field_set(const Node *object, const char *key, const char *const *names, int count) {
  Node list = node_field(object, key);
  unsigned set = 0;
  for (int i = 0, length = node_length(&list, 0, 1000); i < length; i++) {
    Node item = node_item(&list, i);
    set |= 1u << node_choice(&item, names, count);
  }
  return set;
}

char *field_define(const Node *object, IdList list) {
  Node node = node_field(object, "id");
  return node_define(&node, list);
}

int field_lookup(const Node *object, const char *key, IdList list) {
  Node node = node_field(object, key);
  return node_lookup(&node, list);
}

int field_lookup_or_none(const Node *object, const char *key, IdList list) {
  Node node = node_field(object, key);
  return node_exists(&node) ? node_lookup(&node, list) : NONE;
}

void *field_list(const Node *object, const char *key, int min, int max, size_t item_size,
                 ItemReader *read, int *count) {
  Node list = node_field(object, key);
  *count = node_length(&list, min, max);
  char *items = scenario_allocate(object->reader->scenario, *count, item_size);
  for (int i = 0; i < *count; i++) {
    Node item = node_item(&list, i);
    read(&item, items + i * item_size);
  }
  return items;
}
