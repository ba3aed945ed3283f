// Asks the rules what a unit can do, once for each thing that it can have around it.
#include "operations/steps.h"

#include <string.h>

#include "rules/supply.h"
#include "view/options.h"

enum { MAX_STEP_ORDERS = 2, RICH = 1000000 };

typedef struct {
  uint64_t key; // 0 while it is free
  Span span;
  int least_shift, most_shift;
} Memo;

typedef struct {
  unsigned among;
  int least;
} Want;

// An actor's steps from every formation, in one weather and with the patrol on one hex.
typedef struct Sheet {
  Actor actor;
  int weather;
  Hex patrol;
  struct Sheet *next;
  Span spans[];
} Sheet;

struct Probe {
  Sandbox sandbox;
  State *after[MAX_STEP_ORDERS];
  Options options[MAX_STEP_ORDERS];
  Sheet *sheets;
  Want *wants; // what each of `Steps.needs` stands for
  Memo *memos; // a hash table, at most half full
  int memo_count, memo_capacity, step_count, order_count, need_count;
  int bounty; // prestige for an objective

  // Of the search under way.
  Actor actor;
  int formation, first;
  Order line[MAX_STEP_ORDERS];
};

// Makes room for item number `index` in an array that grows by one at a time.
static void *with_room(void *items, int index, size_t size) {
  return (index & (index - 1)) == 0 ? reallocate(items, 2 * (size_t)index + 1, size) : items;
}

// The set of those that hold at least `least` of the objectives `among`.
static int need_of(Steps *steps, unsigned among, int least) {
  if (least <= 0) return NONE;
  Probe *probe = steps->probe;
  size_t size = steps->words * sizeof(uint64_t);
  for (int i = 0; i < probe->need_count; i++)
    if (probe->wants[i].among == among && probe->wants[i].least == least) return i;
  probe->wants = with_room(probe->wants, probe->need_count, sizeof *probe->wants);
  probe->wants[probe->need_count] = (Want){among, least};
  steps->needs = with_room(steps->needs, probe->need_count, size);
  uint64_t *set = memset(steps->needs + probe->need_count * steps->words, 0, size);
  for (unsigned taken = 0; taken <= formations_all_taken(steps->formations); taken++)
    if (__builtin_popcount(taken & among) >= least) set_add(set, taken);
  return probe->need_count++;
}

static void add_step(Steps *steps, Position to, int order_count, int needs) {
  Probe *probe = steps->probe;
  if (to.formation == NONE) return;
  Step step = {to.formation - probe->formation, probe->order_count, (int8_t)order_count,
               (int8_t)(to.taken ? __builtin_ctz(to.taken) : NONE), (int16_t)needs};
  for (int i = probe->first; i < probe->step_count; i++)
    if (steps->steps[i].shift == step.shift) return;
  steps->steps = with_room(steps->steps, probe->step_count, sizeof step);
  steps->steps[probe->step_count++] = step;
  for (int i = 0; i < order_count; i++) {
    steps->orders = with_room(steps->orders, probe->order_count, sizeof(Order));
    steps->orders[probe->order_count++] = probe->line[i];
  }
}

static void list_options(Steps *steps, const State *state, Options *options) {
  const Formations *all = steps->formations;
  Probe *probe = steps->probe;
  int type = probe->actor == ACTOR_LEAD  ? all->lead->type
             : probe->actor == ACTOR_GUN ? all->gun_type
                                         : all->bridge_type;
  options->count = 0;
  View *view = sandbox_view(&probe->sandbox, state);
  for (UnitRef ref = 0; ref < state->unit_count; ref++)
    if (state->units[ref].type == type) view_unit_options(view, ref, options);
  for (int i = 0; i < state->reserve_count; i++)
    if (state->reserve[i].type == type) view_reserve_options(view, &state->reserve[i], options);
  if (probe->actor == ACTOR_REAR) view_purchase_options(view, options);
}

static void try_orders(Steps *steps, const State *state, int depth) {
  Probe *probe = steps->probe;
  const Formations *all = steps->formations;
  Options *options = &probe->options[depth];
  list_options(steps, state, options);
  for (const Option *option = options->items; option < options->items + options->count; option++) {
    Game game = {.state = probe->after[depth]};
    state_copy(game.state, state);
    probe->line[depth] = option->order;
    game_play(&game, &option->order);
    int lacking = option->price - all->scenario->sides[PLANNING_SIDE].income[0];
    add_step(
        steps, position_of(all, game.state), depth + 1,
        need_of(steps, formations_all_taken(all), (lacking + probe->bounty - 1) / probe->bounty));
    // Only these leave a unit free to act.
    OrderKind kind = option->order.kind;
    if (depth == 0 && (kind == ORDER_DEPLOY || kind == ORDER_EMBARK_SEA))
      try_orders(steps, game.state, 1);
  }
}

