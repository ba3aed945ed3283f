// Trials: one unit's intent, the rest of the plan and the opponent's answer, played in a sandbox.
// The sandbox holds only the units nearest to that one, so a trial costs the same in any scenario.
#include "players/player.h"
#include "players/search.h"
#include "rules/zone.h"

enum { MAX_NEARBY = 16, NEARBY_RADIUS = 10, GARRISON_STRENGTH = 6 };

// The unit whose intents are tried is the first in the sandbox.
enum { ACTOR = 0 };

// One of the side's units in the sandbox, and what the plan has it do.
typedef struct {
  UnitRef ref;
  const Intent *intent;
} Follower;

struct Sandbox {
  Scenario scenario; // the game's, without the endings that depend on units out of sight
  int side;
  int garrison; // a unit type, or NONE
  State *known, *nearby, *trial;
  Player *opponents[MAX_SIDES];
  View *views[MAX_SIDES];
  Follower followers[MAX_NEARBY];
  int follower_count;
  bool contested; // a hostile unit is nearby
};

Sandbox *sandbox_new(const Scenario *scenario, int side) {
  Sandbox *sandbox = allocate(1, sizeof *sandbox);
  *sandbox = (Sandbox){.scenario = *scenario, .side = side, .garrison = NONE};
  sandbox->scenario.end_when_no_units = false;
  sandbox->scenario.check_every_turn &= scenario->tag_count == 0;
  for (int type = scenario->type_count; type-- > 0;)
    if (scenario->types[type].profile.flags & UNIT_INFANTRY) sandbox->garrison = type;
  sandbox->known = state_new(scenario);
  sandbox->nearby = state_new(scenario);
  sandbox->trial = state_new(scenario);
  for (int other = 0; other < scenario->side_count; other++) {
    if (other == side) continue;
    const char *kind = side_is_friend(scenario, side, other) ? "idle" : "cpu";
    sandbox->opponents[other] = player_new(kind, &sandbox->scenario, other, 0);
    sandbox->views[other] = view_new(&sandbox->scenario, other);
  }
  return sandbox;
}

void sandbox_free(Sandbox *sandbox) {
  for (int side = 0; side < MAX_SIDES; side++) {
    player_free(sandbox->opponents[side]);
    view_free(sandbox->views[side]);
  }
  state_free(sandbox->known);
  state_free(sandbox->nearby);
  state_free(sandbox->trial);
  free(sandbox);
}

static void suppose_garrison(Sandbox *sandbox, const Flag *flag) {
  const Scenario *scenario = &sandbox->scenario;
  State *known = sandbox->known;
  if (!hex_is_inner(&scenario->map, flag->hex) || state_sees(known, flag->hex) ||
      state_unit_at(known, flag->hex, LAYER_GROUND) ||
      known->sides[flag->side].entries == MAX_SIDE_UNITS)
    return;
  const Terrain *terrain = &scenario->terrains[scenario->map.terrain[flag->hex]];
  UnitSetup setup = {
      .type = sandbox->garrison,
      .nation = flag->nation,
      .transport = NONE,
      .tag = NONE,
      .hex = flag->hex,
      .strength = GARRISON_STRENGTH,
      .entrenchment = min_int(terrain->max_entrenchment, terrain->min_entrenchment + known->turn),
  };
  Unit garrison = unit_make(scenario, &setup);
  state_add_unit(known, &garrison);
}

const State *sandbox_imagine(Sandbox *sandbox, const View *view) {
  State *known = sandbox->known;
  view_imagine(view, known);
  known->scenario = &sandbox->scenario;
  for (const Flag *flag = known->flags; flag < known->flags + known->scenario->flag_count; flag++)
    if (sandbox->garrison != NONE && flag->objective &&
        flag_is_hostile(known->scenario, flag, sandbox->side))
      suppose_garrison(sandbox, flag);
  return known;
}

// Own units count as further off, so that a crowd of them does not hide the enemy.
static int remoteness(const State *known, const Unit *actor, const Unit *unit) {
  int distance = hex_distance(&known->scenario->map, actor->hex, unit->hex);
  return distance + (unit != actor && state_is_friend(known, unit) ? 1 : 0);
}

