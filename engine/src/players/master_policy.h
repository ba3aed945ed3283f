// How `master` chooses: a network scores each choice of one decision from its features.
//
// The situation, which all the choices share, goes through a layer of its own and comes out as
// the taste by which they are scored. So a gun and a tank, or an attack and a defence, can weigh
// the same features in opposite ways. After a change to a feature, run `npm run fit -- master`.
#pragma once

#include "players/layer.h"
#include "rules/order.h"

// The objectives that a unit may head for: the nearest hostile one, the one that suits its whole
// force, the nearest other, the nearest of its own, and the one of its own that most needs help.
typedef enum { AIM_NEAR, AIM_MAIN, AIM_OTHER, AIM_HOME, AIM_NEEDY, AIMS } Aim;

// Most features lie between 0 and 1.
// clang-format off
typedef enum {
  // What is done.
  F_STAYS, F_ATTACKS, F_MOUNTS, F_LANDS, F_STEPS, F_FUEL_SPENT, F_FUEL_SHORT,
  // The attack, or the best one from where the move ends.
  F_SHOT, F_KILLS, F_SUPPRESSES, F_LOSS, F_DESTROYS, F_ROUTS, F_TRAPS, F_DIES, F_SUPPORTED,
  F_ON_OBJECTIVE, F_ON_GUN, F_ON_FLAK, F_ON_STRENGTH, F_ON_DUG_IN, F_ON_SUPPRESSED, F_FOLLOW_UP,
  F_FINISHES, F_ON_SURROUNDED, F_ON_INTRUDER,
  // The ground.
  F_DUG_IN, F_COVER, F_CLOSE, F_RIVER, F_HOLDS, F_HOLDS_THREATENED, F_TAKES, F_TAKES_LAST,
  F_TAKES_FLAG, F_OWN_FLAG, F_SUPPLY, F_TO_DEPOT, F_TO_FLAG,
  // What the enemy can do there in its next turn.
  F_HARM, F_HIDDEN_HARM, F_WORST_HARM, F_RETURN_FIRE, F_SHELLING, F_SHELLING_SOON, F_BOMBING,
  F_DOOM, F_OPEN_SIDES, F_SPOTTED, F_TEMPTS, F_BREAKS,
  // The enemy's whereabouts.
  F_CONTACT, F_BESIDE_GUN, F_NEAR_ENEMY, F_TO_ENEMY, F_ENEMY_MASS, F_PREY, F_IN_RANGE, F_REVEALS,
  F_ENEMY_CLOSE,
  // The fog.
  F_BLIND_STEPS, F_AMBUSH, F_UNSEEN_BESIDE, F_SCOUTS, F_EXPOSED,
  // Friends.
  F_BESIDE_FRIENDS, F_NEAR_LINE, F_FRIEND_MASS, F_SETTLED_MASS, F_GUN_COVER, F_AIR_COVER,
  F_SCREEN, F_PROTECTS, F_SHIELDS_GUN, F_ESCORTS, F_TO_CENTER, F_AHEAD, F_FRIEND_CLOSE,
  F_UNDER_GUNS,
  // For each aim: the progress made, and whether it is then within one move, or next to it.
  F_PROGRESS, F_IN_REACH = F_PROGRESS + AIMS, F_BESIDE_AIM = F_IN_REACH + AIMS,
  CHOICE_FEATURES = F_BESIDE_AIM + AIMS,
} ChoiceFeature;
// clang-format on

// Choices are worked on in blocks of LANES, which compilers turn into vectors.
enum { LANES = 16, MAX_BLOCKS = 7, MAX_CHOICES = LANES * MAX_BLOCKS };
enum { SITUATION_FEATURES = 104 };

typedef float Lanes[LANES];

// A purchase has features of its own, and so a policy of its own.
typedef enum { DECIDE_UNIT, DECIDE_PURCHASE, DECISION_KINDS } DecisionKind;

typedef struct {
  DecisionKind kind;
  bool vast; // the map is far larger than any that the policy learned on
  int count;
  Order orders[MAX_CHOICES]; // ORDER_END_TURN to do nothing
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
  return decision->count++;
}

enum { SITUATION_WIDTH = 64, CHOICE_WIDTH = 64, DIRECT_WIDTH = 96 };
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

void policy_load(Policy *policy);

// Returns the first choice with the highest score.
int policy_run(const Policy *policy, const Decision *decision, Verdict *verdict);
