// What a kind of player implements. To add one, define its PlayerKind and list it in player.c.
#pragma once

#include "players/player.h"

typedef struct {
  const char *name;
  int version; // raised whenever its orders change
  size_t memory_size;
  size_t lasting_size; // how much of its memory, from the start, is plain data kept between turns
  // Any of the first three may be NULL. `open` is called once, with the first view.
  void (*open)(Player *player, View *view);
  void (*close)(Player *player);
  void (*begin_turn)(Player *player, View *view);
  Order (*next)(Player *player, View *view);
} PlayerKind;

struct Player {
  const PlayerKind *kind;
  const Scenario *scenario;
  int side;
  void *memory; // the kind's own, zeroed at first
  uint64_t seed, stream, draws;
  bool opened, in_turn;
};

extern const PlayerKind CPU_PLAYER, MASTER_PLAYER, RANDOM_PLAYER, RUSH_PLAYER, SEARCH_PLAYER;

Player *player_of_kind(const PlayerKind *kind, const Scenario *scenario, int side, uint64_t seed);

// From 0 to n - 1. Each side turn has a stream of its own, apart from the dice.
int player_pick(Player *player, int n);