// The lead's fuel after a turn of rest, if the side holds this objective, or NONE, and no other.
static int fuel_after_rest(Steps *steps, int objective) {
  Probe *probe = steps->probe;
  Game game = {.state = probe->after[0]};
  state_copy(game.state, probe->sandbox.game.state);
  if (objective != NONE)
    game.state->flags[steps->formations->objectives[objective]].side = PLANNING_SIDE;
  Unit *lead = game.state->units;
  lead->supply_rate = (int16_t)supply_rate(game.state, lead);
  supply_end_turn(&game);
  return lead->fuel;
}

// The best depot counts, and more fuel never harms, so each depot can be a step of its own.
static void try_resting(Steps *steps) {
  const Formations *all = steps->formations;
  int empty = steps->probe->formation - formation_fuel(all, steps->probe->formation);
  int least = fuel_after_rest(steps, NONE), fuels[MAX_OBJECTIVES];
  add_step(steps, (Position){empty + least, 0}, 0, NONE);
  for (int i = 0; i < all->objective_count; i++) fuels[i] = fuel_after_rest(steps, i);
  for (int fuel = least + 1; fuel < all->fuels; fuel++) {
    unsigned depots = 0;
    for (int i = 0; i < all->objective_count; i++) depots |= (unsigned)(fuels[i] == fuel) << i;
    if (depots) add_step(steps, (Position){empty + fuel, 0}, 0, need_of(steps, depots, 1));
  }
}

static Span find_steps(Steps *steps, const Sheet *sheet, int formation, int turn) {
  Probe *probe = steps->probe;
  probe->actor = sheet->actor;
  probe->formation = formation;
  probe->first = probe->step_count;
  probe->sandbox.weather[turn] = sheet->weather;
  sandbox_begin(&probe->sandbox, steps->formations, (Position){formation, 0}, turn);
  State *state = probe->sandbox.game.state;
  state->sides[PLANNING_SIDE].prestige = RICH;
  if (sheet->actor >= ACTOR_GUN) add_step(steps, (Position){formation, 0}, 0, NONE);
  if (sheet->actor == ACTOR_REST)
    try_resting(steps);
  else
    try_orders(steps, state, 0);
  return (Span){probe->first, probe->step_count - probe->first};
}

// How far from the lead another unit can make a difference to it.
static int radius_of(const Formations *all, Actor actor, const Spot *spot) {
  const Scenario *scenario = all->scenario;
  if (actor == ACTOR_REST) return 1;
  int radius = scenario->types[all->lead->type].profile.movement;
  int ferry = scenario->sides[PLANNING_SIDE].pools[POOL_SEA].type;
  for (const Spot *water = all->spots; water < all->spots + all->spot_count; water++)
    if (water->afloat && hex_distance(&scenario->map, water->hex, spot->hex) <= 1)
      radius = max_int(radius, 1 + scenario->types[ferry].profile.movement);
  return radius;
}

// All that the actor's steps depend on, but for the lead's fuel.
static uint64_t surroundings(const Formations *all, const Sheet *sheet, int formation) {
  const Map *map = &all->scenario->map;
  int index = formation_support(all, formation), spot = formation_spot(all, formation);
  const Support *support = &all->supports[index];
  Hex hex = all->spots[spot].hex;
  uint64_t key = mix(sheet->actor, sheet->weather);
  if (sheet->actor == ACTOR_GUN) return mix(key, index);
  if (sheet->actor == ACTOR_REAR) {
    for (int i = 0; i < all->support_count; i++)
      if (all->supports[i].bridge == hex) return mix(mix(key, index), hex);
    return mix(key, index);
  }
  int radius = radius_of(all, sheet->actor, &all->spots[spot]);
  key = mix(key, spot);
  if (support->bridge >= 0 && hex_distance(map, hex, support->bridge) <= radius)
    key = mix(key, support->bridge);
  for (int i = 0; i < all->roadblock_count; i++)
    key = mix(key, support->cleared >> i & 1 &&
                       hex_distance(map, hex, all->roadblocks[i]->hex) <= radius + 1);
  bool near = sheet->patrol != NONE && hex_distance(map, hex, sheet->patrol) <= radius + 1;
  return mix(key, near ? sheet->patrol : 0);
}

