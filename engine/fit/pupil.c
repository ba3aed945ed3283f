// Learns the policy by its gradient (Williams, 1992): a choice becomes likelier by as much as the
// game went better after it than was expected. Curiosity, a reward for entropy, keeps it trying.
#include "fit.h"

// Choices less likely than this are left out of the gradient, unless they were taken.
static const float NEGLIGIBLE = 0.004f;

typedef struct {
  float chance, score, features[CHOICE_FEATURES];
  bool taken;
} Row;

typedef struct {
  DecisionKind kind;
  int side, mark, first_row, row_count;
  float situation[SITUATION_FEATURES], hidden[SITUATION_WIDTH], taste[TASTE_DIRECT];
} Kept;

struct Pupil {
  Policy *policy;
  DecisionKind first, last; // those that it learns
  Adam adam;
  uint64_t stream;
  Kept *kept;
  Row *rows;
  int kept_count, kept_room, row_count, row_room;
};

// It starts with a plain taste, so that its first games are worth learning from.
void pupil_scatter(Policy *policy, uint64_t *stream) {
  static const struct {
    int feature;
    float weight;
  } FIRST_TASTE[] = {{F_STAYS, 2}, {F_ATTACKS, 2},  {F_KILLS, 5},   {F_SUPPRESSES, 3},
                     {F_LOSS, -4}, {F_DESTROYS, 2}, {F_HOLDS, 4},   {F_TAKES, 5},
                     {F_HARM, -1}, {F_RIVER, -1},   {F_AMBUSH, -2}, {F_PROGRESS + AIM_MAIN, 2}};
  memset(policy, 0, sizeof *policy);
  for (PolicyLayers *layers = policy->layers; layers < policy->layers + DECISION_KINDS; layers++) {
    adam_scatter((float *)layers->situation, SITUATION_FEATURES, SITUATION_WIDTH, 1, stream);
    adam_scatter((float *)layers->taste, SITUATION_WIDTH, TASTE_WIDTH, 0.1f, stream);
    adam_scatter((float *)layers->choice, CHOICE_FEATURES, CHOICE_WIDTH, 1, stream);
    adam_scatter(layers->taste_bias + TASTE_BLEND, 1, CHOICE_WIDTH, 0.1f, stream);
  }
  for (int i = 0; i < COUNT_OF(FIRST_TASTE); i++)
    policy->layers[DECIDE_UNIT].taste_bias[TASTE_DIRECT + FIRST_TASTE[i].feature] =
        FIRST_TASTE[i].weight;
}

// Few battles there are decided, so it starts with more of a taste for good exchanges.
void pupil_begin_vast(Policy *policy) {
  policy->layers[DECIDE_ON_VAST_MAP] = policy->layers[DECIDE_UNIT];
  float *direct = policy->layers[DECIDE_ON_VAST_MAP].taste_bias + TASTE_DIRECT;
  direct[F_KILLS] += 4;
  direct[F_TEMPTS] -= 6;
  direct[F_BLIND_STEPS] -= 2;
}

Pupil *pupil_new(Policy *policy, bool vast, uint64_t seed) {
  Pupil *pupil = allocate(1, sizeof *pupil);
  DecisionKind first = vast ? DECIDE_ON_VAST_MAP : DECIDE_UNIT;
  DecisionKind last = vast ? DECIDE_ON_VAST_MAP : DECIDE_PURCHASE;
  PolicyLayers *layers = &policy->layers[first];
  int count = (int)(last - first + 1) * (POLICY_WEIGHTS / DECISION_KINDS);
  *pupil = (Pupil){policy, first, last, adam_new((float *)layers, count), .stream = seed};
  adam_add_matrix(&pupil->adam, layers->situation, SITUATION_FEATURES + 1, SITUATION_WIDTH);
  adam_add_matrix(&pupil->adam, layers->taste, SITUATION_WIDTH + 1, TASTE_WIDTH);
  adam_add_matrix(&pupil->adam, layers->choice, CHOICE_FEATURES, CHOICE_WIDTH);
  return pupil;
}

void pupil_free(Pupil *pupil) {
  adam_release(&pupil->adam);
  free(pupil->kept);
  free(pupil->rows);
  free(pupil);
}

static void keep(Pupil *pupil, const Decision *decision, const Verdict *verdict,
                 const float *chances, int taken, int side, int mark) {
  if (pupil->kept_count == pupil->kept_room)
    pupil->kept = reallocate(pupil->kept, pupil->kept_room += 1024, sizeof(Kept));
  if (pupil->row_count + MAX_CHOICES > pupil->row_room)
    pupil->rows = reallocate(pupil->rows, pupil->row_room += 8192, sizeof(Row));
  Kept *kept = &pupil->kept[pupil->kept_count++];
  kept->kind = decision->kind, kept->side = side, kept->mark = mark;
  kept->first_row = pupil->row_count;
  memcpy(kept->situation, decision->situation, sizeof kept->situation);
  memcpy(kept->hidden, verdict->situation, sizeof kept->hidden);
  memcpy(kept->taste, verdict->taste, sizeof kept->taste);
  for (int i = 0; i < decision->count; i++) {
    if (chances[i] < NEGLIGIBLE && i != taken) continue;
    Row *row = &pupil->rows[pupil->row_count++];
    row->chance = chances[i], row->score = verdict->scores[i], row->taken = i == taken;
    for (int f = 0; f < CHOICE_FEATURES; f++)
      row->features[f] = decision->blocks[i / LANES][f][i % LANES];
  }
  kept->row_count = pupil->row_count - kept->first_row;
  if (kept->row_count == 1) pupil->kept_count--, pupil->row_count--;
}

