// Reading typed values out of a scenario's JSON. A value that will not do ends the reading, by
// longjmp, with a message that gives its path.
#pragma once

#include <setjmp.h>

#include "match/scenario_json.h"

// The lists whose items have ids.
typedef enum {
  IDS_SIDES,
  IDS_NATIONS,
  IDS_WEATHER_TYPES,
  IDS_TARGET_TYPES,
  IDS_MOVE_TYPES,
  IDS_UNIT_CLASSES,
  IDS_UNIT_TYPES,
  IDS_TAGS,
  ID_LISTS,
} IdList;

typedef struct {
  Scenario *scenario;
  ScenarioError *error;
  jmp_buf failure;
  json_t *ids[ID_LISTS]; // each an object from id to index
  int removals;          // escape tests so far that remove units
} Reader;

// A value, which may be missing, and the way to it. It must not outlive its parent.
typedef struct Node {
  Reader *reader;
  const json_t *json;
  const struct Node *parent;
  const char *key; // NULL for an item of a list
  int index;
} Node;

_Noreturn void node_fail(const Node *node, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

Node node_field(const Node *object, const char *key);
Node node_item(const Node *list, int index);

// Whether it is there, and not null.
bool node_exists(const Node *node);

int node_length(const Node *list, int min, int max);
int node_int(const Node *node, int min, int max);
const char *node_string(const Node *node);
int node_choice(const Node *node, const char *const *names, int count);

// NONE if it is off the map.
Hex node_hex(const Node *node);

// Gives an id the next index of its list, and returns a copy that the scenario owns.
char *node_define(const Node *node, IdList list);
int node_lookup(const Node *node, IdList list);

// The same for the field of an object. A text is copied, and a set is a bit for each name.
int field_int(const Node *object, const char *key, int min, int max);
bool field_bool(const Node *object, const char *key);
char *field_text(const Node *object, const char *key);
unsigned field_set(const Node *object, const char *key, const char *const *names, int count);
char *field_define(const Node *object, IdList list);
int field_lookup(const Node *object, const char *key, IdList list);
int field_lookup_or_none(const Node *object, const char *key, IdList list);

// Reads each item of a list into a new array that the scenario owns.
typedef void ItemReader(const Node *node, void *item);
void *field_list(const Node *object, const char *key, int min, int max, size_t item_size,
                 ItemReader *read, int *count);

// The parts of a scenario: its terrain and unit types, and its victory conditions.
void scenario_json_read_tables(const Node *root);
void scenario_json_read_victory(const Node *root);

// Once all the rest is read.
void scenario_json_read_operation(const Node *root);