static Memo *slot_of(Memo *memos, int capacity, uint64_t key) {
  size_t i = key >> 1;
  while (memos[i % capacity].key && memos[i % capacity].key != key) i++;
  return &memos[i % capacity];
}

static Memo *memo_of(Probe *probe, uint64_t key) {
  if (2 * probe->memo_count >= probe->memo_capacity) {
    int capacity = max_int(1024, 4 * probe->memo_capacity);
    Memo *memos = allocate(capacity, sizeof *memos);
    for (const Memo *old = probe->memos; old < probe->memos + probe->memo_capacity; old++)
      if (old->key) *slot_of(memos, capacity, old->key) = *old;
    free(probe->memos);
    probe->memos = memos;
    probe->memo_capacity = capacity;
  }
  return slot_of(probe->memos, probe->memo_capacity, key);
}

static Memo memo_for(const Steps *steps, uint64_t key, Span span) {
  Memo memo = {key, span, 0, 0};
  for (int i = span.first; i < span.first + span.count; i++) {
    memo.least_shift = min_int(memo.least_shift, steps->steps[i].shift);
    memo.most_shift = max_int(memo.most_shift, steps->steps[i].shift);
  }
  return memo;
}

static void fill(Steps *steps, Sheet *sheet, int turn) {
  const Formations *all = steps->formations;
  for (int empty = 0; empty < all->count; empty += all->fuels) {
    if (!formation_is_possible(all, empty, turn)) continue;
    uint64_t around = surroundings(all, sheet, empty);
    for (int fuel = 0; fuel < all->fuels; fuel++) {
      uint64_t key = mix(around, sheet->actor < ACTOR_GUN ? fuel : 0) | 1;
      Memo *memo = memo_of(steps->probe, key);
      if (!memo->key) {
        *memo = memo_for(steps, key, find_steps(steps, sheet, empty + fuel, turn));
        steps->probe->memo_count++;
      }
      // It always holds for a generated operation, but the engine takes any scenario safely.
      if (empty + fuel + memo->least_shift >= 0 && empty + fuel + memo->most_shift < all->count)
        sheet->spans[empty + fuel] = memo->span;
    }
  }
}

const Span *steps_of(Steps *steps, Actor actor, int weather, int turn) {
  Probe *probe = steps->probe;
  Hex patrol = operation_patrol(steps->formations->scenario->operation, turn);
  for (const Sheet *sheet = probe->sheets; sheet; sheet = sheet->next)
    if (sheet->actor == actor && sheet->weather == weather && sheet->patrol == patrol)
      return sheet->spans;
  Sheet *sheet = allocate(1, sizeof *sheet + steps->formations->count * sizeof(Span));
  *sheet = (Sheet){actor, weather, patrol, probe->sheets};
  probe->sheets = sheet;
  fill(steps, sheet, turn);
  return sheet->spans;
}

static int measure_bounty(Sandbox *sandbox, const Formations *all) {
  sandbox_begin(sandbox, all, (Position){0, 1}, 0);
  return sandbox->game.state->sides[PLANNING_SIDE].prestige -
         all->scenario->sides[PLANNING_SIDE].income[0];
}

void steps_init(Steps *steps, const Formations *formations) {
  Probe *probe = allocate(1, sizeof *probe);
  *steps = (Steps){.formations = formations,
                   .words = 1 << max_int(1, formations->objective_count - 6),
                   .probe = probe};
  sandbox_init(&probe->sandbox, formations->scenario);
  for (int i = 0; i < MAX_STEP_ORDERS; i++) probe->after[i] = state_new(&probe->sandbox.scenario);
  probe->bounty = max_int(1, measure_bounty(&probe->sandbox, formations));
}

void steps_release(Steps *steps) {
  Probe *probe = steps->probe;
  for (Sheet *sheet = probe->sheets, *next; sheet; sheet = next) {
    next = sheet->next;
    free(sheet);
  }
  for (int i = 0; i < MAX_STEP_ORDERS; i++) {
    state_free(probe->after[i]);
    options_release(&probe->options[i]);
  }
  sandbox_release(&probe->sandbox);
  free(probe->memos);
  free(probe->wants);
  free(probe);
  free(steps->steps);
  free(steps->orders);
  free(steps->needs);
}
