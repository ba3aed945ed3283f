// Rules that the recorded traces reach rarely or never, and what this engine adds to them.
#include <string.h>

#include "rules/fire.h"
#include "rules/result.h"
#include "test.h"
#include "view/options.h"

// Pairs of faces and the roll, ending with 0.
static int scripted_draw(void *context, int n) {
  const int **script = context;
  CHECK_INT(n, (*script)[0]);
  *script += 2;
  return (*script)[-1] - 1;
}

static json_t *duel(const char *red, const char *blue) {
  json_t *json = fixture_plain(14, 9);
  fixture_add_unit(json, red, "red", 3, 3);
  fixture_add_unit(json, blue, "blue", 3, 4);
  return json;
}

static void a_fight_takes_its_dice_in_order(void) {
  json_t *json = duel("rifles", "militia");
  fixture_set_terrain(json, 't', 3, 4);
  fixture_set(json, "units.0.level", "1");
  fixture_set(json, "units.1.strength", "8");
  fixture_set(json, "units.1.entrenchment", "3");
  Match m = match_new(json, "idle", 1);
  const int *script = (const int[]){
      100, 57, 3,  2,  3,  1, // no rugged defence, and the attacker first
      20,  14, 20, 20, 20, 15, 20, 13, 20, 11, 20, 1, 20, 2, 20, 3, 20, 4, 20, 5, // at -1
      20,  16, 20, 13, 20, 1,  20, 1, // four dice left, at -3
      50,  5,  50, 6,  50, 1,  50, 2,  0};
  m.game.dice = (Dice){.draw = scripted_draw, .context = &script};
  match_play(&m, match_order(&m, ORDER_ATTACK, 3, 3, 3, 4));
  CHECK_INT(*script, 0);
  const Unit *attacker = match_unit(&m, 3, 3), *defender = match_unit(&m, 3, 4);
  CHECK(attacker->strength == 9 && attacker->experience == 114 && attacker->ammo == 6);
  CHECK(defender->strength == 5 && defender->experience == 14 && defender->entrenchment == 2);
  CHECK(m.state->sides[0].prestige == 1 && m.state->sides[1].prestige == 2);
  Result result = result_of(m.state);
  CHECK(result.sides[0].strength_destroyed == 3 && result.sides[0].strength_lost == 1);
  match_free(&m);
}

static void the_rugged_chance_rounds_as_floats_do(void) {
  json_t *json = duel("tank", "hunter");
  fixture_set(json, "units.0.level", "1");
  fixture_set(json, "units.1.level", "3");
  fixture_set(json, "units.1.entrenchment", "2");
  Match m = match_new(json, "idle", 1);
  CHECK_INT(fire_rugged_chance(m.state, match_unit(&m, 3, 3), match_unit(&m, 3, 4)), 24);
  match_free(&m);
}

static Profile merge_militia(const char *strength, const char *partner_strength) {
  json_t *json = duel("militia", "militia");
  fixture_set(json, "units.1.nation", "'red'");
  fixture_set(json, "units.0.strength", strength);
  fixture_set(json, "units.1.strength", partner_strength);
  Match m = match_new(json, "idle", 1);
  match_play(&m, match_order(&m, ORDER_MERGE, 3, 3, 3, 4));
  Profile merged = match_unit(&m, 3, 3)->own;
  match_free(&m);
  return merged;
}

static void merging_keeps_its_oddities(void) {
  CHECK_INT(merge_militia("1", "9").ammo, 2);      // from 3 and 3
  CHECK_INT(merge_militia("4", "6").attack[1], 1); // from -5 and -5
}

static void a_move_cut_short_on_a_friend_takes_its_slot(void) {
  json_t *json = fixture_plain(9, 12);
  fixture_add_unit(json, "militia", "red", 3, 2);
  fixture_add_unit(json, "hunter", "red", 3, 3);
  fixture_add_unit(json, "tank", "blue", 4, 4);
  fixture_set(json, "unit_types.10.spotting", "0"); // the hunter
  Match m = match_new(json, "idle", 1);
  const Unit *mover = match_unit(&m, 3, 2), *blind = match_unit(&m, 3, 3);
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 2, 3, 4));
  CHECK(match_unit(&m, 3, 3) == mover && blind->hex == mover->hex && blind->strength == 10);
  match_end_turn(&m);
  CHECK_INT(m.state->cells[blind->hex].zone[LAYER_GROUND], 2);
  match_end_turn(&m);
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 3, 3, 1));
  CHECK(!match_unit(&m, 3, 3) && result_of(m.state).sides[0].units == 2);
  match_free(&m);
}

