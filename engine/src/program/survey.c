// The `survey` command: chooses the start of a draft operation, or proves or measures a finished
// one.
#include <stdio.h>

#include "match/scenario_json.h"
#include "operations/postmortem.h"
#include "operations/survey.h"
#include "program/commands.h"

enum { DEEPEST_MEASURED = 8, WIDEST_BEAM = 4096, MEASURED_FORGETFUL_GAMES = 20 };

static json_t *choose(const Scenario *draft, json_t *request, Fault *fault) {
  Wanted wanted;
  if (json_unpack(request, "{si s[ii] s[ii] si}", "beam", &wanted.beam, "turns",
                  &wanted.least_turns, &wanted.most_turns, "horizon", &wanted.least_horizon,
                  &wanted.most_horizon, "last_turn", &wanted.last_turn) != 0 ||
      wanted.least_turns < 1 || wanted.most_turns < 1 || wanted.last_turn < 1 ||
      wanted.beam > WIDEST_BEAM || wanted.most_horizon > MAX_OPERATION_TURNS) {
    fail(fault, "bad_job",
         "A survey wants a range of turns, one of horizons, a beam and a last turn.");
    return NULL;
  }
  wanted.last_turn--;
  Start start = survey_starts(draft, &wanted);
  if (start.hex == NONE) return json_null();
  json_t *branch = json_array();
  for (int i = 0; i < draft->operation->outlook_count; i++)
    json_array_append_new(branch, json_integer(start.branch.of[i]));
  return json_pack("{so s[ii] s[ii] si si}", "branch", branch, "home",
                   hex_x(&draft->map, start.home), hex_y(&draft->map, start.home), "at",
                   hex_x(&draft->map, start.hex), hex_y(&draft->map, start.hex), "turn",
                   start.turn + 1, "horizon", start.horizon);
}

// The forgetful games take other seeds than those that chose the start.
static json_t *measure(const Scenario *scenario, uint64_t seed) {
  Trial *trial = trial_new(scenario);
  json_t *lookahead = json_array();
  for (int depth = 1; depth <= DEEPEST_MEASURED; depth++)
    json_array_append_new(lookahead, json_boolean(trial_lookahead_wins(trial, depth)));
  int wins = 0;
  for (int game = 0; game < MEASURED_FORGETFUL_GAMES; game++)
    wins += trial_forgetful_wins(trial, mix(seed, game));
  Audit audit = postmortem_audit(trial, seed);
  json_t *json =
      json_pack("{si si so sb sf}", "audited", audit.positions, "misjudged", audit.misjudged,
                "lookahead", lookahead, "nearest_first", trial_lookahead_wins(trial, NEAREST_FIRST),
                "forgetful", (double)wins / MEASURED_FORGETFUL_GAMES);
  trial_free(trial);
  return json;
}

bool command_survey(const json_t *job, Fault *fault) {
  ScenarioError error;
  Scenario *scenario = scenario_from_json(json_object_get(job, "scenario"), &error);
  if (!scenario) return fail(fault, "bad_scenario", "The scenario is not valid: %s.", error.text);
  json_t *wanted = json_object_get(job, "wanted"), *seed = json_object_get(job, "seed"),
         *answer = NULL;
  if (!scenario->operation)
    fail(fault, "bad_job", "Only an operation can be surveyed.");
  else if (wanted)
    answer = choose(scenario, wanted, fault);
  else if (seed)
    answer = measure(scenario, json_integer_value(seed));
  else
    answer = json_boolean(survey_proves(scenario));
  if (answer) {
    json_dumpf(answer, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
    putchar('\n');
    json_decref(answer);
  }
  scenario_free(scenario);
  return !fault->code;
}
