// Reads a scenario's victory conditions. Its sides and units are read by then.
#include "match/scenario_json_node.h"

enum { MAX_CONDITIONS = 256, MAX_TESTS = 256, MAX_ESCAPE_HEXES = 100000 };

static const char *const TESTS[] = {
    "control_all_hexes", "control_hex",   "control_hex_num", "turns_left",      "units_killed",
    "units_saved",       "units_escaped", "always",          "more_objectives", "more_units"};

// A tag that no unit has gets the index that none has.
static int read_tag(const Node *node) {
  Node tag = node_field(node, "tag");
  const json_t *tags = node->reader->ids[IDS_TAGS],
               *index = json_object_get(tags, node_string(&tag));
  return index ? (int)json_integer_value(index) : (int)json_object_size(tags);
}

static int count_tagged(const Scenario *scenario, int tag) {
  int count = 0;
  for (int i = 0; i < scenario->unit_count; i++) count += scenario->units[i].tag == tag;
  return count;
}

static void read_escape(const Node *node, VictoryTest *test) {
  Scenario *scenario = node->reader->scenario;
  Node hexes = node_field(node, "hexes"), count = node_field(node, "count");
  for (int i = 0, length = node_length(&hexes, 0, MAX_ESCAPE_HEXES); i < length; i++) {
    Node item = node_item(&hexes, i);
    Hex hex = node_hex(&item);
    if (hex != NONE) hexset_add(scenario->escape_hexes, hex);
  }
  if (node_exists(&count)) test->count = node_int(&count, 0, INT32_MAX);
  if (!field_bool(node, "remove")) return;
  test->removal = node->reader->removals++;
  if (test->removal >= MAX_ESCAPE_TESTS)
    node_fail(node, "at most %d tests may remove units", MAX_ESCAPE_TESTS);
}

static void read_test(const Node *node, void *item) {
  VictoryTest *test = item;
  Node kind = node_field(node, "test"), at = node_field(node, "at"), tag = node_field(node, "tag");
  *test = (VictoryTest){
      .kind = (TestKind)node_choice(&kind, TESTS, COUNT_OF(TESTS)),
      .side = field_lookup_or_none(node, "side", IDS_SIDES),
      .tag = NONE,
      .hex = NONE,
      .removal = NONE,
  };
  switch (test->kind) {
  case TEST_CONTROL_HEX: test->hex = node_hex(&at); break;
  case TEST_CONTROL_HEX_NUM:
  case TEST_TURNS_LEFT: test->count = field_int(node, "count", INT32_MIN, INT32_MAX); break;
  case TEST_UNITS_KILLED:
    if (node_exists(&tag)) test->tag = read_tag(node);
    break;
  case TEST_UNITS_SAVED:
  case TEST_UNITS_ESCAPED:
    test->tag = read_tag(node);
    test->count = count_tagged(node->reader->scenario, test->tag);
    if (test->kind == TEST_UNITS_ESCAPED) read_escape(node, test);
    break;
  default: break;
  }
}

static Outcome read_outcome(const Node *node) {
  Outcome outcome = {.label = field_text(node, "label")};
  outcome.message = field_text(node, "message");
  outcome.winner = field_lookup_or_none(node, "winner", IDS_SIDES);
  return outcome;
}

static void read_condition(const Node *node, void *item) {
  VictoryCondition *condition = item;
  condition->outcome = read_outcome(node);
  condition->all =
      field_list(node, "all", 0, MAX_TESTS, sizeof(VictoryTest), read_test, &condition->all_count);
  condition->any =
      field_list(node, "any", 0, MAX_TESTS, sizeof(VictoryTest), read_test, &condition->any_count);
}

void scenario_json_read_victory(const Node *root) {
  static const char *const CHECKS[] = {"every_turn", "last_turn"};
  Scenario *scenario = root->reader->scenario;
  Node victory = node_field(root, "victory");
  Node check = node_field(&victory, "check"), otherwise = node_field(&victory, "otherwise");
  scenario->escape_hexes =
      scenario_allocate(scenario, hexset_words(&scenario->map), sizeof(uint64_t));
  scenario->check_every_turn = node_choice(&check, CHECKS, COUNT_OF(CHECKS)) == 0;
  scenario->conditions =
      field_list(&victory, "conditions", 0, MAX_CONDITIONS, sizeof(VictoryCondition),
                 read_condition, &scenario->condition_count);
  scenario->otherwise = read_outcome(&otherwise);
  scenario->end_when_no_units = field_bool(root, "end_when_no_units");
}