static void gather_nearby(Sandbox *sandbox, const TurnPlan *plan, const Task *task) {
  const State *known = sandbox->known;
  State *nearby = sandbox->nearby;
  const Unit *actor = search_find_unit(known, task->id);
  state_copy_bare(nearby, known);
  sandbox->contested = false;
  state_add_unit(nearby, actor);
  for (int ring = 0; ring <= NEARBY_RADIUS + actor->own.movement / 2; ring++)
    for (const Unit *unit = known->units; unit < known->units + known->unit_count; unit++) {
      if (unit == actor || nearby->unit_count == MAX_NEARBY ||
          remoteness(known, actor, unit) != ring)
        continue;
      state_add_unit(nearby, unit);
      sandbox->contested |= !state_is_friend(known, unit);
    }
  nearby->zones_stale = true;
  zone_refresh(nearby);

  sandbox->follower_count = 0;
  for (const Task *other = plan->tasks; other < plan->tasks + plan->count; other++) {
    const Unit *unit = other == task || other->done ? NULL : search_find_unit(nearby, other->id);
    if (unit)
      sandbox->followers[sandbox->follower_count++] =
          (Follower){(UnitRef)(unit - nearby->units), &other->intent};
  }
}

// Dice that spread evenly, so that a few trials come close to the mean of many. The hits of a
// volley follow the golden ratio; initiative goes through its nine cases; every other die of a
// trial shows the same quantile, the first trial's being the median.
typedef struct {
  int sample, initiatives, tens;
  uint32_t volley;
} EvenDice;

static int draw_evenly(void *context, int n) {
  static const uint8_t SIXTEENTHS[] = {8, 3, 13, 5, 10, 1, 14, 6, 9, 2, 12, 4, 11, 0, 15, 7};
  static const uint8_t INITIATIVES[][2] = {{1, 1}, {2, 1}, {1, 2}, {0, 2}, {2, 0},
                                           {0, 1}, {1, 0}, {0, 0}, {2, 2}};
  EvenDice *dice = context;
  if (n == 3) return INITIATIVES[dice->sample % COUNT_OF(INITIATIVES)][dice->initiatives++ % 2];
  // Two units can rout each other for as long as neither's morale holds, so the quantile moves on.
  if (n == 10) dice->tens++;
  int quantile = SIXTEENTHS[(dice->sample + dice->tens / 32) % COUNT_OF(SIXTEENTHS)];
  if (n != 20) return (2 * quantile + 1) * n / 32;
  dice->volley += 0x9e3779b9u;
  return (int)((uint64_t)dice->volley * 20 >> 32);
}

static void play_answers(Sandbox *sandbox, Game *game) {
  State *state = game->state;
  Order order = order_of(ORDER_END_TURN);
  game_play(game, &order);
  for (int side = 0; side < sandbox->scenario.side_count; side++)
    if (side != sandbox->side) player_reset(sandbox->opponents[side], 0);
  while (!state->outcome && state->side != sandbox->side) {
    view_update(sandbox->views[state->side], state);
    order = player_next(sandbox->opponents[state->side], sandbox->views[state->side]);
    game_play(game, &order);
  }
}

static int try_intent(Sandbox *sandbox, Judge *judge, const Intent *intent, int sample) {
  State *trial = sandbox->trial;
  EvenDice dice = {.sample = sample, .volley = (uint32_t)mix(0, sample)};
  Game game = {.state = trial, .dice = {.draw = draw_evenly, .context = &dice}};
  state_copy(trial, sandbox->nearby);
  intent_play(&game, intent, &trial->units[ACTOR]);
  for (int i = 0; i < sandbox->follower_count && !trial->outcome; i++) {
    Unit *unit = &trial->units[sandbox->followers[i].ref];
    if (unit->strength > 0) intent_play(&game, sandbox->followers[i].intent, unit);
  }
  play_answers(sandbox, &game);
  return judge_position(judge, trial);
}

void sandbox_choose(Sandbox *sandbox, Judge *judge, const TurnPlan *plan, Task *task,
                    Intent *intents, int count, int samples) {
  gather_nearby(sandbox, plan, task);
  if (!sandbox->contested) samples = 1;
  for (int i = 0; i < count; i++) intents[i].score = 0;
  // Each round keeps the best third, and doubles the trials of each.
  for (int tried = 0; count > 1; tried = samples, samples *= 2) {
    for (int i = 0; i < count; i++)
      for (int sample = tried; sample < samples; sample++)
        intents[i].score += try_intent(sandbox, judge, &intents[i], sample);
    intent_sort(intents, count);
    count = sandbox->contested ? (count + 2) / 3 : 1;
  }
  task->intent = intents[0];
}
