#include "offensives/atlas.h"

#include <string.h>

enum { MOST_STOPS = 1 << 19, UNREACHED = 254 };

// A drive to a town that stops in no other, and that no drive through another can match.
typedef struct {
  uint8_t town, turn, fuel;
} Leg;

typedef struct {
  int32_t first, count;
  bool known;
} Legs;

typedef struct {
  Column from;
  int until; // the turn that it was grown to
  Stop *stops;
  int count, capacity;
  Shares shares; // as last listed, for this fuel, end and towns
  int fuel, end;
  Towns left;
} Tree;

struct Atlas {
  const Front *front;
  Legs *spans; // by gait, branch, cell and turn
  Leg *legs;
  int leg_count, leg_capacity;
  Tree trees[BRANCHES][MAX_COLUMNS];
  int32_t *slots; // a hash table of stops or of shares, at most half full
  int slot_count;
};

Atlas *atlas_new(const Front *front) {
  Atlas *atlas = allocate(1, sizeof *atlas);
  atlas->front = front;
  atlas->spans = allocate(front->gait_count * BRANCHES * front->cell_count * MAX_OPERATION_TURNS,
                          sizeof(Legs));
  return atlas;
}

void atlas_free(Atlas *atlas) {
  for (int branch = 0; branch < BRANCHES; branch++)
    for (int i = 0; i < MAX_COLUMNS; i++) {
      free(atlas->trees[branch][i].stops);
      free(atlas->trees[branch][i].shares.items);
    }
  free(atlas->spans);
  free(atlas->legs);
  free(atlas->slots);
  free(atlas);
}

static void add_leg(Atlas *atlas, Leg leg) {
  atlas->legs = grow_list(atlas->legs, &atlas->leg_capacity, atlas->leg_count + 1, sizeof leg);
  atlas->legs[atlas->leg_count++] = leg;
}

// A cell's cost is twice the hexes to reach it, and one more if the way has stopped in no town. No
// way stops on a gate: where gates join junctions, one of its two ends always does as well.
static void find_legs(Atlas *atlas, const Gait *gait, int branch, int start, int first_turn) {
  const Front *front = atlas->front;
  uint8_t costs[MAX_CELLS], next[MAX_CELLS], spread[MAX_CELLS]; // `spread`: in this weather
  memset(costs, UNREACHED, sizeof costs);
  costs[start] = 1;
  for (int turn = first_turn, last = NONE; turn < gait->end; turn++) {
    int weather = front->weather[branch][turn];
    if (weather != last)
      memset(spread, UNREACHED, sizeof spread);
    else if (memcmp(spread, costs, front->cell_count) == 0)
      continue;
    last = weather;
    memcpy(next, costs, sizeof next);
    const Moves *moves = front_moves(front, gait, weather);
    for (int cell = 0; cell < front->cell_count; cell++) {
      if (costs[cell] == spread[cell]) continue;
      spread[cell] = costs[cell];
      for (int i = 0; i < moves[cell].count; i++) {
        int cost = costs[cell] + 2 * moves[cell].to[i].hexes, to = moves[cell].to[i].cell;
        if (cost < next[to] && !gait->gates[to]) next[to] = (uint8_t)cost;
      }
    }
    for (int town = 0; town < front->town_count; town++)
      if (next[town] < costs[town] && next[town] & 1)
        add_leg(atlas, (Leg){(uint8_t)town, (uint8_t)(turn + 1), --next[town] / 2 * gait->burns});
    memcpy(costs, next, sizeof next);
  }
}

static Legs legs_from(Atlas *atlas, int column, int branch, int cell, int turn) {
  const Front *front = atlas->front;
  int gait = front->gait_of[column];
  Legs *legs = atlas->spans +
               ((gait * BRANCHES + branch) * front->cell_count + cell) * MAX_OPERATION_TURNS + turn;
  if (!legs->known) {
    int first = atlas->leg_count;
    find_legs(atlas, &front->gaits[gait], branch, cell, turn);
    *legs = (Legs){first, atlas->leg_count - first, true};
  }
  return *legs;
}

static void clear_slots(Atlas *atlas, int items) {
  for (atlas->slot_count = 64; atlas->slot_count < 2 * items;) atlas->slot_count *= 2;
  atlas->slots = reallocate(atlas->slots, atlas->slot_count, sizeof *atlas->slots);
  memset(atlas->slots, NONE, atlas->slot_count * sizeof *atlas->slots);
}

static int32_t *slot_of_stop(const Atlas *atlas, const Stop *stops, const Stop *stop) {
  for (uint64_t at = mix(stop->towns, stop->cell);; at++) {
    int32_t *slot = atlas->slots + (at & (atlas->slot_count - 1));
    if (*slot == NONE || (stops[*slot].towns == stop->towns && stops[*slot].cell == stop->cell))
      return slot;
  }
}

// Returns whether the stop was worth adding.
static bool add_stop(Atlas *atlas, Tree *tree, Stop stop) {
  if (2 * tree->count >= atlas->slot_count) {
    clear_slots(atlas, 2 * tree->count);
    for (int i = 0; i < tree->count; i++) *slot_of_stop(atlas, tree->stops, &tree->stops[i]) = i;
  }
  int32_t *slot = slot_of_stop(atlas, tree->stops, &stop);
  for (int i = *slot; i != NONE; i = tree->stops[i].rival) {
    Stop *rival = &tree->stops[i];
    if (rival->turn <= stop.turn && rival->burnt <= stop.burnt) return false;
    rival->beaten |= rival->turn >= stop.turn && rival->burnt >= stop.burnt;
  }
  tree->stops = grow_list(tree->stops, &tree->capacity, tree->count + 1, sizeof stop);
  stop.rival = *slot;
  tree->stops[ *slot = tree->count++] = stop;
  return true;
}

