/** Which attacks are made: using the odds, and concentrating fire. */
import type { Attack, Hex, RecordUnit } from "@lgeneral-bench/client";
import { formatHex } from "@lgeneral-bench/scenarios";
import type { GivenOrder } from "../read.js";
import { nearest, type SideStory, type SideTurn, type UnitTurn } from "../turns.js";
import { gainOf, oddsOf, unitAt } from "../view.js";
import { type Check, named, type Opportunity } from "./check.js";

/** Estimates are rounded down, so a gain or loss of one point may be no more than the rounding. */
const CLEAR_GAIN = 2;

function isLosing(attack: Attack): boolean {
  return gainOf(attack) <= -CLEAR_GAIN;
}

function describeOdds({ target, expected_kills, expected_loss }: Attack): string {
  return `${formatHex(target)}, expecting to destroy ${expected_kills} and lose ${expected_loss}`;
}

/** The attacks that a unit had when it fired or, if it did not, as the turn ended. */
export function attackChoice(own: UnitTurn): {
  attacks: Attack[];
  order?: GivenOrder;
  made?: Attack | undefined;
} {
  const order = own.orders.find(({ action }) => action.type === "attack");
  if (!order) return { attacks: own.left?.attacks ?? [] };
  return { attacks: order.offer.units[0]?.attacks ?? [], order, made: oddsOf(order) };
}

export const losingAttack: Check = {
  name: "losing_attack",
  skill: "odds",
  did: "attacked at clearly losing odds",
  among: "turns in which a unit was offered them",
  allowed: 0.18,
  gross: 0.6,
  *find(story) {
    for (const own of story.turns.flatMap(({ units }) => units)) {
      const { attacks, order, made } = attackChoice(own);
      if (![...attacks, ...own.offered.attacks].some(isLosing)) continue;
      const mistake = made !== undefined &&
        isLosing(made) && {
          text: `${named(story, own.unit, order?.offer.units[0]?.at)} attacked ${describeOdds(made)}.`,
          size: -gainOf(made),
        };
      yield { view: order?.before ?? own.before, subject: order ?? own, mistake };
    }
  },
};

/** The hexes that the side attacked in a turn before an order. */
function struckBefore({ orders }: SideTurn, order: GivenOrder): Hex[] {
  const earlier = orders.slice(0, orders.indexOf(order));
  return earlier.flatMap(({ action }) => (action.type === "attack" ? [action.target] : []));
}

/** Each unit's turn with a clearly winning attack, on a target that was hit earlier in it or was not. */
function* winningAttacks(story: SideStory, targets: "hit" | "fresh"): Iterable<Opportunity> {
  for (const turn of story.turns)
    for (const own of turn.units) {
      const { attacks, order } = attackChoice(own);
      const winning = attacks.filter((attack) => gainOf(attack) >= CLEAR_GAIN);
      const struck = winning.length > 0 ? struckBefore(turn, order ?? turn.end) : [];
      const best = winning.find(
        ({ target }) => (nearest(target, struck) === 0) === (targets === "hit"),
      );
      if (!best) continue;
      const mistake = !order && {
        text: `${named(story, own.unit, own.left?.at)} could have attacked ${describeOdds(best)}.`,
        size: gainOf(best),
      };
      yield { view: (order ?? turn.end).before, subject: order ?? own, mistake };
    }
}

export const unusedAttack: Check = {
  name: "unused_attack",
  skill: "odds",
  did: "held its fire at clearly winning odds",
  among: "turns in which a unit was offered them",
  allowed: 0.2,
  gross: 0.6,
  find: (story) => winningAttacks(story, "fresh"),
};

export const noFollowUp: Check = {
  name: "no_follow_up",
  skill: "focus",
  did: "did not fire again at a target that it had hit",
  among: "turns in which a unit had winning odds against one",
  allowed: 0.3,
  gross: 1,
  find: (story) => winningAttacks(story, "hit"),
};

/** A target of an attack, and whether the side has hit it in this turn. */
interface Target {
  attack: Attack;
  unit: RecordUnit;
  isHit: boolean;
  /** A gun, or the holder of an objective, which may be worth more than a weaker unit. */
  isPrize: boolean;
}

/** How much less an attack on `a` gains than one on `b`, but for what `a` has no strength left to give. */
function shortfall(a: Target, b: Target): number {
  return Math.min(gainOf(b.attack), a.unit.strength) - gainOf(a.attack);
}

/** The attacks that chose between two targets of which one is riper. */
function* targetChoices(
  story: SideStory,
  isRiper: (a: Target, b: Target) => boolean,
): Iterable<Opportunity> {
  for (const turn of story.turns)
    for (const order of turn.orders) {
      const [made, offered, view] = [oddsOf(order), order.offer.units[0], order.before];
      // A losing attack is a matter of the odds.
      if (!made || !offered || offered.attacks.length < 2 || isLosing(made)) continue;
      const struck = struckBefore(turn, order);
      const objectives = story.objectives(view, "wanted");
      const targetOf = (attack: Attack): Target => {
        const unit = unitAt(view, attack.target, attack.layer) as RecordUnit;
        const isPrize = story.isGun(unit) || nearest(unit.at, objectives) === 0;
        return { attack, unit, isHit: nearest(unit.at, struck) === 0, isPrize };
      };
      const chosen = targetOf(made);
      const others = offered.attacks
        .filter((other) => other !== made && (gainOf(other) > 0 || other.expected_loss === 0))
        .map(targetOf);
      const spared = others.find((other) => isRiper(other, chosen));
      if (!spared && !others.some((other) => isRiper(chosen, other))) continue;
      const describe = ({ unit }: Target): string =>
        `${formatHex(unit.at)}, of strength ${unit.strength}`;
      const attacker = named(story, unitAt(view, offered.at, offered.layer) as RecordUnit);
      const mistake = spared !== undefined && {
        text: `${attacker} fired at ${describe(chosen)}, and spared the battered unit at ${describe(spared)}.`,
        size: chosen.unit.strength - spared.unit.strength,
      };
      yield { view, subject: order, mistake };
    }
}

export const newTarget: Check = {
  name: "new_target",
  skill: "focus",
  did: "turned from a target that it had hit to a new one",
  among: "attacks with that choice",
  allowed: 0.3,
  gross: 1,
  find: (story) => targetChoices(story, (a, b) => a.isHit && !b.isHit && shortfall(a, b) <= 0),
};

export const sounderTarget: Check = {
  name: "sounder_target",
  skill: "focus",
  did: "spared a battered target for a sounder one",
  among: "attacks with that choice",
  allowed: 0.4,
  gross: 0.9,
  find: (story) =>
    targetChoices(
      story,
      (a, b) =>
        !b.isHit &&
        (a.isHit || a.unit.strength < b.unit.strength) &&
        (a.isPrize || !b.isPrize) &&
        shortfall(a, b) < CLEAR_GAIN,
    ),
};
