// A position is worth the mean value after `master` has played both sides for a few turns from it,
// each with what that side had seen so far. So the worth before a turn is that of the turn that
// `master` would have played, and the change over the real turn, less its luck, is what the side's
// own orders did. Every figure of a review comes from this one measure.
#include "analysis/review.h"

#include <math.h>

#include "players/master.h"

enum { SIDES = 2, ROUNDS_AHEAD = 3, PLAYOUTS = 48, MOST_UNITS = 20, MOST_TURNS = 24 };

// Beside the scatter of the playouts: the standard error of the value function where they stop, and
// that of a turn's luck, as a share of it. A turn's error is so many standard errors.
static const double VALUE_ERROR = 0.025, LUCK_ERROR = 0.3, STANDARD_ERRORS = 2.5;

typedef struct {
  double mean, variance; // the latter of the mean
} Judgement;

// One side turn, as far as the record has it.
typedef struct {
  int turn, side, begin, end;
  bool whole, deployment;
  double luck;
  Judgement before, after;
} Half;

typedef struct {
  const PlayedGame *played;
  int side;
  Appraiser *appraiser;
  State *branch;
  View *views[SIDES];
  Player *witnesses[SIDES]; // they remember what each side has seen of the real game
  Player *players[SIDES];
} Study;

const char *review_obstacle(const Scenario *scenario) {
  if (scenario->side_count != SIDES || side_is_friend(scenario, 0, 1))
    return "it is not a fight between two sides";
  int units[SIDES] = {0}, objectives = 0;
  for (const UnitSetup *unit = scenario->units; unit < scenario->units + scenario->unit_count;
       unit++) {
    if (++units[scenario->nations[unit->nation].side] > MOST_UNITS)
      return "a side has more than 20 units";
    if (scenario->types[unit->type].profile.flags & UNIT_SWIMMING) return "it has ships";
  }
  if (scenario->turn_limit > MOST_TURNS) return "it is longer than 24 turns";
  for (int i = 0; i < scenario->flag_count; i++) objectives += scenario->flags[i].objective;
  if (scenario->tag_count > 0 || objectives == 0) return "it is not decided by objectives";
  return NULL;
}

static Study study_new(const PlayedGame *played, int side, const PointsTable *table) {
  const Scenario *scenario = played->scenario;
  Study study = {
      .played = played,
      .side = side,
      // No side's turn is thrown afresh as one, so that luck is measured alike for every player.
      .appraiser = appraiser_new(scenario, (const char *[SIDES]){0}, side, table, LUCK_VERSION),
      .branch = state_new(scenario),
  };
  study.appraiser->of_masters = true;
  for (int i = 0; i < SIDES; i++) {
    study.views[i] = view_new(scenario, i);
    study.witnesses[i] = player_of_kind(&MASTER_PLAYER, scenario, i, played->seed);
    study.players[i] = player_of_kind(&MASTER_PLAYER, scenario, i, played->seed);
  }
  return study;
}

static void study_release(Study *study) {
  for (int i = 0; i < SIDES; i++) {
    player_free(study->witnesses[i]);
    player_free(study->players[i]);
    view_free(study->views[i]);
  }
  appraiser_free(study->appraiser);
  state_free(study->branch);
}

static Game branch_off(Study *study, const State *from, uint64_t seed) {
  state_copy(study->branch, from);
  for (int i = 0; i < SIDES; i++) {
    player_reset(study->players[i], seed);
    player_copy_memory(study->players[i], study->witnesses[i]);
  }
  return (Game){.state = study->branch, .dice = {.seed = seed}};
}

static Order play_order(Study *study, Game *game) {
  int side = game->state->side;
  view_update(study->views[side], game->state);
  Order order = player_next(study->players[side], study->views[side]);
  game_play(game, &order);
  return order;
}

// The playouts from just before and just after a turn of the side stop at the same point, so that
// what the value function makes of that point is no part of their difference.
static Judgement judge(Study *study, const State *state) {
  if (state->outcome) return (Judgement){appraiser_value(study->appraiser, state), 0};
  int last = state->turn + ROUNDS_AHEAD - (state->side < study->side);
  double sum = 0, squares = 0;
  for (int i = 0; i < PLAYOUTS; i++) {
    Game game = branch_off(study, state, mix(~study->played->seed, i));
    while (!game.state->outcome && (game.state->turn < last || game.state->side != study->side))
      play_order(study, &game);
    double value = appraiser_value(study->appraiser, game.state);
    sum += value;
    squares += value * value;
  }
  double mean = sum / PLAYOUTS;
  return (Judgement){mean, fmax(0, squares / PLAYOUTS - mean * mean) / (PLAYOUTS - 1)};
}

