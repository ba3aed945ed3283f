#include "operations/lookahead.h"

#include <string.h>

enum { FAR = 255, CAPTURE_WORTH = FAR + 1 };

static void measure_roads(Lookahead *lookahead, int objective) {
  const Formations *all = &lookahead->sweeper->formations;
  const Scenario *scenario = all->scenario;
  Hex town = scenario->flags[all->objectives[objective]].hex;
  for (int i = 0; i < all->spot_count; i++)
    lookahead->road[i][objective] = all->spots[i].hex == town ? 0 : FAR;
  for (int length = 0; length < all->spot_count; length++)
    for (int i = 0; i < all->spot_count; i++)
      for (int j = 0; j < all->spot_count && lookahead->road[i][objective] == length; j++)
        if (lookahead->road[j][objective] == FAR &&
            hex_distance(&scenario->map, all->spots[i].hex, all->spots[j].hex) <= 1)
          lookahead->road[j][objective] = (uint8_t)(length + 1);
}

Lookahead *lookahead_new(Sweeper *sweeper) {
  Lookahead *lookahead = allocate(1, sizeof *lookahead);
  lookahead->sweeper = sweeper;
  for (int i = 0; i < sweeper->formations.objective_count; i++) measure_roads(lookahead, i);
  for (int i = 0; i <= sweeper->formations.scenario->turns; i++)
    lookahead->reached[i] = positions_new(sweeper);
  lookahead->spare = positions_new(sweeper);
  return lookahead;
}

void lookahead_free(Lookahead *lookahead) {
  for (int i = 0; i <= MAX_OPERATION_TURNS; i++) positions_free(&lookahead->reached[i]);
  positions_free(&lookahead->spare);
  free(lookahead);
}

static int worth_of(const Lookahead *lookahead, int spot, unsigned taken) {
  int nearest = FAR;
  for (unsigned left = formations_all_taken(&lookahead->sweeper->formations) & ~taken; left;
       left &= left - 1)
    nearest = min_int(nearest, lookahead->road[spot][__builtin_ctz(left)]);
  return __builtin_popcount(taken) * CAPTURE_WORTH + FAR - nearest;
}

// The best worth in a set. With `best`, it also gathers there the positions that are worth `least`.
static int appraise(const Lookahead *lookahead, const Positions *set, int least, Positions *best) {
  const Sweeper *sweeper = lookahead->sweeper;
  const Formations *all = &sweeper->formations;
  int most = 0, words = sweeper->steps.words;
  for (int spot = 0; spot < all->spot_count; spot++) {
    int formations[MAX_SUPPORTS * 32], count = 0;
    uint64_t row[1 << (MAX_OBJECTIVES - 6)] = {0};
    for (int support = 0; support < all->support_count; support++)
      for (int fuel = 0; fuel < all->fuels; fuel++) {
        int formation = (support * all->spot_count + spot) * all->fuels + fuel;
        if (!set->used[formation]) continue;
        formations[count++] = formation;
        for (int i = 0; i < words; i++) row[i] |= positions_row(sweeper, set, formation)[i];
      }
    for (int i = 0; i < words; i++)
      for (uint64_t bits = row[i]; bits; bits &= bits - 1) {
        unsigned taken = 64 * i + __builtin_ctzll(bits);
        if (__builtin_popcount(taken) < (best ? least : most) / CAPTURE_WORTH) continue;
        int worth = worth_of(lookahead, spot, taken);
        most = max_int(most, worth);
        for (int j = 0; best && worth >= least && j < count; j++)
          positions_add(sweeper, best, (Position){formations[j], taken});
      }
  }
  return most;
}

static void begin(Lookahead *lookahead, Position position) {
  positions_clear(lookahead->sweeper, &lookahead->reached[0]);
  positions_add(lookahead->sweeper, &lookahead->reached[0], position);
}

// Goes on from `ahead` turns after `turn`, and returns whether that turn can win.
static bool extend(Lookahead *lookahead, int turn, int ahead, Branch branch, bool alone) {
  int weather = operation_weather(lookahead->sweeper->formations.scenario, branch, turn + ahead);
  return sweep_on(lookahead->sweeper, &lookahead->reached[ahead], &lookahead->reached[ahead + 1],
                  weather, turn + ahead, alone);
}

// Fills `goal` with the best ends, or leaves it empty for a win. Returns how far ahead they lie.
static int find_goal(Lookahead *lookahead, Position position, int turn, Branch branch, int depth,
                     Positions *goal) {
  int left = lookahead->sweeper->formations.scenario->turns - turn, ahead = 0;
  int capture = (__builtin_popcount(position.taken) + 1) * CAPTURE_WORTH;
  const Positions *reached = lookahead->reached;
  begin(lookahead, position);
  positions_clear(lookahead->sweeper, goal);
  while (ahead < (depth == NEAREST_FIRST ? left : min_int(left, depth))) {
    if (extend(lookahead, turn, ahead++, branch, false)) return ahead;
    if (depth == NEAREST_FIRST && appraise(lookahead, &reached[ahead], 0, NULL) >= capture) break;
  }
  int most = appraise(lookahead, &reached[ahead], 0, NULL);
  while (ahead > 1 && appraise(lookahead, &reached[ahead - 1], 0, NULL) >= most) ahead--;
  appraise(lookahead, &reached[ahead], most, goal);
  return ahead;
}

typedef struct {
  const Lookahead *lookahead;
  const Positions *on_course;
} Course;

static int64_t judge_course(void *context, Position position) {
  const Course *course = context;
  const Sweeper *sweeper = course->lookahead->sweeper;
  int spot = formation_spot(&sweeper->formations, position.formation);
  return (int64_t)positions_have(sweeper, course->on_course, position) << 32 |
         worth_of(course->lookahead, spot, position.taken) << 8 |
         formation_fuel(&sweeper->formations, position.formation);
}

static void set_course(Lookahead *lookahead, Position position, int turn, Branch branch,
                       int depth) {
  Sweeper *sweeper = lookahead->sweeper;
  Positions *reached = lookahead->reached, *spare = &lookahead->spare;
  int ahead = find_goal(lookahead, position, turn, branch, depth, spare);
  lookahead->looked = turn;
  lookahead->looks_again = turn + min_int(ahead, lookahead_stride(depth));
  bool wins = !memchr(spare->used, true, sweeper->formations.count);
  for (;; wins = false) {
    positions_intersect(sweeper, &reached[ahead], spare);
    if (--ahead == 0) return;
    int weather = operation_weather(sweeper->formations.scenario, branch, turn + ahead);
    sweep_back(sweeper, spare, &reached[ahead + 1], weather, turn + ahead, wins);
  }
}

TurnPlan lookahead_plan(Lookahead *lookahead, Position position, int turn, Branch branch,
                        int depth) {
  if (turn >= lookahead->looks_again) set_course(lookahead, position, turn, branch, depth);
  int weather = operation_weather(lookahead->sweeper->formations.scenario, branch, turn);
  Course course = {lookahead, &lookahead->reached[turn - lookahead->looked + 1]};
  return sweep_choose(lookahead->sweeper, position, weather, turn, judge_course, &course);
}

bool lookahead_wins_alone(Lookahead *lookahead, Position position, int turn, Branch branch) {
  begin(lookahead, position);
  for (int ahead = 0; turn + ahead < lookahead->sweeper->formations.scenario->turns; ahead++)
    if (extend(lookahead, turn, ahead, branch, true)) return true;
  return false;
}
