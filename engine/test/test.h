// The C tests' checks, and the small scenarios that they play.
#pragma once

#include <jansson.h>

#include "players/player.h"
#include "rules/game.h"

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition))
#define CHECK_INT(actual, expected)                                                                \
  test_check_int(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define RUN(test) test_run(#test, test)

_Noreturn void test_fail(const char *file, int line, const char *what);
void test_check_int(const char *file, int line, const char *what, long long actual,
                    long long expected);
void test_run(const char *name, void (*test)(void));

// Named when a check fails.
extern int test_seed;

// From 0 to n - 1, moving the stream on.
int test_pick(uint64_t *stream, int n);

void rules_tests(void);
void signature_tests(void);
void order_tests(void);
void fog_tests(void);
void loader_tests(void);
void luck_tests(void);

// fixture.c

// Red against blue on an empty plain, for 6 turns, with no deployment turn and no victory
// condition.
json_t *fixture_plain(int width, int height);

// Every kind of terrain, unit and order, placed by a seed. No unit is blind.
json_t *fixture_random(int seed);

// Returns the unit's JSON, for further changes.
json_t *fixture_add_unit(json_t *scenario, const char *type, const char *nation, int x, int y);
void fixture_add_flag(json_t *scenario, const char *nation, int x, int y, bool objective);
void fixture_set_terrain(json_t *scenario, char terrain, int x, int y);

// Sets a field, by a path such as "sides.0.prestige", from JSON with ' in place of ".
void fixture_set(json_t *json, const char *path, const char *value);

// match.c: a game with all that it needs.

typedef struct {
  Scenario *scenario;
  Game game;
  State *state;
  View *views[MAX_SIDES];
  Player *players[MAX_SIDES];
} Match;

// Takes over the JSON, and begins the first side turn. Every side gets the same kind of player.
Match match_new(json_t *scenario, const char *player, int seed);
void match_free(Match *match);

// The view of the side to move, up to date.
View *match_view(const Match *match);
Order match_next_order(const Match *match);

// Plays an order that must be accepted.
void match_play(Match *match, Order order);
void match_end_turn(Match *match);

Hex match_hex(const Match *match, int x, int y);
Unit *match_unit(const Match *match, int x, int y); // on the ground, or else in the air
Order match_order(const Match *match, OrderKind kind, int x, int y, int to_x, int to_y);

// Calls `visit` with every order that could be given for the side's units, legal or not, but for
// those on hexes beyond a unit's reach.
void match_each_order(const View *view, void (*visit)(void *context, const Order *order),
                      void *context);
