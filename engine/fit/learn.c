// Plays games and learns from each: the value function by TD(λ) (Sutton, 1988), and the policy by
// the advantages that follow from it (Schulman et al., 2016). Each attack is also thrown afresh a
// few times, and its luck taken out of both, which leaves far less noise to average away.
#include <stdio.h>

#include "fit.h"

enum { THROWS = 2, GAMES_PER_STEP = 8, REPORTS = 20, MOST_MOMENTS = 2048 };

// How much of a later surprise is passed back over each moment.
static const float VALUE_LAMBDA = 0.93f, POLICY_LAMBDA = 0.85f;

// Both sides' points, and the first side's margin.
typedef struct {
  float points[2], margin;
} Prospect;

// The start of a side turn, or the end of an attack.
typedef struct {
  Example *example;
  int mover;
  Prospect value, foreseen; // the latter is its mean over fresh dice
} Moment;

typedef struct {
  const Lessons *lessons;
  const Policy *policy;
  const ValueNetwork *network;
  Pupil *pupil;
  Critic *critic;
  const Ground *ground;
  State *trial;
  Manner manners[MAX_SIDES];
  bool of_masters; // as an Appraiser has it
  uint64_t stream;
  int count;
  Moment moments[MOST_MOMENTS];
  float advantages[MOST_MOMENTS][2];
} Learner;

static int choose_by_chance(void *context, int side, const Decision *decision) {
  Learner *learner = context;
  return pupil_choose(learner->pupil, decision, side, learner->count - 1);
}

static Prospect blend(Prospect a, Prospect b, float scale) {
  return (Prospect){{a.points[0] + scale * b.points[0], a.points[1] + scale * b.points[1]},
                    a.margin + scale * b.margin};
}

// A side that has wiped out its enemy has them all.
static double share_of_objectives(const State *state, int side) {
  Mission mission = odds_mission(state->scenario, state->flags, state->turn, side);
  if (!state->sides[side].units || !state->sides[!side].units) return state->sides[side].units > 0;
  return (double)mission.held / max_int(1, mission.held + mission.hostile);
}

static Worth reward_of(const Learner *learner, const State *state, int side) {
  Worth worth = worth_of_result(state, &learner->ground->table, side);
  worth.points += learner->lessons->objectives * (share_of_objectives(state, side) - worth.points);
  // A vast battle is seldom decided, so it is judged by the units that are left as well.
  int own = state->sides[side].units, enemy = state->sides[!side].units;
  if (learner->lessons->vast)
    worth.margin = (worth.margin + (own - enemy) / (own + enemy + 1.0)) / 2;
  return worth;
}

static Prospect prospect_of(const Learner *learner, const State *state, Portrait *portrait) {
  const PointsTable *table = &learner->ground->table;
  Worth worths[2];
  ValueActivity activity;
  if (!state->outcome) {
    portrait_take(portrait, state, learner->of_masters ? NULL : learner->manners, table);
    value_run(learner->network, portrait, &activity);
  }
  for (int side = 0; side < 2; side++)
    worths[side] = state->outcome
                       ? reward_of(learner, state, side)
                       : worth_of_heads(activity.heads, state->scenario, state->side, side);
  return (Prospect){{(float)worths[0].points, (float)worths[1].points}, (float)worths[0].margin};
}

static Moment *add_moment(Learner *learner, const State *state) {
  Moment *moment = &learner->moments[learner->count++];
  moment->example = state->outcome ? NULL : critic_add(learner->critic);
  moment->mover = state->side;
  moment->value = moment->foreseen =
      prospect_of(learner, state, moment->example ? &moment->example->portrait : NULL);
  return moment;
}

// The share of an attack's mean worth that comes of fresh dice. The real ones give the rest.
static Prospect foresee(Learner *learner, const State *state, const Order *order) {
  Prospect mean = {0};
  Portrait portrait;
  for (int i = 0; i < THROWS; i++) {
    learner->stream = mix(learner->stream, 0);
    state_copy(learner->trial, state);
    game_play(&(Game){.state = learner->trial, .dice = {.seed = learner->stream}}, order);
    mean = blend(mean, prospect_of(learner, learner->trial, &portrait), 1.0f / (THROWS + 1));
  }
  return mean;
}

static void follow(void *context, Game *game, const Order *order) {
  Learner *learner = context;
  bool has_room = learner->count < MOST_MOMENTS - 1, attacks = order->kind == ORDER_ATTACK;
  if (!learner->of_masters) manner_note(learner->manners, game->state, order);
  Prospect foreseen = attacks ? foresee(learner, game->state, order) : (Prospect){0};
  game_play(game, order);
  if (!game->state->outcome && !(has_room && (attacks || order->kind == ORDER_END_TURN))) return;
  Moment *moment = add_moment(learner, game->state);
  if (attacks) moment->foreseen = blend(foreseen, moment->value, 1.0f / (THROWS + 1));
}