// Whether a route that also took a town near the stop before has got here as well.
static bool is_outdone(Atlas *atlas, const Tree *tree, int branch, int column, Stop at) {
  if (at.before == NONE) return false;
  const Stop *before = &tree->stops[at.before];
  Legs legs = legs_from(atlas, column, branch, before->cell, before->turn);
  for (const Leg *leg = atlas->legs + legs.first; legs.count-- > 0 && leg->turn < at.turn; leg++) {
    Stop richer = {.towns = at.towns | (Towns)1 << leg->town, .cell = at.cell};
    if (richer.towns == at.towns) continue;
    for (int i = *slot_of_stop(atlas, tree->stops, &richer); i != NONE; i = tree->stops[i].rival)
      if (tree->stops[i].turn <= at.turn && tree->stops[i].burnt <= at.burnt) return true;
  }
  return false;
}

static void grow(Atlas *atlas, Tree *tree, int branch, int column, Column from, int end) {
  int32_t heads[MAX_OPERATION_TURNS + 1];
  memset(heads, NONE, sizeof heads);
  tree->from = from;
  tree->until = end;
  tree->count = 0;
  tree->fuel = NONE;
  clear_slots(atlas, 0);
  add_stop(atlas, tree, (Stop){0, NONE, NONE, NONE, (uint8_t)from.cell, (uint8_t)from.turn, 0, 0});
  heads[from.turn] = 0;
  for (int turn = from.turn; turn < end; turn++)
    for (int i = heads[turn]; i != NONE && tree->count < MOST_STOPS; i = tree->stops[i].next) {
      Stop at = tree->stops[i];
      if (at.beaten || (tree->stops[i].beaten = is_outdone(atlas, tree, branch, column, at)))
        continue;
      Legs legs = legs_from(atlas, column, branch, at.cell, turn);
      for (const Leg *leg = atlas->legs + legs.first; legs.count-- > 0; leg++) {
        if (at.burnt + leg->fuel > from.fuel || leg->turn > end) continue;
        Stop stop = {
            at.towns | (Towns)1 << leg->town, i,    heads[leg->turn], NONE, leg->town, leg->turn,
            (uint8_t)(at.burnt + leg->fuel),  false};
        if (add_stop(atlas, tree, stop)) heads[leg->turn] = tree->count - 1;
      }
    }
}

static int32_t *slot_of_share(const Atlas *atlas, const Share *shares, Towns towns) {
  for (uint64_t at = mix(towns, 0);; at++) {
    int32_t *slot = atlas->slots + (at & (atlas->slot_count - 1));
    if (*slot == NONE || shares[*slot].towns == towns) return slot;
  }
}

// It finds those that lack only one town of another, which are nearly all.
static void drop_parts(const Atlas *atlas, Shares *shares) {
  for (const Share *share = shares->items; share < shares->items + shares->count; share++)
    for (Towns rest = share->towns; rest; rest &= rest - 1) {
      int part = *slot_of_share(atlas, shares->items, share->towns & ~(rest & -rest));
      if (part != NONE) shares->items[part].weight = NONE;
    }
  int kept = 0;
  for (int i = 0; i < shares->count; i++)
    if (shares->items[i].weight != NONE) shares->items[kept++] = shares->items[i];
  shares->count = kept;
}

static Shares list_shares(Atlas *atlas, const Tree *tree) {
  Shares shares = {reallocate(tree->shares.items, tree->count, sizeof(Share)), 0};
  clear_slots(atlas, tree->count);
  for (int i = 0; i < tree->count; i++) {
    const Stop *stop = &tree->stops[i];
    if (i > 0 && (stop->beaten || stop->burnt > tree->fuel || stop->turn > tree->end)) continue;
    int32_t *slot = slot_of_share(atlas, shares.items, stop->towns & tree->left);
    if (*slot == NONE)
      shares.items[ *slot = shares.count++] = (Share){stop->towns & tree->left, i, 0};
    const Stop *held = &tree->stops[shares.items[*slot].stop];
    if ((stop->burnt << 8 | stop->turn) < (held->burnt << 8 | held->turn))
      shares.items[*slot].stop = i;
  }
  drop_parts(atlas, &shares);
  return shares;
}

Shares atlas_shares(Atlas *atlas, int branch, int column, Column from, Towns left, int end) {
  const Gait *gait = front_gait(atlas->front, column);
  if (gait->early) branch = 0;
  Tree *tree = &atlas->trees[branch][column];
  from.turn = min_int(max_int(from.turn, gait->first), gait->end);
  end = min_int(end, gait->end);
  if (tree->count == 0 || tree->until < end || tree->from.cell != from.cell ||
      tree->from.turn != from.turn || tree->from.fuel < from.fuel)
    grow(atlas, tree, branch, column, from, end);
  if (tree->count >= MOST_STOPS) return (Shares){NULL, NONE};
  if (tree->fuel != from.fuel || tree->end != end || tree->left != left) {
    tree->fuel = from.fuel, tree->end = end, tree->left = left;
    tree->shares = list_shares(atlas, tree);
  }
  return tree->shares;
}

const Stop *atlas_stops(const Atlas *atlas, int branch, int column) {
  return atlas->trees[front_gait(atlas->front, column)->early ? 0 : branch][column].stops;
}
