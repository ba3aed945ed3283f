// The list of players, and what they have in common.
#include <string.h>

#include "operations/operation.h"
#include "operations/players.h"

static Order pass(Player *player, View *view) {
  (void)player, (void)view;
  return order_of(ORDER_END_TURN);
}

static const PlayerKind IDLE_PLAYER = {.name = "idle", .version = 1, .next = pass};

static const PlayerKind *const KINDS[] = {&CPU_PLAYER,   &RANDOM_PLAYER, &IDLE_PLAYER,
                                          &RUSH_PLAYER,  &SEARCH_PLAYER, &SOLVER_PLAYER,
                                          &MASTER_PLAYER};

const char *player_name(int index) {
  return index < COUNT_OF(KINDS) ? KINDS[index]->name : NULL;
}

int player_version(int index) {
  return KINDS[index]->version;
}

Player *player_of_kind(const PlayerKind *kind, const Scenario *scenario, int side, uint64_t seed) {
  Player *player = allocate(1, sizeof *player);
  *player = (Player){.kind = kind, .scenario = scenario, .side = side, .seed = seed};
  player->memory = allocate(1, kind->memory_size);
  return player;
}

Player *player_new(const char *name, const Scenario *scenario, int side, uint64_t seed) {
  for (int i = 0; i < COUNT_OF(KINDS); i++)
    if (strcmp(KINDS[i]->name, name) == 0)
      return player_of_kind(scenario->operation && side != PLANNING_SIDE ? &TIMETABLE_PLAYER
                                                                         : KINDS[i],
                            scenario, side, seed);
  return NULL;
}

void player_free(Player *player) {
  if (!player) return;
  if (player->opened && player->kind->close) player->kind->close(player);
  free(player->memory);
  free(player);
}

void player_reset(Player *player, uint64_t seed) {
  player->seed = seed;
  player->in_turn = false;
  memset(player->memory, 0, player->kind->lasting_size);
}

void player_copy_memory(Player *to, const Player *from) {
  memcpy(to->memory, from->memory, from->kind->lasting_size);
}

Player *player_copy(const Player *player) {
  Player *copy = player_of_kind(player->kind, player->scenario, player->side, player->seed);
  player_copy_memory(copy, player);
  return copy;
}

int player_pick(Player *player, int n) {
  return (int)((mix(player->stream, player->draws++) >> 32) * (uint64_t)n >> 32);
}

static void begin_turn(Player *player, View *view) {
  enum { PLAYERS_STREAM = 0x706c6179 };
  int moment = (view_turn(view) * 2 + view_in_deployment(view)) * MAX_SIDES + player->side;
  player->stream = mix(mix(PLAYERS_STREAM, player->seed), moment);
  player->draws = 0;
  if (!player->opened && player->kind->open) player->kind->open(player, view);
  player->opened = true;
  if (player->kind->begin_turn) player->kind->begin_turn(player, view);
}

Order player_next(Player *player, View *view) {
  if (!player->in_turn) begin_turn(player, view);
  Order order = player->kind->next(player, view);
  player->in_turn = order.kind != ORDER_END_TURN;
  return order;
}
