#include "operations/survey.h"

enum {
  // Turns that a start could be put off by.
  LEAST_SLACK = 2,
  MOST_SLACK = 3,
  FORGETFUL_GAMES = 80,
  FORGETFUL_LOSSES = 14,
  RANDOM_GAMES = 200, // of which it may win one
  // The starts from one home are much alike, so the work on each home is bounded.
  WORK_FOR_A_HOME = 900,
  TRIES_FOR_A_HOME = 6,
  DEEP_TRIALS = 8, // in a draft, one at most for each home
  SHALLOW = 4,     // a look-ahead up to this is cheap to try
};

static bool forgives_slips(Trial *trial) {
  int losses = 0;
  for (int game = 0; game < FORGETFUL_GAMES; game++) {
    losses += !trial_forgetful_wins(trial, game);
    if (losses > min_int(FORGETFUL_LOSSES, 3 + game / 6)) return false;
  }
  return true;
}

static bool defies_chance(Trial *trial) {
  Player *player = player_new("random", &trial->sandbox.scenario, PLANNING_SIDE, 0);
  int wins = 0;
  for (int game = 0; game < RANDOM_GAMES; game++) {
    trial_begin(trial);
    wins += sandbox_player_wins(&trial->sandbox, player, game);
  }
  player_free(player);
  return wins <= 1;
}

static bool needs_reports(Trial *trial) {
  int count = trial->sandbox.scenario.operation->outlook_count;
  for (int i = 0; i < count; i++)
    if (!trial_misled_wins(trial, i)) return true;
  return count == 0;
}

// A ferry on its own need not be needed.
static bool needs_help(Trial *trial) {
  const Formations *all = &trial->solver->sweeper.formations;
  return all->support_count == 1 ||
         !lookahead_wins_alone(trial->lookahead, trial->start, trial->turn, trial->branch);
}

static bool is_sure(Trial *trial, int late) {
  Branch unknown = operation_told(trial->sandbox.scenario.operation, trial->branch, NONE);
  return solver_wins(trial->solver, trial->start, trial->turn + late, unknown);
}

// Out of the patrol's way, with no flag but the side's own, and open in any weather.
static bool is_starting_place(const Trial *trial) {
  const Formations *all = &trial->solver->sweeper.formations;
  const Scenario *scenario = all->scenario;
  const Spot *spot = &all->spots[formation_spot(all, trial->start.formation)];
  int objective = formations_objective_at(all, spot->hex);
  int move_type = scenario->types[all->lead->type].profile.move_type;
  for (int i = 0; i < scenario->weather_count; i++)
    if (scenario->weathers[i].move_cost[move_type][scenario->map.tiles[spot->hex]] ==
        COST_IMPASSABLE)
      return false;
  return !spot->afloat && (objective == NONE || trial->start.taken >> objective & 1) &&
         formation_is_possible(all, trial->start.formation, trial->turn) &&
         !formations_is_exposed(all, spot->hex, trial->turn);
}

// Moves the trial to the first branch that will do.
static bool find_branch(Trial *trial, const Wanted *wanted) {
  const Scenario *draft = trial->solver->sweeper.formations.scenario;
  for (int flips = 0; flips < 1 << draft->operation->outlook_count; flips++) {
    trial->branch = operation_branch(draft);
    for (int i = 0; i < MAX_OUTLOOKS; i++) trial->branch.of[i] ^= flips >> i & 1;
    if (needs_reports(trial) && forgives_slips(trial) && !trial_beam_wins(trial, wanted->beam))
      return true;
  }
  return false;
}

// Moves the trial to the latest start from its home that meets all but the deep look-aheads.
static bool find_start(Trial *trial, const Wanted *wanted) {
  const Formations *all = &trial->solver->sweeper.formations;
  int turns = all->scenario->turns, shallow = min_int(SHALLOW, wanted->least_horizon - 1);
  int first = trial->start.formation - formation_spot(all, trial->start.formation) * all->fuels;
  int tries = 0;
  trial->work = 0;
  for (trial->turn = min_int(wanted->last_turn, turns - wanted->least_turns);
       trial->turn >= max_int(0, turns - wanted->most_turns); trial->turn--)
    for (int spot = 0; spot < all->spot_count; spot++) {
      if (trial->work > WORK_FOR_A_HOME) return false;
      trial->start.formation = first + spot * all->fuels;
      if (!is_starting_place(trial) || !is_sure(trial, 0) || !is_sure(trial, LEAST_SLACK) ||
          is_sure(trial, MOST_SLACK + 1) || !find_branch(trial, wanted))
        continue;
      if (needs_help(trial) && trial_horizon(trial, shallow) > shallow && defies_chance(trial))
        return true;
      if (++tries == TRIES_FOR_A_HOME) return false;
    }
  return false;
}

Start survey_starts(const Scenario *draft, const Wanted *wanted) {
  Trial *trial = trial_new(draft);
  const Formations *all = &trial->solver->sweeper.formations;
  Start start = {.hex = NONE};
  for (int home = 0, tried = 0; home < all->objective_count && tried < DEEP_TRIALS; home++) {
    trial->start.taken = 1u << home;
    if (!find_start(trial, wanted)) continue;
    tried++;
    int horizon = trial_horizon(trial, wanted->most_horizon);
    if (horizon < wanted->least_horizon || horizon > wanted->most_horizon) continue;
    start = (Start){all->spots[formation_spot(all, trial->start.formation)].hex,
                    draft->flags[all->objectives[home]].hex, trial->turn, horizon, trial->branch};
    break;
  }
  trial_free(trial);
  return start;
}

bool survey_proves(const Scenario *scenario) {
  Sandbox sandbox;
  sandbox_init(&sandbox, scenario);
  Player *solver = player_new("solver", &sandbox.scenario, PLANNING_SIDE, 0);
  bool won = true;
  for (int bits = 0; won && bits < 1 << scenario->operation->outlook_count; bits++) {
    Branch branch;
    for (int i = 0; i < MAX_OUTLOOKS; i++) branch.of[i] = bits >> i & 1;
    sandbox_follow(&sandbox, scenario, branch);
    sandbox_start(&sandbox);
    won = sandbox_player_wins(&sandbox, solver, 0);
  }
  player_free(solver);
  sandbox_release(&sandbox);
  return won;
}
