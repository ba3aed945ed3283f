// The `master` player, and its parts. It gives each unit the order that a policy, learned by
// playing itself, scores highest. The policy is told what the side sees and what it remembers.
#pragma once

#include "players/kind.h"
#include "players/master_policy.h"
#include "players/odds.h"

// master.c

// Takes the place of the built-in policy, for learning. It returns the number of a choice.
typedef struct {
  int (*choose)(void *context, int side, const Decision *decision);
  void *context;
  bool unguarded; // it gets no advice from master_guards.c
} Tutor;

void master_set_tutor(Player *master, const Tutor *tutor);

// Lets it remember a view of its side's turn in which someone else gives the orders.
void master_watch(Player *master, const View *view);

// master_memory.c: what it believes of hostile units.

typedef struct {
  Unit unit;    // as last seen, but where it is now believed to be
  int turn;     // when that was
  float belief; // that it is there: 1 if it is in sight
  bool seen;
  bool supposed; // it is the garrison that a hostile objective out of sight is likely to have
} Contact;

// A belief this firm is acted on as a fact.
#define SURE 0.6f

// On a map with more hexes than HEX_MARKS, some share a mark.
enum { MAX_CONTACTS = 256, HEX_MARKS = 8192 };

typedef struct {
  bool begun;
  int turn;
  float first_force; // its own
  float harm_done;   // the force that it has seen the enemy lose
  uint64_t held;     // a bit for each of the first 64 objectives that it held as its turn ended
  int count;
  Contact contacts[MAX_CONTACTS];
  uint16_t last_seen[HEX_MARKS]; // 1 + the last turn in which a hex was seen, or 0
} Memory;

// Brings the contacts up to date with a view of the side to move.
void memory_look(Memory *memory, const View *view);

// Notes which hexes have been seen in this turn, and which objectives are held.
void memory_note_sight(Memory *memory, const View *view);

// How likely a hex is to hide something: from 0 for one in sight to 1 for one long out of it.
static inline float memory_doubt(const Memory *memory, const uint64_t *seen, Hex hex) {
  if (hexset_has(seen, hex)) return 0;
  int last = memory->last_seen[hex % HEX_MARKS];
  return last ? (float)min_int(memory->turn - last + 3, 5) / 5 : 1;
}

// master_routes.c: the cost of the way to a flag, by the terrain alone.

typedef struct Routes Routes;

Routes *routes_new(const Scenario *scenario);
void routes_free(Routes *routes);

// By hex, in movement points. It holds until the next call.
const uint16_t *routes_to(Routes *routes, Hex goal, int move_type, const Weather *weather);

// master_scene.c: one unit's surroundings.

enum { MAX_NEAR = 16, MOST_OBJECTIVES = 6 };

typedef struct {
  const Unit *unit;
  Axial at;
  int distance; // from the unit that decides
  int age;      // turns since it was seen
  float belief, force;
  bool seen, supposed;
} Neighbor;

typedef struct {
  Hex hex;            // NONE if there is no such objective
  float ours, theirs; // the force round it
  float closer;       // the friendly force that is nearer to it than the unit
  float guard;        // the force on it, but for the unit's
  float dug_in;       // that force's entrenchment
  float turns;        // that the unit needs to get there
  float march;        // the mean distance to it of the unit and its friends
  float rivals;       // how many friends that guard nothing would be there sooner than the unit
  float takers;       // how many could enter it in this turn
  float threat, raid; // how likely an enemy could be there in its next move, and before the end
} Objective;

// Those of one camp that are nearest to the unit.
typedef struct {
  Objective items[MOST_OBJECTIVES];
  int count;
} Objectives;

// By hex: where hostile land units can go in their next turn.
typedef struct {
  uint16_t foes; // a bit for each of the scene's foes that can end a move here
  uint8_t block;
  Hex next;
} Approach;

typedef struct {
  View *view;
  const Scenario *scenario;
  const Memory *memory;
  Routes *routes;
  Approach *approaches;
  Hex *marked; // the hexes whose approach is not blank
  int marked_count;

  // Of the whole side, from scene_survey.
  State now, reply; // only the scenario, and the weather of this side turn and of the next
  Mission mission, enemy_mission;
  float force, enemy_force, unmoved;
  int unit_count, enemy_count, turns_left;
  int replies;                  // how many more turns the enemy has
  int own_empty, hostile_empty; // objectives that are seen to be
  DecisionKind unit_kind;

  // Round one unit, from scene_gather.
  const Unit *unit;
  Axial at;
  Neighbor friends[MAX_NEAR], foes[MAX_NEAR]; // the nearest first
  int friend_count, foe_count;
  Objectives own, hostile;
  Objective aims[AIMS];
  Hex depot, flag; // the nearest that supplies it, and the nearest hostile one; or NONE
} Scene;

void scene_init(Scene *scene, const Scenario *scenario, const Memory *memory);
void scene_release(Scene *scene);
void scene_survey(Scene *scene, View *view);

// After a survey. The unit may be a copy that stands where it could be deployed.
void scene_gather(Scene *scene, const Unit *unit);

// The cost of the unit's way to a flag, as routes_to gives it.
const uint16_t *scene_route(const Scene *scene, Hex goal);

// master_aims.c: weighs the objectives round a scene's unit, once its neighbours are gathered.
void aims_choose(Scene *scene);

// Whether a unit can hold ground against tanks and infantry.
static inline bool stands_in_line(const Unit *unit) {
  return profile_is_land(&unit->own) && !(unit->own.flags & (UNIT_ARTILLERY | UNIT_AIR_DEFENSE));
}

// In movement points a turn, with any lorry counted at half its speed.
static inline float pace_of(const Scenario *scenario, const Unit *unit) {
  int riding = unit->transport == NONE ? 0 : scenario->types[unit->transport].profile.movement / 2;
  return (float)max_int(1, max_int(unit->own.movement, riding));
}

// master_situation.c: the features that all of a decision's choices share.

typedef enum {
  STAGE_DEPLOY,
  STAGE_FIRST,
  STAGE_SECOND,
  STAGE_FIRE,   // attacks alone
  STAGE_OCCUPY, // moves onto objectives alone
  STAGE_SUPPLY,
  STAGE_BUY,
} Stage;

// Returns the end of what it wrote.
float *situation_of_game(const Scene *scene, float *out);

// Call it once the choices are described.
void situation_of_unit(const Scene *scene, Stage stage, Decision *decision);

// master_choices.c: what the scene's unit can do.

// For a unit on the map. The first choice is to do nothing.
void choices_of_unit(Scene *scene, UnitRef ref, Stage stage, Decision *decision);

// For a unit in reserve. There is no choice if it cannot be deployed.
void choices_of_reserve(Scene *scene, const Unit *unit, Decision *decision);

// master_guards.c: advises against those of a unit's described choices that are blunders.
void guards_apply(const Scene *scene, Stage stage, Decision *decision);

// master_features.c: describes each choice by the hex where it leaves the unit.

typedef struct {
  Hex hex;
  bool stays, mounts, lands;
  int steps;
  const Neighbor *target; // of an attack from here, or NULL
} Place;

void features_of_places(const Scene *scene, const Place *places, Decision *decision);

// master_shots.c: the attacks of each choice.

// Whether the unit, or a copy of it that stands elsewhere, can attack a foe now.
bool shot_is_legal(const Scene *scene, const Unit *unit, const Neighbor *foe);
void features_of_shots(const Scene *scene, const Place *places, Decision *decision);

// master_purchase.c. The first choice is to buy nothing.
void choices_of_purchase(Scene *scene, Decision *decision);
