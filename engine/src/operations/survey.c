#include "operations/survey.h"

enum {
  MOST_SLACK = 3, // turns that a start could be put off by
  FORGETFUL_GAMES = 48,
  FORGETFUL_LOSSES = 9,
  RANDOM_GAMES = 200,     // of which it may win one
  TRIES = 4,              // of a home's starts that forgive slips
  SHALLOW = 4,            // a look-ahead up to this costs less to try than the forgetful games
  NEAREST_FIRST_WINS = 4, // it may, where a horizon this short would do
  DEEP_TRIALS = 4,        // in a draft; each home has one at most, since its starts are much alike
};

static bool forgives_slips(Trial *trial) {
  int losses = 0;
  for (int game = 0; game < FORGETFUL_GAMES; game++) {
    losses += !trial_forgetful_wins(trial, game);
    if (losses > min_int(FORGETFUL_LOSSES, 3 + game / 5)) return false;
  }
  return true;
}

static bool defies_chance(Trial *trial) {
  Player *player = player_new("random", &trial->sandbox.scenario, PLANNING_SIDE, 0);
  int wins = 0;
  for (int game = 0; game < RANDOM_GAMES; game++) wins += trial_player_wins(trial, player, game);
  player_free(player);
  return wins <= 1;
}

static bool needs_reports(Trial *trial) {
  int count = trial->sandbox.scenario.operation->outlook_count;
  for (int i = 0; i < count; i++)
    if (!trial_misled_wins(trial, i)) return true;
  return count == 0;
}

static bool needs_help(Trial *trial) {
  const Formations *all = &trial->solver->sweeper.formations;
  bool has_help = all->support_count > 1 || all->spots[all->spot_count - 1].afloat;
  return !has_help ||
         !lookahead_wins_alone(trial->lookahead, trial->start, trial->turn, trial->branch);
}

// Whether it is won in every branch, and would not be if it began much later.
static bool is_tight(Trial *trial) {
  const Branch unknown = {{NONE, NONE, NONE}};
  return solver_wins(trial->solver, trial->start, trial->turn, unknown) &&
         !solver_wins(trial->solver, trial->start, trial->turn + MOST_SLACK + 1, unknown);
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

// Moves the trial to the latest start from its home that meets all but the deep look-aheads.
static bool find_start(Trial *trial, const Wanted *wanted) {
  const Formations *all = &trial->solver->sweeper.formations;
  int turns = all->scenario->turns, shallow = min_int(SHALLOW, wanted->least_horizon - 1);
  int first = trial->start.formation - formation_spot(all, trial->start.formation) * all->fuels;
  int tries = 0;
  for (trial->turn = min_int(wanted->last_turn, turns - wanted->least_turns);
       trial->turn >= max_int(0, turns - wanted->most_turns); trial->turn--)
    for (int spot = 0; spot < all->spot_count; spot++) {
      trial->start.formation = first + spot * all->fuels;
      if (!is_starting_place(trial) || !is_tight(trial)) continue;
      if (!needs_reports(trial) || !forgives_slips(trial)) continue;
      if (++tries > TRIES) return false;
      if (needs_help(trial) && trial_horizon(trial, shallow) > shallow && defies_chance(trial))
        return true;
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
    if (wanted->least_horizon > NEAREST_FIRST_WINS && trial_lookahead_wins(trial, NEAREST_FIRST))
      continue;
    tried++;
    int horizon = trial_horizon(trial, wanted->most_horizon);
    if (horizon < wanted->least_horizon || horizon > wanted->most_horizon) continue;
    start = (Start){all->spots[formation_spot(all, trial->start.formation)].hex,
                    draft->flags[all->objectives[home]].hex, trial->turn, horizon};
    break;
  }
  trial_free(trial);
  return start;
}

bool survey_proves(const Scenario *scenario) {
  Trial *trial = trial_new(scenario);
  Player *solver = player_new("solver", &trial->sandbox.scenario, PLANNING_SIDE, 0);
  bool won = true;
  for (int branch = 0; branch < 1 << scenario->operation->outlook_count; branch++) {
    for (int i = 0; i < MAX_OUTLOOKS; i++) trial->branch.of[i] = branch >> i & 1;
    won = won && trial_player_wins(trial, solver, 0);
  }
  player_free(solver);
  trial_free(trial);
  return won;
}