// The orders of `master` for the side's turn, with the game's own dice.
static void suggest(Study *study, const State *state, ReviewMoment *moment) {
  moment->reserve = allocate(state->reserve_count, sizeof(Unit));
  for (const Unit *unit = state->reserve; unit < state->reserve + state->reserve_count; unit++)
    if (unit->side == study->side) moment->reserve[moment->reserve_count++] = *unit;
  Game game = branch_off(study, state, study->played->seed);
  while (!game.state->outcome) {
    Order order = play_order(study, &game);
    if (order.kind == ORDER_END_TURN) return;
    moment->suggested = reallocate(moment->suggested, moment->suggested_count + 1, sizeof order);
    moment->suggested[moment->suggested_count++] = order;
  }
}

static Half follow_half(Study *study, Game *game, int next, Judgement before) {
  const State *state = game->state;
  Half half = {state->turn, state->side, next, next, false, state->deployment, 0, before, before};
  double luck = study->appraiser->account.luck;
  while (half.end < study->played->count && !half.whole) {
    const Order *order = &study->played->orders[half.end++];
    view_update(study->views[half.side], state);
    master_watch(study->witnesses[half.side], study->views[half.side]);
    appraiser_play(study->appraiser, game, order);
    half.whole = order->kind == ORDER_END_TURN || state->outcome;
  }
  half.luck = study->appraiser->account.luck - luck;
  half.after = judge(study, state);
  return half;
}

static double play_of(const Half *half) {
  return half->after.mean - half->before.mean - half->luck;
}

static double error_of(const Half *half) {
  double luck = LUCK_ERROR * half->luck;
  return STANDARD_ERRORS * sqrt(half->before.variance + half->after.variance + luck * luck +
                                VALUE_ERROR * VALUE_ERROR);
}

static void add_to_turns(Review *review, const Half *half, bool own) {
  if (review->turn_count == 0 || review->turns[review->turn_count - 1].turn != half->turn)
    review->turns[review->turn_count++] = (ReviewTurn){.turn = half->turn};
  ReviewTurn *turn = &review->turns[review->turn_count - 1];
  turn->end = half->end;
  turn->expected = half->after.mean;
  turn->luck += half->luck;
  if (own) turn->own = play_of(half), turn->error = error_of(half);
}

static bool was_suggested(const PlayedGame *played, const ReviewMoment *moment) {
  if (moment->suggested_count != moment->end - moment->begin) return false;
  for (int i = 0; i < moment->suggested_count; i++)
    if (!order_equal(&moment->suggested[i], &played->orders[moment->begin + i])) return false;
  return true;
}

static void drop_last_moment(Review *review) {
  ReviewMoment *moment = &review->moments[--review->moment_count];
  free(moment->suggested);
  free(moment->reserve);
}

Review review_game(const PlayedGame *played, int side, const PointsTable *table) {
  const Scenario *scenario = played->scenario;
  Study study = study_new(played, side, table);
  Game game = {.state = state_new(scenario), .dice = {.seed = played->seed}};
  game_start(&game);
  appraiser_start(study.appraiser, &game);
  Half half = {.after = judge(&study, game.state)};
  Review review = {
      .start = half.after.mean,
      .turns = allocate(scenario->turn_limit, sizeof(ReviewTurn)),
      .moments = allocate(scenario->turn_limit, sizeof(ReviewMoment)),
  };
  for (ReviewMoment *named = NULL; half.end < played->count;) {
    bool own = game.state->side == side && !game.state->deployment;
    ReviewMoment moment = {.turn = game.state->turn, .begin = half.end};
    if (own) suggest(&study, game.state, &moment);
    half = follow_half(&study, &game, half.end, half.after);
    add_to_turns(&review, &half, own);
    // A turn that the enemy's real answer made good, as when waiting set an ambush, was no error.
    if (named && named->cost - play_of(&half) <= named->error) drop_last_moment(&review);
    named = NULL;
    if (!own) continue;
    moment.end = half.end - (played->orders[half.end - 1].kind == ORDER_END_TURN);
    moment.cost = -play_of(&half);
    moment.error = error_of(&half);
    review.moments[review.moment_count++] = moment;
    if (half.whole && moment.cost > moment.error && !was_suggested(played, &moment))
      named = &review.moments[review.moment_count - 1];
    else
      drop_last_moment(&review);
  }
  state_free(game.state);
  study_release(&study);
  return review;
}

void review_release(Review *review) {
  while (review->moment_count > 0) drop_last_moment(review);
  free(review->moments);
  free(review->turns);
}
