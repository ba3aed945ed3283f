// A turn is worth the mean value of the position after the other sides have answered it as `cpu`
// would, less the luck of the turn itself. `search` plays it from the side's view, as in a game.
#include "analysis/review.h"

enum { SEARCH_TRIES = 4, ANSWERS = 24 };

typedef struct {
  int side;
  uint64_t seed;
  Appraiser *appraiser;
  State *opening, *branch, *answered;
  Account at_opening;
  View *views[MAX_SIDES];
  Player *players[MAX_SIDES]; // `search` for the side, and `cpu` for the others
} Study;

static Study study_new(const PlayedGame *played, int side, const PointsTable *table) {
  const Scenario *scenario = played->scenario;
  Study study = {
      .side = side,
      .seed = played->seed,
      .appraiser = appraiser_new(scenario, played->players, side, table),
      .opening = state_new(scenario),
      .branch = state_new(scenario),
      .answered = state_new(scenario),
  };
  for (int i = 0; i < scenario->side_count; i++) {
    study.views[i] = view_new(scenario, i);
    study.players[i] = player_new(i == side ? "search" : "cpu", scenario, i, played->seed);
  }
  return study;
}

static void study_release(Study *study) {
  for (int i = 0; i < study->opening->scenario->side_count; i++) {
    player_free(study->players[i]);
    view_free(study->views[i]);
  }
  appraiser_free(study->appraiser);
  state_free(study->opening);
  state_free(study->branch);
  state_free(study->answered);
}

static Game branch_off(Study *study, State *state, const State *from, uint64_t seed) {
  state_copy(state, from);
  for (int i = 0; i < from->scenario->side_count; i++) player_reset(study->players[i], seed);
  return (Game){.state = state, .dice = {.seed = seed}};
}

static Order next_order(Study *study, const State *state) {
  view_update(study->views[state->side], state);
  return player_next(study->players[state->side], study->views[state->side]);
}

// `state` is the position after the side's turn, which the appraiser has followed. Every turn that
// is compared meets the same answering dice.
static double worth_of_turn(Study *study, const State *state) {
  Account *account = &study->appraiser->account;
  Account kept = *account;
  double total = 0;
  for (int i = 0; i < ANSWERS; i++, *account = kept) {
    Game game = branch_off(study, study->answered, state, mix(~study->seed, i));
    while (!game.state->outcome && game.state->side != study->side) {
      Order order = next_order(study, game.state);
      observer_note(&account->observer, game.state, &order);
      game_play(&game, &order);
    }
    total += appraiser_value(study->appraiser, game.state);
  }
  return total / ANSWERS - (kept.luck - study->at_opening.luck);
}

static void suggest(ReviewMoment *moment, const Order *order) {
  moment->suggested = reallocate(moment->suggested, moment->suggested_count + 1, sizeof *order);
  moment->suggested[moment->suggested_count++] = *order;
}

// The first try has the game's own dice, and its orders are the ones suggested.
static double worth_of_search(Study *study, ReviewMoment *moment) {
  Account kept = study->appraiser->account;
  double total = 0;
  for (int i = 0; i < SEARCH_TRIES; i++) {
    study->appraiser->account = study->at_opening;
    uint64_t seed = i == 0 ? study->seed : mix(study->seed, i);
    Game game = branch_off(study, study->branch, study->opening, seed);
    for (bool ended = false; !ended && !game.state->outcome;) {
      Order order = next_order(study, game.state);
      ended = order.kind == ORDER_END_TURN;
      if (i == 0 && !ended) suggest(moment, &order);
      appraiser_play(study->appraiser, &game, &order);
    }
    total += worth_of_turn(study, game.state);
  }
  study->appraiser->account = kept;
  return total / SEARCH_TRIES;
}

// Plays the side turn that begins with order `next`, as far as the record has it, and returns the
// order after it. Only a whole turn of the side becomes a moment.
static int follow_side_turn(Study *study, Game *game, const PlayedGame *played, int next,
                            Review *review) {
  const State *state = game->state;
  bool judged = state->side == study->side && !state->deployment, ended = false;
  ReviewMoment moment = {.turn = state->turn, .begin = next};
  state_copy(study->opening, state);
  study->at_opening = study->appraiser->account;
  for (; next < played->count && !ended; next++) {
    ended = played->orders[next].kind == ORDER_END_TURN;
    appraiser_play(study->appraiser, game, &played->orders[next]);
  }
  if (judged && (ended || state->outcome)) {
    moment.end = next - ended;
    double worth = worth_of_turn(study, state);
    moment.cost = worth_of_search(study, &moment) - worth;
    review->moments[review->moment_count++] = moment;
  }
  return next;
}

Review review_game(const PlayedGame *played, int side, const PointsTable *table) {
  const Scenario *scenario = played->scenario;
  Study study = study_new(played, side, table);
  Game game = {.state = state_new(scenario), .dice = {.seed = played->seed}};
  game_start(&game);
  appraiser_start(study.appraiser, &game);
  Review review = {
      .start = appraiser_value(study.appraiser, game.state),
      .turns = allocate(scenario->turn_limit, sizeof(ReviewTurn)),
      .moments = allocate(scenario->turn_limit, sizeof(ReviewMoment)),
  };
  for (int next = 0; next < played->count;) {
    int turn = game.state->turn;
    double luck = study.appraiser->account.luck;
    while (next < played->count && game.state->turn == turn)
      next = follow_side_turn(&study, &game, played, next, &review);
    review.turns[review.turn_count++] =
        (ReviewTurn){turn, next, appraiser_value(study.appraiser, game.state),
                     study.appraiser->account.luck - luck};
  }
  state_free(game.state);
  study_release(&study);
  return review;
}

void review_release(Review *review) {
  for (int i = 0; i < review->moment_count; i++) free(review->moments[i].suggested);
  free(review->moments);
  free(review->turns);
}
