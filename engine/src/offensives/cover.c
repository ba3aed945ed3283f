// The bound is Lagrangian. Give each town a weight from 0 to 1. The towns taken then number at most
// the weight of each column's heaviest share, plus what each town's weight lacks of 1. Any weights
// will do, so they are raised for towns that those shares miss and lowered where they overlap. A
// share that is lighter than the heaviest by more than the bound has to spare is of no use.
#include "offensives/cover.h"

#include <string.h>

enum { ONE = 1 << 21, FIRST_ROUNDS = 48, ROUNDS = 10 };
// A weight changes by one part in so many, which grows with each round.
enum { FIRST_STEP = 4, STEP = 10 };

typedef struct {
  Shares lists[MAX_CHOICES];
  int32_t weights[BRANCHES][MAX_TOWNS];
  unsigned open; // a bit for each choice that is still to be made
  Towns left;
} Node;

typedef struct {
  Choice *choices;
  int count, spared;
  unsigned serving[BRANCHES]; // a bit for each choice
  int64_t *effort;
  bool is_simple; // it leaves the weights equal, and its effort is in shares tried
} Search;

static int compare_shares(const void *first, const void *second) {
  const Share *a = first, *b = second;
  if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
  if (a->towns != b->towns) return a->towns < b->towns ? -1 : 1;
  return a->stop - b->stop;
}

static int towns_weigh(Towns towns, const int32_t *weights) {
  int sum = 0;
  for (; towns; towns &= towns - 1) sum += weights[__builtin_ctzll(towns)];
  return sum;
}

static Share weigh(Shares shares, const int32_t *weights) {
  Share best = {0, NONE, NONE};
  for (Share *share = shares.items; share < shares.items + shares.count; share++)
    if ((share->weight = towns_weigh(share->towns, weights)) > best.weight) best = *share;
  return best;
}

static void keep_from(Shares *shares, int least) {
  int kept = 0;
  for (int i = 0; i < shares->count; i++) {
    shares->items[kept] = shares->items[i];
    kept += shares->items[i].weight >= least;
  }
  shares->count = kept;
}

// Returns false if the bound shows that the branch is lost.
static bool tighten(const Search *search, Node *node, int branch, int step) {
  int32_t *weights = node->weights[branch];
  unsigned open = node->open & search->serving[branch];
  Share best[MAX_CHOICES];
  int spare = search->spared * ONE - towns_weigh(node->left, weights);
  for (unsigned rest = open; rest; rest &= rest - 1) {
    int i = __builtin_ctz(rest);
    if (!search->is_simple) *search->effort -= node->lists[i].count + 1;
    spare += (best[i] = weigh(node->lists[i], weights)).weight;
  }
  if (spare < 0 || *search->effort < 0) return false;
  int takers[MAX_TOWNS] = {0};
  for (unsigned rest = open; rest; rest &= rest - 1) {
    int i = __builtin_ctz(rest);
    keep_from(&node->lists[i], best[i].weight - spare);
    for (Towns towns = best[i].towns; towns; towns &= towns - 1) takers[__builtin_ctzll(towns)]++;
  }
  for (Towns towns = search->is_simple ? 0 : node->left; towns; towns &= towns - 1) {
    int town = __builtin_ctzll(towns);
    if (takers[town] == 0) weights[town] = min_int(ONE, weights[town] + weights[town] / step + 1);
    while (takers[town]-- > 1) weights[town] -= weights[town] / (step + 1);
  }
  return true;
}

// Counts the towns that no share holds. Where only one choice can take a town, it must.
static bool can_reach(const Search *search, Node *node, int branch) {
  unsigned open = node->open & search->serving[branch];
  Towns reach[MAX_CHOICES] = {0}, once = 0, twice = 0;
  for (unsigned rest = open; rest; rest &= rest - 1) {
    int i = __builtin_ctz(rest);
    for (int j = 0; j < node->lists[i].count; j++) reach[i] |= node->lists[i].items[j].towns;
    twice |= once & reach[i];
    once |= reach[i];
  }
  int spared = search->spared - towns_count(node->left & ~once);
  for (unsigned rest = open; rest && spared >= 0; rest &= rest - 1) {
    Shares *list = &node->lists[__builtin_ctz(rest)];
    Towns own = reach[__builtin_ctz(rest)] & ~twice;
    for (Share *share = list->items; share < list->items + list->count; share++)
      share->weight = !(own & ~share->towns) ? 0 : -towns_count(own & ~share->towns);
    keep_from(list, -spared);
    if (list->count == 0) return false;
  }
  return spared >= 0;
}