static json_t *escape_scenario(void) {
  json_t *json = fixture_plain(9, 9);
  fixture_set(fixture_add_unit(json, "rifles", "red", 3, 3), "tag", "'runner'");
  fixture_set(fixture_add_unit(json, "rifles", "red", 5, 3), "tag", "'runner'");
  fixture_add_unit(json, "rifles", "red", 3, 5);
  fixture_set(
      json, "victory.conditions",
      "[{'label':'out', 'message':'', 'winner':'red', 'any':[], 'all':[{'test':'units_escaped',"
      " 'side':'red', 'tag':'runner', 'hexes':[[3,4]], 'remove':true}]}]");
  return json;
}

static void an_escaped_unit_empties_its_slot_once_more(void) {
  Match m = match_new(escape_scenario(), "idle", 1);
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 3, 3, 4));
  CHECK(!match_unit(&m, 3, 4));
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 5, 3, 4));
  match_end_turn(&m);
  CHECK(!match_unit(&m, 3, 4) && result_of(m.state).sides[0].units == 2);
  match_end_turn(&m);
  match_play(&m, match_order(&m, ORDER_MOVE, 5, 3, 3, 4));
  CHECK(m.state->outcome && strcmp(m.state->outcome->label, "out") == 0);
  CHECK_INT(result_of(m.state).sides[0].units_lost, 0);
  match_free(&m);
}

static void a_played_order_takes_the_flag_at_once(void) {
  json_t *json = fixture_plain(9, 9);
  fixture_add_unit(json, "rifles", "red", 3, 3);
  fixture_add_unit(json, "rifles", "red", 6, 6);
  fixture_add_flag(json, "blue", 3, 4, true);
  fixture_add_flag(json, "blue", 6, 6, false);
  Match m = match_new(json, "idle", 1);
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 3, 3, 4));
  CHECK(m.state->flags[0].side == 0 && m.state->flags[1].side == 1 &&
        m.state->sides[0].prestige == 80);
  match_end_turn(&m);
  CHECK(m.state->flags[1].side == 0 && m.state->sides[0].prestige == 120);
  match_free(&m);
}

static void the_game_ends_with_a_sides_last_unit(void) {
  json_t *json = duel("rifles", "rifles");
  fixture_set(json, "end_when_no_units", "true");
  Match m = match_new(json, "idle", 1);
  match_play(&m, match_order(&m, ORDER_DISBAND, 3, 3, 0, 0));
  CHECK(strcmp(m.state->outcome->label, "annihilation") == 0 && m.state->outcome->winner == 1);
  Order order = order_of(ORDER_END_TURN);
  CHECK_INT(game_play(&m.game, &order), REFUSED_GAME_OVER);
  match_free(&m);
}

static void a_turn_limit_stops_the_game(void) {
  json_t *json = duel("rifles", "rifles");
  fixture_set(json, "turn_limit", "2");
  Match m = match_new(json, "idle", 1);
  for (int i = 0; i < 4; i++) match_end_turn(&m);
  CHECK(strcmp(m.state->outcome->label, "turn_limit") == 0 && m.state->outcome->winner == NONE);
  CHECK_INT(result_of(m.state).turns_played, 2);
  match_free(&m);
}

static int reserve_with_purchase(const char *purchase) {
  json_t *json = duel("rifles", "rifles");
  fixture_set(json, "options.purchase", purchase);
  fixture_set(json, "units.0.delay", "1");
  Match m = match_new(json, "idle", 1);
  int count = m.state->reserve_count;
  match_free(&m);
  return count;
}

static void reinforcements_come_only_without_purchase(void) {
  CHECK_INT(reserve_with_purchase("true"), 0);
  CHECK_INT(reserve_with_purchase("false"), 1);
}

static void without_supply_only_an_attack_costs_fuel(void) {
  json_t *json = duel("tank", "carrier");
  fixture_set(json, "options.supply", "false");
  Match m = match_new(json, "idle", 1);
  const Unit *tank = match_unit(&m, 3, 3);
  match_play(&m, match_order(&m, ORDER_ATTACK, 3, 3, 3, 4));
  match_play(&m, match_order(&m, ORDER_MOVE, 3, 3, 3, 1));
  CHECK(tank->ammo == 6 && tank->fuel == 23);
  match_free(&m);
}