// Near e^-x, and the same on any machine.
static float decay(float x) {
  float share = logistic(-x);
  return share / (1 - share);
}

int pupil_choose(Pupil *pupil, const Decision *decision, int side, int mark) {
  Verdict verdict;
  float chances[MAX_CHOICES], total = 0;
  int likeliest = policy_run(pupil->policy, decision, &verdict);
  if (decision->kind < pupil->first || decision->kind > pupil->last) return likeliest;
  float best = verdict.scores[likeliest];
  for (int i = 0; i < decision->count; i++)
    total += chances[i] = verdict.scores[i] < best - 12 ? 0 : decay(best - verdict.scores[i]);
  float draw = (float)uniform(&pupil->stream);
  int taken = 0;
  for (int i = 0; i < decision->count; i++) {
    chances[i] /= total;
    if (draw >= 0 && chances[i] > 0) taken = i;
    draw -= chances[i];
  }
  keep(pupil, decision, &verdict, chances, taken, side, mark);
  return taken;
}

static void blame_row(const PolicyLayers *layers, PolicyLayers *gradient, const Kept *kept,
                      const Row *row, float blame, float *restrict taste_blame) {
  float hidden[CHOICE_WIDTH], hidden_blame[CHOICE_WIDTH];
  int used[CHOICE_FEATURES], count = 0;
  for (int f = 0; f < CHOICE_FEATURES; f++) {
    used[count] = f;
    count += row->features[f] != 0;
  }
  memcpy(hidden, kept->taste + TASTE_BIAS, sizeof hidden);
  for (int i = 0; i < count; i++)
    add_scaled(hidden, layers->choice[used[i]], row->features[used[i]], CHOICE_WIDTH);
  for (int j = 0; j < CHOICE_WIDTH; j++) hidden[j] = at_least(hidden[j], 0);
  for (int j = 0; j < CHOICE_WIDTH; j++)
    hidden_blame[j] = hidden[j] > 0 ? blame * kept->taste[TASTE_BLEND + j] : 0;
  add_scaled(taste_blame + TASTE_DIRECT, row->features, blame, CHOICE_FEATURES);
  add_scaled(taste_blame + TASTE_BLEND, hidden, blame, CHOICE_WIDTH);
  add_scaled(taste_blame + TASTE_BIAS, hidden_blame, 1, CHOICE_WIDTH);
  for (int i = 0; i < count; i++)
    add_scaled(gradient->choice[used[i]], hidden_blame, row->features[used[i]], CHOICE_WIDTH);
}

static void blame_decision(Pupil *pupil, const Kept *kept, float advantage, float curiosity) {
  const PolicyLayers *layers = &pupil->policy->layers[kept->kind];
  PolicyLayers *gradient = (PolicyLayers *)pupil->adam.gradient + (kept->kind - pupil->first);
  const Row *rows = pupil->rows + kept->first_row;
  float total = 0, mean = 0;
  for (int i = 0; i < kept->row_count; i++) total += rows[i].chance;
  for (int i = 0; i < kept->row_count; i++) mean += rows[i].chance / total * rows[i].score;
  float taste_blame[TASTE_WIDTH] = {0}, hidden_blame[SITUATION_WIDTH];
  for (int i = 0; i < kept->row_count; i++) {
    float chance = rows[i].chance / total;
    float blame =
        advantage * (chance - rows[i].taken) + curiosity * chance * (rows[i].score - mean);
    blame_row(layers, gradient, kept, &rows[i], blame, taste_blame);
  }
  add_scaled(gradient->taste_bias, taste_blame, 1, TASTE_WIDTH);
  layer_blame(kept->hidden, SITUATION_WIDTH, (const float *)layers->taste, taste_blame, TASTE_WIDTH,
              (float *)gradient->taste, hidden_blame);
  add_scaled(gradient->situation_bias, hidden_blame, 1, SITUATION_WIDTH);
  layer_blame(kept->situation, SITUATION_FEATURES, NULL, hidden_blame, SITUATION_WIDTH,
              (float *)gradient->situation, NULL);
}

void pupil_review(Pupil *pupil, const float (*advantages)[2], float curiosity) {
  for (const Kept *kept = pupil->kept; kept < pupil->kept + pupil->kept_count; kept++)
    blame_decision(pupil, kept, advantages[kept->mark][kept->side], curiosity);
  pupil->kept_count = pupil->row_count = 0;
}

void pupil_step(Pupil *pupil, float rate) {
  adam_step(&pupil->adam, rate, 0.01f);
}