static bool explore(Search *search, const Node *parent, unsigned branches, bool is_root);

// The choices that serve both branches come first, and among equals the one with fewest shares.
static int next_choice(const Search *search, const Node *node, unsigned branches) {
  int best = NONE;
  for (unsigned rest = node->open; rest; rest &= rest - 1) {
    int i = __builtin_ctz(rest);
    if ((search->choices[i].branches & branches) == branches &&
        (best == NONE || node->lists[i].count < node->lists[best].count))
      best = i;
  }
  return best;
}

static bool branch_out(Search *search, Node *node, unsigned branches) {
  int next = next_choice(search, node, branches);
  if (next == NONE)
    return branches != BOTH_BRANCHES ||
           (explore(search, node, 1, false) && explore(search, node, 2, false));
  Shares list = node->lists[next];
  Towns left = node->left;
  weigh(list, node->weights[__builtin_ctz(branches)]);
  qsort(list.items, list.count, sizeof(Share), compare_shares);
  node->open &= ~(1u << next);
  for (int i = 0; i < list.count && *search->effort >= 0; i++) {
    if (i > 0 && list.items[i].towns == list.items[i - 1].towns) continue;
    *search->effort -= search->is_simple;
    search->choices[next].chosen = list.items[i];
    node->left = left & ~list.items[i].towns;
    if (explore(search, node, branches, false)) return true;
  }
  return false;
}

static bool explore(Search *search, const Node *parent, unsigned branches, bool is_root) {
  Node node = *parent;
  if (branches != BOTH_BRANCHES) node.open &= search->serving[branches >> 1];
  size_t size = 0;
  for (int i = 0; i < search->count; i++) size += node.open >> i & 1 ? node.lists[i].count : 0;
  Share *room = reallocate(NULL, size + 1, sizeof *room), *next = room;
  for (unsigned rest = node.open; rest; rest &= rest - 1) {
    Shares *list = &node.lists[__builtin_ctz(rest)];
    for (int i = 0; i < list->count; i++)
      next[i] = (Share){list->items[i].towns & node.left, list->items[i].stop, 0};
    list->items = next;
    next += list->count;
  }
  int rounds = is_root ? FIRST_ROUNDS : __builtin_popcount(node.open) > 2 ? ROUNDS : 1;
  if (search->is_simple) rounds = 1;
  bool hopeful = true;
  for (int round = 0; round < rounds && hopeful; round++)
    for (int branch = 0; branch < BRANCHES && hopeful; branch++)
      hopeful = !(branches >> branch & 1) ||
                ((round % ROUNDS != 0 || can_reach(search, &node, branch)) &&
                 tighten(search, &node, branch, is_root ? FIRST_STEP + round / 2 : STEP + round));
  bool found = hopeful && branch_out(search, &node, branches);
  free(room);
  return found;
}

static bool start(Search search, Towns towns) {
  const Choice *choices = search.choices;
  int count = search.count;
  Node root = {.open = (1u << count) - 1, .left = towns};
  unsigned branches = 0;
  for (int i = 0; i < count; i++) {
    root.lists[i] = choices[i].shares;
    branches |= choices[i].branches;
  }
  for (int branch = 0; branch < BRANCHES; branch++) {
    for (int i = 0; i < count; i++)
      search.serving[branch] |= (choices[i].branches >> branch & 1) << i;
    for (int town = 0; town < MAX_TOWNS; town++)
      root.weights[branch][town] = search.spared ? ONE : ONE / 4;
  }
  return explore(&search, &root, branches, true);
}

bool cover_find(Choice *choices, int count, Towns towns, int spared, int64_t *effort) {
  return start((Search){choices, count, spared, {0}, effort, false}, towns);
}

int cover_count_tries(Choice *choices, int count, Towns towns, int most) {
  int64_t effort = most;
  start((Search){choices, count, 0, {0}, &effort, true}, towns);
  return most - (int)(effort > 0 ? effort : 0);
}

Towns cover_most(Choice *choices, int count, Towns towns, int64_t *effort) {
  Towns missed = towns;
  Choice tried[MAX_CHOICES];
  memcpy(tried, choices, count * sizeof *tried);
  for (int spared = towns_count(towns);
       spared >= 0 && cover_find(tried, count, towns, spared, effort);
       spared = towns_count(missed) - 1) {
    memcpy(choices, tried, count * sizeof *tried);
    missed = towns;
    for (int i = 0; i < count; i++) missed &= ~choices[i].chosen.towns;
  }
  return towns & ~missed;
}
