#include "operations/sweep.h"

#include <string.h>

// For the first six objectives, the bits of a word that stand for having it.
static const uint64_t HAVING[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                  0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
enum { IN_WORD = COUNT_OF(HAVING) };

static void add_link(Sweeper *sweeper, int from, Actor actor, int to) {
  if (from != to) sweeper->links[sweeper->link_count++] = (Link){from, to, actor};
}

// The lead and the rear go in either order. The gun goes before both, since a roadblock helps
// nobody; but after a rest, whose supply is fixed as the turn begins.
static void link_stages(Sweeper *sweeper) {
  enum { FIRED = 1, RESTED, REAR_DONE, LEAD_DONE };
  const Formations *all = &sweeper->formations;
  bool has_gun = all->gun_type != NONE;
  bool has_rear = all->bridge_type != NONE || all->scenario->options.purchase;
  int fired = has_gun ? FIRED : FIRST_STAGE, lead_done = has_rear ? LEAD_DONE : LAST_STAGE;
  int rested = has_gun ? RESTED : lead_done;
  add_link(sweeper, FIRST_STAGE, ACTOR_GUN, fired);
  add_link(sweeper, FIRST_STAGE, ACTOR_REST, rested);
  add_link(sweeper, rested, ACTOR_GUN, lead_done);
  add_link(sweeper, fired, ACTOR_LEAD, lead_done);
  add_link(sweeper, lead_done, ACTOR_REAR, LAST_STAGE);
  if (all->bridge_type == NONE) return;
  add_link(sweeper, fired, ACTOR_REAR, REAR_DONE);
  add_link(sweeper, REAR_DONE, ACTOR_LEAD, LAST_STAGE);
}

void sweeper_init(Sweeper *sweeper, const Scenario *scenario) {
  *sweeper = (Sweeper){0};
  formations_init(&sweeper->formations, scenario);
  steps_init(&sweeper->steps, &sweeper->formations);
  link_stages(sweeper);
  for (int i = 0; i < STAGES; i++) sweeper->stages[i] = positions_new(sweeper);
}

void sweeper_release(Sweeper *sweeper) {
  steps_release(&sweeper->steps);
  for (int i = 0; i < STAGES; i++) positions_free(&sweeper->stages[i]);
}

Positions positions_new(const Sweeper *sweeper) {
  int count = sweeper->formations.count;
  return (Positions){reallocate(NULL, count, sweeper->steps.words * sizeof(uint64_t)),
                     allocate(count, sizeof(bool))};
}

void positions_free(Positions *set) {
  free(set->bits);
  free(set->used);
  *set = (Positions){0};
}

void positions_clear(const Sweeper *sweeper, Positions *set) {
  memset(set->used, 0, sweeper->formations.count * sizeof(bool));
}

HOT_INLINE uint64_t *open_row(Positions *set, int formation, int words) {
  uint64_t *row = set->bits + (size_t)formation * words;
  if (!set->used[formation]) memset(row, 0, words * sizeof *row);
  set->used[formation] = true;
  return row;
}

void positions_add(const Sweeper *sweeper, Positions *set, Position position) {
  set_add(open_row(set, position.formation, sweeper->steps.words), position.taken);
}

void positions_intersect(const Sweeper *sweeper, Positions *set, const Positions *other) {
  for (int formation = 0; formation < sweeper->formations.count; formation++) {
    uint64_t any = 0, *row = positions_row(sweeper, set, formation);
    const uint64_t *kept = positions_row(sweeper, other, formation);
    if (set->used[formation] && other->used[formation])
      for (int i = 0; i < sweeper->steps.words; i++) any |= row[i] &= kept[i];
    set->used[formation] = any != 0;
  }
}

// Adds to `out` what a step makes of `in`, or with `back` what it makes `in` from.
HOT_INLINE void carry(uint64_t *restrict out, const uint64_t *restrict in, const Step *step,
                      const uint64_t *restrict needs, int words, bool back) {
  if (step->needs != NONE) {
    for (int i = 0; i < words; i++) out[i] |= in[i] & needs[step->needs * words + i];
  } else if (step->takes == NONE) {
#pragma GCC unroll 16
    for (int i = 0; i < words; i++) out[i] |= in[i];
  } else if (step->takes < IN_WORD) {
    uint64_t having = HAVING[step->takes];
    int gap = 1 << step->takes;
    for (int i = 0; i < words; i++)
      out[i] |= (in[i] & having) | (back ? (in[i] & having) >> gap : (in[i] & ~having) << gap);
  } else {
    int gap = 1 << (step->takes - IN_WORD);
    for (int i = 0; i < words && gap == 1; i++) out[back ? i : i | 1] |= in[back ? i | 1 : i];
    for (int i = 0; i < words && gap > 1; i += 2) {
      uint64_t *pair = out + (back ? i : i | gap);
      const uint64_t *source = in + (back ? i | gap : i);
      pair[0] |= source[0];
      pair[1] |= source[1];
    }
  }
}

HOT_INLINE void carry_into(Positions *set, int formation, const uint64_t *in, const Step *step,
                           const uint64_t *needs, int words, bool back) {
  if (set->used[formation] || step->needs != NONE || step->takes != NONE) {
    carry(open_row(set, formation, words), in, step, needs, words, back);
    return;
  }
  set->used[formation] = true;
  uint64_t *restrict out = set->bits + (size_t)formation * words;
  for (int i = 0; i < words; i += 2) memcpy(out + i, in + i, 2 * sizeof *out);
}

typedef enum { FORWARDS, BACKWARDS, BACKWARDS_OR_WIN } Way;

HOT_INLINE void follow_rows(const Sweeper *sweeper, const Span *spans, Positions before,
                            Positions after, Way way, int words) {
  const Steps steps = sweeper->steps;
  unsigned all = formations_all_taken(&sweeper->formations);
  for (int from = 0, count = sweeper->formations.count; from < count; from++) {
    if (way == FORWARDS && !before.used[from]) continue;
    const Step *step = steps.steps + spans[from].first;
    for (const Step *end = step + spans[from].count; step < end; step++) {
      int to = from + step->shift;
      if (way == FORWARDS)
        carry_into(&after, to, before.bits + (size_t)from * words, step, steps.needs, words, false);
      else if (after.used[to])
        carry_into(&before, from, after.bits + (size_t)to * words, step, steps.needs, words, true);
      if (way == BACKWARDS_OR_WIN && step->takes != NONE)
        set_add(open_row(&before, from, words), all & ~(1u << step->takes));
    }
  }
}

// With the length of a row as a constant, the compiler turns each loop over it into vector code.
static void follow(const Sweeper *sweeper, const Span *spans, Positions before, Positions after,
                   Way way) {
  if (sweeper->steps.words == 2)
    follow_rows(sweeper, spans, before, after, way, 2);
  else
    follow_rows(sweeper, spans, before, after, way, 1 << (MAX_OBJECTIVES - IN_WORD));
}

// Takes out the formations in which the turn must not end.
static void drop_spots(const Sweeper *sweeper, Positions *set, int turn, bool alone) {
  const Formations *all = &sweeper->formations;
  for (int spot = 0; spot < all->spot_count; spot++) {
    const Spot *at = &all->spots[spot];
    if (!formations_is_exposed(all, at->hex, turn) && !(alone && at->afloat)) continue;
    for (int support = 0; support < all->support_count; support++)
      memset(set->used + (support * all->spot_count + spot) * all->fuels, 0, all->fuels);
  }
}

void sweep_back(Sweeper *sweeper, Positions *before, const Positions *after, int weather, int turn,
                bool or_win) {
  Positions stages[STAGES];
  memcpy(stages, sweeper->stages, sizeof stages);
  stages[FIRST_STAGE] = *before;
  for (int i = FIRST_STAGE; i < LAST_STAGE; i++) positions_clear(sweeper, &stages[i]);
  stages[LAST_STAGE].bits = after->bits;
  memcpy(stages[LAST_STAGE].used, after->used, sweeper->formations.count * sizeof(bool));
  drop_spots(sweeper, &stages[LAST_STAGE], turn, false);
  for (const Link *link = sweeper->links + sweeper->link_count; link-- > sweeper->links;)
    follow(sweeper, steps_of(&sweeper->steps, link->actor, weather, turn), stages[link->from],
           stages[link->to], or_win ? BACKWARDS_OR_WIN : BACKWARDS);
}

bool sweep_on(Sweeper *sweeper, const Positions *before, Positions *after, int weather, int turn,
              bool alone) {
  Positions stages[STAGES];
  memcpy(stages, sweeper->stages, sizeof stages);
  stages[FIRST_STAGE] = *before;
  stages[LAST_STAGE] = *after;
  for (int i = FIRST_STAGE + 1; i <= LAST_STAGE; i++) positions_clear(sweeper, &stages[i]);
  const Link unaided[] = {{FIRST_STAGE, LAST_STAGE, ACTOR_LEAD},
                          {FIRST_STAGE, LAST_STAGE, ACTOR_REST}};
  const Link *links = alone ? unaided : sweeper->links;
  for (int i = 0; i < (alone ? COUNT_OF(unaided) : sweeper->link_count); i++)
    follow(sweeper, steps_of(&sweeper->steps, links[i].actor, weather, turn), stages[links[i].from],
           stages[links[i].to], FORWARDS);
  Position won = {0, formations_all_taken(&sweeper->formations)};
  while (won.formation < sweeper->formations.count && !positions_have(sweeper, after, won))
    won.formation++;
  drop_spots(sweeper, after, turn, alone);
  return won.formation < sweeper->formations.count;
}

typedef struct {
  const Sweeper *sweeper;
  const Span *spans[MAX_LINKS];
  int turn;
  Judge *judge;
  void *context;
  TurnPlan line, best;
  int64_t best_worth;
} Choice;

static void weigh(Choice *choice, int64_t worth) {
  if (worth < choice->best_worth ||
      (worth == choice->best_worth && choice->line.count >= choice->best.count))
    return;
  choice->best = choice->line;
  choice->best_worth = worth;
}

static void branch_out(Choice *choice, int stage, Position at) {
  const Sweeper *sweeper = choice->sweeper;
  const Formations *all = &sweeper->formations;
  const Steps *steps = &sweeper->steps;
  if (at.taken == formations_all_taken(all)) {
    weigh(choice, INT64_MAX);
    return;
  }
  if (stage == LAST_STAGE &&
      !formations_is_exposed(all, all->spots[formation_spot(all, at.formation)].hex, choice->turn))
    weigh(choice, choice->judge(choice->context, at));
  int count = choice->line.count;
  for (int i = 0; i < sweeper->link_count; i++) {
    if (sweeper->links[i].from != stage) continue;
    Span span = choice->spans[i][at.formation];
    for (const Step *step = steps->steps + span.first; span.count-- > 0; step++) {
      if (step->needs != NONE && !set_has(steps->needs + step->needs * steps->words, at.taken))
        continue;
      for (int j = 0; j < step->order_count; j++)
        choice->line.orders[count + j] = steps->orders[step->orders + j];
      choice->line.count = count + step->order_count;
      branch_out(choice, sweeper->links[i].to,
                 (Position){at.formation + step->shift,
                            at.taken | (step->takes == NONE ? 0 : 1u << step->takes)});
    }
  }
}

TurnPlan sweep_choose(Sweeper *sweeper, Position from, int weather, int turn, Judge *judge,
                      void *context) {
  Choice choice = {
      .sweeper = sweeper, .turn = turn, .judge = judge, .context = context, .best_worth = -1};
  for (int i = 0; i < sweeper->link_count; i++)
    choice.spans[i] = steps_of(&sweeper->steps, sweeper->links[i].actor, weather, turn);
  branch_out(&choice, FIRST_STAGE, from);
  choice.best.wins = choice.best_worth == INT64_MAX;
  return choice.best;
}
