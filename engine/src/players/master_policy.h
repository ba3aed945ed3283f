// How `master` chooses: a network scores each choice of one decision from its features.
//
// The situation, which all the choices share, goes through a layer of its own and comes out as
// the taste by which they are scored. So a gun and a tank, or an attack and a defence, can weigh
// the same features in opposite ways. After a change to a feature, run `npm run fit`.
#pragma once

#include "players/layer.h"
#include "rules/order.h"

// The objectives that a unit may head for: the nearest hostile one, the one that suits its whole
// force, the nearest other, and the easiest to walk into; and of its own the nearest, the one that
// most needs help, and the empty one that it can best guard.
typedef enum { AIM_NEAR, AIM_MAIN, AIM_OTHER, AIM_EASY, AIM_HOME, AIM_NEEDY, AIM_OPEN, AIMS } Aim;

// Most features lie between 0 and 1.
// clang-format off
typedef enum {
  // What is done.
  F_STAYS, F_ATTACKS, F_MOUNTS, F_LANDS, F_STEPS, F_FUEL_SPENT, F_FUEL_SHORT,
  // The attack, or the best one from where the move ends.
  F_SHOT, F_KILLS, F_SUPPRESSES, F_LOSS, F_DESTROYS, F_ROUTS, F_TRAPS, F_DIES, F_SUPPORTED,
  F_ON_OBJECTIVE, F_ON_GUN, F_ON_FLAK, F_ON_STRENGTH, F_ON_DUG_IN, F_ON_SUPPRESSED, F_FOLLOW_UP,
  F_FINISHES, F_ON_SURROUNDED, F_ON_INTRUDER, F_ON_RAIDER, F_ON_BLOCKER, F_CLEARS,
  // The ground.
  F_DUG_IN, F_COVER, F_CLOSE, F_RIVER, F_HOLDS, F_HOLDS_THREATENED, F_TAKES, F_TAKES_LAST,
  F_TAKES_FLAG, F_OWN_FLAG, F_SUPPLY, F_TO_DEPOT, F_TO_FLAG,
  // The objectives that are at stake there, or within one move of there.
  F_DENIES, F_DENIES_LATER, F_HOLDS_DECISIVE, F_HOLDS_DUG_IN, F_COVERS, F_MENACES, F_WATCHES,
  // What the enemy can do there in its next turn.
  F_HARM, F_HIDDEN_HARM, F_WORST_HARM, F_RETURN_FIRE, F_SHELLING, F_SHELLING_SOON, F_BOMBING,
  F_DOOM, F_OPEN_SIDES, F_SPOTTED, F_TEMPTS, F_BREAKS,
  // The enemy's whereabouts.
  F_CONTACT, F_BESIDE_GUN, F_NEAR_ENEMY, F_TO_ENEMY, F_ENEMY_MASS, F_PREY, F_IN_RANGE, F_REVEALS,
  F_ENEMY_CLOSE, F_OUTNUMBERED,
  // The fog.
  F_BLIND_STEPS, F_AMBUSH, F_UNSEEN_BESIDE, F_SCOUTS, F_EXPOSED, F_LURKING, F_BLIND_RISK,
  F_BLIND_COVER,
  // Friends.
  F_BESIDE_FRIENDS, F_NEAR_LINE, F_FRIEND_MASS, F_SETTLED_MASS, F_GUN_COVER, F_AIR_COVER,
  F_SCREEN, F_PROTECTS, F_SHIELDS_GUN, F_ESCORTS, F_TO_CENTER, F_AHEAD, F_FRIEND_CLOSE,
  F_UNDER_GUNS,
  // For each aim: the progress made, and whether it is then within one move, next to it, or
  // within reach before the game ends.
  F_PROGRESS, F_IN_REACH = F_PROGRESS + AIMS, F_BESIDE_AIM = F_IN_REACH + AIMS,
  F_IN_TIME = F_BESIDE_AIM + AIMS, CHOICE_FEATURES = F_IN_TIME + AIMS,
} ChoiceFeature;
// clang-format on

// Choices are worked on in blocks of LANES, which compilers turn into vectors.
enum { LANES = 16, MAX_BLOCKS = 7, MAX_CHOICES = LANES * MAX_BLOCKS };
enum { SITUATION_FEATURES = 167 };

typedef float Lanes[LANES];

#define EACH_LANE for (int lane = 0; lane < LANES; lane++)

// The distance from one hex to each of a block's, all in axial coordinates.
HOT_INLINE void lanes_measure(const Lanes qs, const Lanes rs, float q, float r,
                              float *restrict gaps) {
  EACH_LANE {
    float dq = qs[lane] - q, dr = rs[lane] - r;
    gaps[lane] = (__builtin_fabsf(dq) + __builtin_fabsf(dr) + __builtin_fabsf(dq - dr)) / 2;
  }
}

// Each has a policy of its own. A purchase has other features, and a unit on a vast map is in
// another kind of war: a long front of slow troops, with few objectives.
typedef enum { DECIDE_UNIT, DECIDE_PURCHASE, DECIDE_ON_VAST_MAP, DECISION_KINDS } DecisionKind;

typedef struct {
  DecisionKind kind;
  int count;
  Order orders[MAX_CHOICES]; // ORDER_END_TURN to do nothing
  float advice[MAX_CHOICES]; // added to the scores
  float situation[SITUATION_FEATURES];
  Lanes blocks[MAX_BLOCKS][CHOICE_FEATURES];
} Decision;

static inline float *decision_feature(Decision *decision, int choice, int feature) {
  return &decision->blocks[choice / LANES][feature][choice % LANES];
}

// Adds a choice with all its features 0, and returns its number. There must be room.
static inline int decision_add(Decision *decision, Order order) {
  if (decision->count % LANES == 0)
    memset(decision->blocks[decision->count / LANES], 0, sizeof decision->blocks[0]);
  decision->orders[decision->count] = order;
  decision->advice[decision->count] = 0;
  return decision->count++;
}

enum { SITUATION_WIDTH = 96, CHOICE_WIDTH = 64, DIRECT_WIDTH = 128 };
_Static_assert((int)CHOICE_FEATURES <= (int)DIRECT_WIDTH, "each feature has a direct weight");

// A choice's score is direct . features + blend . relu(choice weights . features + bias).
enum {
  TASTE_BIAS = 0,
  TASTE_BLEND = CHOICE_WIDTH,
  TASTE_DIRECT = 2 * CHOICE_WIDTH,
  TASTE_WIDTH = TASTE_DIRECT + DIRECT_WIDTH,
};

typedef struct {
  float situation[SITUATION_FEATURES][SITUATION_WIDTH], situation_bias[SITUATION_WIDTH];
  float taste[SITUATION_WIDTH][TASTE_WIDTH], taste_bias[TASTE_WIDTH];
  float choice[CHOICE_FEATURES][CHOICE_WIDTH];
} PolicyLayers;

enum { POLICY_WEIGHTS = DECISION_KINDS * sizeof(PolicyLayers) / sizeof(float) };

typedef union {
  PolicyLayers layers[DECISION_KINDS];
  float all[POLICY_WEIGHTS];
} Policy;

// What the network made of a decision. Learning needs more than the scores.
typedef struct {
  float situation[SITUATION_WIDTH], taste[TASTE_WIDTH];
  float scores[MAX_CHOICES];
} Verdict;

// One for the whole process.
const Policy *policy_built_in(void);

// Returns the first choice with the highest score.
int policy_run(const Policy *policy, const Decision *decision, Verdict *verdict);