// Works back from the end, adding up the surprises that were not luck.
static void look_back(Learner *learner) {
  Prospect for_value = {0}, for_policy = {0};
  float margin = (float)learner->lessons->margin;
  for (int i = learner->count - 1; i-- > 0;) {
    const Moment *moment = &learner->moments[i];
    Prospect surprise = blend(moment[1].foreseen, moment->value, -1);
    for_value = blend(surprise, for_value, VALUE_LAMBDA);
    for_policy = blend(surprise, for_policy, POLICY_LAMBDA);
    Prospect target = blend(moment->value, for_value, 1);
    float *targets = moment->example->targets;
    targets[HEAD_MOVING] = target.points[moment->mover];
    targets[HEAD_WAITING] = target.points[!moment->mover];
    targets[HEAD_MARGIN] = (1 + (moment->mover ? -target.margin : target.margin)) / 2;
    learner->advantages[i][0] = for_policy.points[0] + margin * for_policy.margin;
    learner->advantages[i][1] = for_policy.points[1] - margin * for_policy.margin;
  }
}

static bool is_master(const Style *style) {
  return style->share == 0 && !style->temper && strcmp(style->player, MASTER_PLAYER.name) == 0;
}

// Rounding is carried from unit to unit.
static void weaken(State *state, int side, int percent) {
  int owed = 0;
  for (Unit *unit = state->units; unit < state->units + state->unit_count; unit++) {
    if (unit->side != side || unit->strength == 0) continue;
    owed += unit->strength * percent;
    unit->strength = (int16_t)max_int(1, (owed + 50) / 100);
    owed -= 100 * unit->strength;
  }
}

// Returns the reward of the ground's side. A `master` with no slips and no temper is a pupil.
static float play_game(Learner *learner, const Style styles[2]) {
  bool teaches = learner->lessons->teaches_policy;
  Habit habits[2];
  Tutor tutors[2];
  const Ground *ground = learner->ground;
  Bout bout = {.follow = follow, .context = learner};
  for (int side = 0; side < 2; side++) {
    bout.styles[side] = styles[side != ground->side];
    habits[side] = (Habit){learner->policy, bout.styles[side].temper};
    tutors[side] = teaches && is_master(&bout.styles[side])
                       ? (Tutor){.choose = choose_by_chance, .context = learner}
                       : tutor_of(&habits[side]);
    tutors[side].unguarded = teaches;
    bout.tutors[side] = &tutors[side];
  }
  learner->of_masters = is_master(&styles[0]) && is_master(&styles[1]) &&
                        (teaches || uniform(&learner->stream) < 0.7);
  Game game = noisy_start(ground, learner->stream);
  for (int side = 0; side < 2; side++) weaken(game.state, side, bout.styles[side].force);
  learner->trial = state_new(ground->scenario);
  learner->count = 0;
  memset(learner->manners, 0, sizeof learner->manners);
  add_moment(learner, game.state);
  noisy_play(ground, &game, &bout);
  look_back(learner);
  state_free(learner->trial);
  state_free(game.state);
  return learner->moments[learner->count - 1].value.points[ground->side];
}

static float falling(const double figures[2], int game, int games) {
  return (float)(figures[0] + (figures[1] - figures[0]) * game / games);
}

void learn(Policy *policy, ValueNetwork *network, const Lessons *lessons) {
  Learner *learner = allocate(1, sizeof *learner);
  learner->lessons = lessons;
  learner->policy = policy;
  learner->network = network;
  learner->pupil = pupil_new(policy, lessons->vast, mix(lessons->seed, 1));
  learner->critic = critic_new(network, mix(lessons->seed, 2));
  learner->stream = mix(lessons->seed, 3);
  float points = 0, unequal = 0;
  for (int game = 1; game <= lessons->games; game++) {
    learner->ground = &lessons->grounds[(int)(uniform(&learner->stream) * lessons->ground_count)];
    const Style *styles =
        lessons->pairings[(int)(uniform(&learner->stream) * lessons->pairing_count)];
    if (learner->ground->pairing[0].player) styles = learner->ground->pairing;
    float got = play_game(learner, styles);
    if (strcmp(styles[0].player, styles[1].player) != 0) points += got, unequal++;
    float rate = falling(lessons->rate, game, lessons->games);
    critic_learn(learner->critic, rate / 2);
    pupil_review(learner->pupil, (const float(*)[2])learner->advantages,
                 falling(lessons->curiosity, game, lessons->games));
    if (lessons->teaches_policy && game % GAMES_PER_STEP == 0) pupil_step(learner->pupil, rate);
    if (game % max_int(1, lessons->games / REPORTS) != 0) continue;
    fprintf(stderr, "%d games: %.3f points against other players\n", game,
            points / at_least(unequal, 1));
    points = unequal = 0;
  }
  if (lessons->teaches_policy && !lessons->vast) pupil_begin_vast(policy);
  pupil_free(learner->pupil);
  critic_free(learner->critic);
  free(learner);
}
