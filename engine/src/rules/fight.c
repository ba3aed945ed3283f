// Rugged defence, initiative, evasion, the volleys and the bookkeeping, in that order.
#include "rules/fight.h"

#include "rules/fire.h"
#include "rules/roster.h"
#include "rules/victory.h"

typedef struct {
  int kills, suppressions; // as rolled, so perhaps more than the victim has
} Hits;

typedef struct {
  Game *game;
  Unit *initiator, *target;
  FightKind kind;
  uint64_t occasion;
  int initiator_strength, target_strength; // before the fight
  bool rugged, evaded, broken_off;
  Hits on_initiator, on_target;
} Fight;

uint64_t fight_occasion(const Game *game, Unit *unit, const Unit *other) {
  const State *state = game->state;
  uint64_t moment = ((uint64_t)state->turn * MAX_SIDES + state->side) << 16 | unit->rolls++;
  return mix(mix(mix(0, game->dice.seed), moment),
             (uint64_t)unit->key << 32 | (other ? other->key : 0));
}

static DiceCup cup_for(const Fight *f, DicePurpose purpose) {
  return dice_cup(&f->game->dice, f->occasion, purpose);
}

static int roll(const Fight *f, DicePurpose purpose, int faces) {
  DiceCup cup = cup_for(f, purpose);
  return dice_roll(&cup, faces);
}

static unsigned flags_of(const Fight *f, const Unit *unit) {
  return unit_profile(f->game->state->scenario, unit)->flags;
}

static bool roll_rugged(const Fight *f) {
  const State *state = f->game->state;
  if (f->kind == FIGHT_AMBUSH) return roll(f, DICE_RUGGED, 100) > 0; // drawn, but always rugged
  return f->kind == FIGHT_MAIN && fire_can_be_rugged(state, f->initiator, f->target) &&
         roll(f, DICE_RUGGED, 100) <= fire_rugged_chance(state, f->initiator, f->target);
}

// Above 0 if the initiator fires first, below 0 if the target does.
static int roll_lead(const Fight *f) {
  Initiatives base = fire_initiatives(f->game->state, f->initiator, f->target, f->kind, f->rugged);
  DiceCup cup = cup_for(f, DICE_INITIATIVE);
  int initiator = base.initiator + dice_roll(&cup, 3);
  return initiator - base.target - dice_roll(&cup, 3);
}

static Hits roll_volley(const Fight *f, const Unit *shooter, const Unit *victim) {
  bool returned = shooter == f->target;
  Odds odds = fire_odds(f->game->state, shooter, victim, f->kind, returned, f->rugged);
  DiceCup cup = cup_for(f, returned ? DICE_RETURN_FIRE : DICE_VOLLEY);
  Hits hits = {0, 0};
  for (int dice = unit_effective_strength(shooter); dice > 0; dice--) {
    int face = dice_roll(&cup, 20);
    hits.kills += face >= odds.kill;
    hits.suppressions += face >= odds.suppress && face < odds.kill;
  }
  return hits;
}

static void apply_volley(const Fight *f, const Unit *shooter, Unit *victim, Hits hits) {
  bool overkill = hits.kills > victim->strength;
  roster_harm(f->game->state, victim, min_int(hits.kills, victim->strength), shooter);
  if (!overkill) fire_suppress(victim, hits.suppressions, flags_of(f, shooter) & UNIT_TURN_SUPPR);
}

static void exchange_fire(Fight *f, int lead) {
  Unit *initiator = f->initiator, *target = f->target;
  bool returns = f->kind != FIGHT_SUPPORT && fire_can_return(f->game->state, target, initiator);
  if (lead >= 0) f->on_target = roll_volley(f, initiator, target);
  if (lead > 0) apply_volley(f, initiator, target, f->on_target);
  if (returns) {
    f->on_initiator = roll_volley(f, target, initiator);
    apply_volley(f, target, initiator, f->on_initiator);
  }
  if (lead < 0) {
    f->broken_off = returns && unit_effective_strength(initiator) == 0;
    f->on_target = roll_volley(f, initiator, target);
  }
  if (lead <= 0) apply_volley(f, initiator, target, f->on_target);
}

