// The `survey` command: chooses the start of a draft tour or the towns of a draft offensive, or
// proves or measures a finished one.
#include <stdio.h>

#include "match/scenario_json.h"
#include "offensives/muster.h"
#include "offensives/rivals.h"
#include "operations/postmortem.h"
#include "operations/survey.h"
#include "program/commands.h"

enum {
  DEEPEST_MEASURED = 8,
  WIDEST_BEAM = 4096,
  MOST_TRIES = 1000000,
  MEASURED_FORGETFUL_GAMES = 20,
  AUDITED_GAMES = 2
};

static json_t *choose_start(const Scenario *draft, json_t *request, Fault *fault) {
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

static json_t *choose_towns(const Scenario *draft, json_t *request, Fault *fault) {
  int tries;
  if (json_unpack(request, "{si}", "tries", &tries) != 0 || tries < 0 || tries > MOST_TRIES) {
    fail(fault, "bad_job", "A survey wants a number of tries, of at most %d.", MOST_TRIES);
    return NULL;
  }
  Muster muster;
  if (!muster_towns(&muster, draft, tries)) return json_null();
  json_t *towns = json_array();
  for (Towns rest = muster.towns; rest; rest &= rest - 1) {
    Hex hex = draft->flags[__builtin_ctzll(rest)].hex;
    json_array_append_new(towns,
                          json_pack("[ii]", hex_x(&draft->map, hex), hex_y(&draft->map, hex)));
  }
  return json_pack("{so si}", "towns", towns, "horizon", muster.horizon);
}

typedef struct {
  bool lookahead[1 + DEEPEST_MEASURED]; // by depth, from NEAREST_FIRST
  int forgetful_wins;
} Measures;

// The forgetful games take other seeds than those that chose the operation.
static Measures measure_tour(const Scenario *scenario, uint64_t seed) {
  Measures measures = {0};
  Trial *trial = trial_new(scenario);
  for (int depth = NEAREST_FIRST; depth <= DEEPEST_MEASURED; depth++)
    measures.lookahead[depth] = trial_lookahead_wins(trial, depth);
  for (int game = 0; game < MEASURED_FORGETFUL_GAMES; game++)
    measures.forgetful_wins += trial_forgetful_wins(trial, mix(seed, game));
  trial_free(trial);
  return measures;
}

static Measures measure_offensive(const Scenario *scenario, uint64_t seed) {
  Measures measures = {0};
  Staff *staff = staff_new(scenario), *rest = staff_new(scenario);
  Sandbox sandbox;
  sandbox_init(&sandbox, scenario);
  Situation start;
  situation_of(&start, &staff->front, sandbox_start(&sandbox));
  staff_wins(staff, &start, BOTH_BRANCHES);
  for (int game = 0; game < MEASURED_FORGETFUL_GAMES; game++)
    measures.forgetful_wins += muster_forgetful_wins(staff, &sandbox, start.left, mix(seed, game));
  for (int depth = NEAREST_FIRST; depth <= DEEPEST_MEASURED; depth++)
    measures.lookahead[depth] =
        rival_wins(staff, rest, start, operation_branch(scenario).of[0], depth);
  sandbox_release(&sandbox);
  staff_free(staff);
  staff_free(rest);
  return measures;
}

static json_t *measure(const Scenario *scenario, uint64_t seed) {
  Measures measures =
      (scenario->operation->is_offensive ? measure_offensive : measure_tour)(scenario, seed);
  json_t *lookahead = json_array();
  for (int depth = 1; depth <= DEEPEST_MEASURED; depth++)
    json_array_append_new(lookahead, json_boolean(measures.lookahead[depth]));
  int audited = 0, misjudged = 0;
  for (int game = 0; game < AUDITED_GAMES; game++) {
    Audit audit = postmortem_audit(scenario, mix(seed, game));
    audited += audit.positions;
    misjudged += audit.misjudged;
  }
  return json_pack("{si si so sb sf}", "audited", audited, "misjudged", misjudged, "lookahead",
                   lookahead, "nearest_first", measures.lookahead[NEAREST_FIRST], "forgetful",
                   (double)measures.forgetful_wins / MEASURED_FORGETFUL_GAMES);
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
    answer =
        (scenario->operation->is_offensive ? choose_towns : choose_start)(scenario, wanted, fault);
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
