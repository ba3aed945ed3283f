// Reads what makes a scenario an operation, and checks that the solver can take it on.
#include <string.h>

#include "match/scenario_json_node.h"
#include "offensives/front.h"
#include "operations/formation.h"

static void read_weather(const Node *node, void *item) {
  *(int *)item = node_lookup(node, IDS_WEATHER_TYPES);
}

static void read_outlook(const Node *node, void *item) {
  const Scenario *scenario = node->reader->scenario;
  Outlook *outlook = item;
  outlook->from = field_int(node, "from", 2, scenario->turns) - 1;
  if (node->index > 0 && outlook->from < outlook[-1].from + outlook[-1].length)
    node_fail(node, "must begin after the one before it has ended");
  outlook->told = field_int(node, "told", 1, outlook->from) - 1;
  outlook->weathers[0] = field_list(node, "either", 1, scenario->turns - outlook->from, sizeof(int),
                                    read_weather, &outlook->length);
  outlook->weathers[1] = field_list(node, "or", outlook->length, outlook->length, sizeof(int),
                                    read_weather, &outlook->length);
  for (int i = 0; i < 2; i++)
    if (memcmp(outlook->weathers[i], scenario->turn_weather + outlook->from,
               outlook->length * sizeof(int)) == 0)
      return;
  node_fail(node, "the scenario's weather must be one of its two");
}

static void read_stop(const Node *node, void *item) {
  if (!hex_is_inner(&node->reader->scenario->map, *(Hex *)item = node_hex(node)))
    node_fail(node, "is off the map or on its border");
}

static const char *flaw_of(const Scenario *scenario) {
  if (scenario->side_count != 2 || scenario->options.fog || scenario->options.deployment_turn ||
      !scenario->options.weather || !scenario->check_every_turn)
    return "needs two sides, weather, victory checked every turn, no fog and no deployment turn";
  if (!scenario->operation->is_offensive) return formations_init(&(Formations){0}, scenario);
  Front front;
  const char *flaw = front_init(&front, scenario);
  front_release(&front);
  return flaw;
}

void scenario_json_read_operation(const Node *root) {
  Scenario *scenario = root->reader->scenario;
  Node node = node_field(root, "operation");
  if (!node_exists(&node)) return;
  if (scenario->turns > MAX_OPERATION_TURNS)
    node_fail(&node, "lasts at most %d turns", MAX_OPERATION_TURNS);
  Operation *operation = scenario_allocate(scenario, 1, sizeof *operation);
  scenario->operation = operation;
  operation->outlooks = field_list(&node, "outlooks", 0, MAX_OUTLOOKS, sizeof(Outlook),
                                   read_outlook, &operation->outlook_count);
  Node patrol = node_field(&node, "patrol");
  int stops;
  if (node_exists(&patrol))
    operation->patrol = field_list(&node, "patrol", scenario->turns, scenario->turns, sizeof(Hex),
                                   read_stop, &stops);
  operation->hopeless = scenario->otherwise;
  operation->hopeless.message = "The operation can no longer be won";
  Node offensive = node_field(&node, "offensive");
  operation->is_offensive = node_exists(&offensive) && field_bool(&node, "offensive");
  const char *flaw = flaw_of(scenario);
  if (flaw) node_fail(&node, "%s", flaw);
}