static void spend_ammo(const Fight *f) {
  const State *state = f->game->state;
  if (state->scenario->options.supply) {
    f->initiator->ammo--;
    if (fire_can_return(state, f->target, f->initiator)) f->target->ammo--;
  }
  if (f->initiator->attacks > 0) f->initiator->attacks--;
}

static void wear_entrenchment(const Fight *f) {
  if (f->target->entrenchment > 0 &&
      (f->on_target.kills > 0 || roll(f, DICE_ENTRENCHMENT, 10) <= f->initiator_strength))
    f->target->entrenchment--;
  if (f->on_initiator.kills > 0 && f->initiator->entrenchment > 0) f->initiator->entrenchment--;
}

static void add_experience(Unit *unit, int gain) {
  unit->experience = (int16_t)min_int(500, unit->experience + gain);
}

static void learn_from(Unit *unit, const Unit *enemy, int kills, int losses) {
  add_experience(unit, max_int(1, unit_level(enemy) - unit_level(unit)) * kills + losses);
}

static void gain_experience(const Fight *f) {
  learn_from(f->initiator, f->target, f->on_target.kills, f->on_initiator.kills);
  learn_from(f->target, f->initiator, f->on_initiator.kills, f->on_target.kills);
  if (hex_distance(&f->game->state->scenario->map, f->initiator->hex, f->target->hex) > 1) return;
  add_experience(f->initiator, 10);
  add_experience(f->target, 10);
}

static int roll_prestige(DiceCup cup, const Unit *enemy, int kills) {
  int rank = unit_level(enemy) + 1;
  if (enemy->strength == 0) {
    int bounty = (rank * enemy->cost * 10 + 120) / 240;
    return max_int(1, (111 - dice_roll(&cup, 21)) * bounty / 100);
  }
  int gain = 0;
  for (int dice = (kills + 1) / 2 * rank; dice > 0 && gain < 4 * rank - 1; dice--)
    gain += dice_roll(&cup, 50) < enemy->cost / 10;
  return gain;
}

static void gain_prestige(const Fight *f) {
  State *state = f->game->state;
  roster_gain_prestige(state, f->initiator->side,
                       roll_prestige(cup_for(f, DICE_PRESTIGE), f->target, f->on_target.kills));
  roster_gain_prestige(
      state, f->target->side,
      roll_prestige(cup_for(f, DICE_RETURN_PRESTIGE), f->initiator, f->on_initiator.kills));
}

static void report(const Fight *f) {
  Event event = event_of(EVENT_FIGHT, f->initiator, f->target);
  event.unit.loss = f->initiator_strength - f->initiator->strength;
  event.other.loss = f->target_strength - f->target->strength;
  event.unit.suppressed =
      max_int(0, f->initiator->strength - unit_effective_strength(f->initiator));
  event.other.suppressed = max_int(0, f->target->strength - unit_effective_strength(f->target));
  event.fight = f->kind;
  event.rugged = f->rugged;
  event.evaded = f->evaded;
  event.broken_off = f->broken_off;
  event_emit(f->game->sink, &event);
}

bool fight(Game *game, Unit *initiator, Unit *target, FightKind kind, uint64_t occasion) {
  Fight f = {
      .game = game,
      .initiator = initiator,
      .target = target,
      .kind = kind,
      .occasion = occasion,
      .initiator_strength = initiator->strength,
      .target_strength = target->strength,
  };
  f.rugged = roll_rugged(&f);
  int lead = roll_lead(&f);
  if (kind != FIGHT_SUPPORT && flags_of(&f, target) & UNIT_DIVING) {
    f.evaded = roll(&f, DICE_EVASION, 10) <= 6 + (unit_level(target) - unit_level(initiator)) / 2;
    lead = 1;
  }
  if (!f.evaded) exchange_fire(&f, lead);
  if (kind == FIGHT_SUPPORT) f.broken_off = unit_effective_strength(target) == 0;

  spend_ammo(&f);
  wear_entrenchment(&f);
  gain_experience(&f);
  gain_prestige(&f);
  if (game->sink) report(&f);
  if (initiator->strength == 0) roster_remove(game, initiator, REMOVED_KILLED, target);
  if (target->strength == 0) roster_remove(game, target, REMOVED_KILLED, initiator);
  victory_check(game);
  return f.broken_off;
}