static void without_fog_or_weather_all_is_seen_and_fair(void) {
  json_t *json = duel("rifles", "rifles");
  fixture_set(json, "options.fog", "false");
  fixture_set(json, "options.weather", "false");
  fixture_set(json, "weather.0", "'storm'");
  Match m = match_new(json, "idle", 1);
  view_update(m.views[1], m.state);
  CHECK(view_sees(match_view(&m), match_hex(&m, 12, 7)) &&
        view_sees(m.views[1], match_hex(&m, 12, 7)));
  CHECK(strcmp(m.state->weather->id, "fair") == 0);
  match_free(&m);
}

// What an attack does to both units, with or without other things going on.
static uint64_t attack_outcome(int seed, bool busy) {
  json_t *json = fixture_plain(14, 9);
  if (busy) fixture_add_unit(json, "tank", "blue", 12, 7);
  fixture_add_unit(json, "rifles", "red", 3, 3);
  fixture_add_unit(json, "rifles", "blue", 3, 4);
  fixture_add_unit(json, "rifles", "red", 8, 1);
  fixture_add_unit(json, "rifles", "blue", 8, 2);
  fixture_set(json, "sides.0.prestige", "[100]");
  Match m = match_new(json, "idle", seed);
  if (busy) {
    Order order = order_of(ORDER_PURCHASE);
    order.type = 0;
    match_play(&m, order);
    match_play(&m, match_order(&m, ORDER_ATTACK, 8, 1, 8, 2));
  }
  const Unit *attacker = match_unit(&m, 3, 3), *defender = match_unit(&m, 3, 4);
  match_play(&m, match_order(&m, ORDER_ATTACK, 3, 3, 3, 4));
  uint64_t outcome = mix(mix(attacker->strength, defender->strength), defender->hex);
  match_free(&m);
  return outcome;
}

static void dice_depend_on_the_seed_and_the_attack_alone(void) {
  int changes = 0;
  for (test_seed = 1; test_seed <= 20; test_seed++) {
    CHECK(attack_outcome(test_seed, false) == attack_outcome(test_seed, true));
    changes += attack_outcome(test_seed, false) != attack_outcome(test_seed + 1, false);
  }
  CHECK(changes >= 15);
}

static void dice_are_even(void) {
  enum { FACES = 20, ROLLS = 200000 };
  int counts[FACES] = {0};
  Dice dice = {0};
  for (int i = 0; i < ROLLS / 10; i++) {
    DiceCup cup = dice_cup(&dice, mix(0, i), DICE_VOLLEY);
    for (int j = 0; j < 10; j++) counts[dice_pick(&cup, FACES)]++;
  }
  double chi_squared = 0, mean = (double)ROLLS / FACES;
  for (int i = 0; i < FACES; i++) chi_squared += (counts[i] - mean) * (counts[i] - mean) / mean;
  CHECK(chi_squared < 43.8); // the 99.9th percentile for 19 degrees of freedom
}

static void a_layer_is_needed_only_where_two_would_do(void) {
  json_t *json = duel("rifles", "rifles");
  fixture_add_unit(json, "fighter", "red", 3, 3);
  Match m = match_new(json, "idle", 1);
  Order near = match_order(&m, ORDER_MOVE, 3, 3, 3, 2),
        far = match_order(&m, ORDER_MOVE, 3, 3, 9, 3);
  near.layer = far.layer = LAYER_ANY;
  CHECK_INT(view_resolve(match_view(&m), &near), REFUSED_AMBIGUOUS_LAYER);
  CHECK_INT(view_resolve(match_view(&m), &far), ACCEPTED);
  CHECK_INT(far.layer, LAYER_AIR);
  view_update(m.views[1], m.state);
  CHECK_INT(view_resolve(m.views[1], &far), REFUSED_NOT_YOUR_TURN);
  match_free(&m);
}

void rules_tests(void) {
  RUN(a_fight_takes_its_dice_in_order);
  RUN(the_rugged_chance_rounds_as_floats_do);
  RUN(merging_keeps_its_oddities);
  RUN(a_move_cut_short_on_a_friend_takes_its_slot);
  RUN(an_escaped_unit_empties_its_slot_once_more);
  RUN(a_played_order_takes_the_flag_at_once);
  RUN(the_game_ends_with_a_sides_last_unit);
  RUN(a_turn_limit_stops_the_game);
  RUN(reinforcements_come_only_without_purchase);
  RUN(without_supply_only_an_attack_costs_fuel);
  RUN(without_fog_or_weather_all_is_seen_and_fair);
  RUN(dice_depend_on_the_seed_and_the_attack_alone);
  RUN(dice_are_even);
  RUN(a_layer_is_needed_only_where_two_would_do);
}
