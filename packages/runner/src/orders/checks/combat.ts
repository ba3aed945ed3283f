/** Which fights are taken: the odds, concentration, and the safety of guns and aircraft. */
import type { Attack, Hex, Position, RecordUnit } from "@lgeneral-bench/client";
import { formatHex, hexDistance } from "@lgeneral-bench/scenarios";
import type { GivenOrder } from "../read.js";
import { nearest, placesOf, type SideStory, type UnitTurn } from "../turns.js";
import { gainOf, oddsOf, unitAt } from "../view.js";
import { type Check, CONTACT, moveOf, named, type Opportunity } from "./check.js";

/** Estimates are rounded down, so a gain or loss of one point may be no more than the rounding. */
const CLEAR_GAIN = 2;

function isLosing(attack: Attack): boolean {
  return gainOf(attack) <= -CLEAR_GAIN;
}

function describeOdds({ target, expected_kills, expected_loss }: Attack): string {
  return `${formatHex(target)}, expecting to destroy ${expected_kills} and lose ${expected_loss}`;
}

/** The attacks that a unit had when it fired or, if it did not, as the turn ended. */
function choiceOf(own: UnitTurn): {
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
  allowed: 0.22,
  gross: 0.6,
  *find(story) {
    for (const own of story.turns.flatMap(({ units }) => units)) {
      const { attacks, order, made } = choiceOf(own);
      if (![...attacks, ...own.offered.attacks].some(isLosing)) continue;
      const mistake = made !== undefined &&
        isLosing(made) && {
          text: `${named(story, own.unit, order?.offer.units[0]?.at)} attacked ${describeOdds(made)}.`,
          size: -gainOf(made),
        };
      yield { view: order?.before ?? own.before, subject: own, mistake };
    }
  },
};

export const unusedAttack: Check = {
  name: "unused_attack",
  skill: "odds",
  did: "held its fire at clearly winning odds",
  among: "turns in which a unit was offered them",
  allowed: 0.2,
  gross: 0.9,
  *find(story) {
    for (const { units, end } of story.turns)
      for (const own of units) {
        const { attacks, order } = choiceOf(own);
        const [best] = attacks.toSorted((a, b) => gainOf(b) - gainOf(a));
        if (!best || gainOf(best) < CLEAR_GAIN) continue;
        const text = `${named(story, own.unit, own.left?.at)} could have attacked ${describeOdds(best)}.`;
        yield {
          view: (order ?? end).before,
          subject: own,
          mistake: !order && { text, size: gainOf(best) },
        };
      }
  },
};

/** Judges an attack that had a choice between a battered target and a sounder one. */
function judgeTarget(
  story: SideStory,
  order: GivenOrder,
  struck: readonly Hex[],
): Opportunity | undefined {
  const [made, offered] = [oddsOf(order), order.offer.units[0]];
  // A losing attack is a matter of the odds.
  if (!made || !offered || isLosing(made)) return undefined;
  const foe = ({ target, layer }: Attack): RecordUnit =>
    unitAt(order.before, target, layer) as RecordUnit;
  const wasStruck = ({ target }: Attack): boolean => nearest(target, struck) === 0;
  const objectives = story.objectives(order.before, "wanted");
  const isPrize = (attack: Attack): boolean =>
    story.isGun(foe(attack)) || nearest(attack.target, objectives) === 0;
  const isRiper = (a: Attack, b: Attack): boolean =>
    !wasStruck(b) &&
    (wasStruck(a) || foe(a).strength < foe(b).strength) &&
    (isPrize(a) || !isPrize(b)) &&
    gainOf(a) > Math.min(gainOf(b), foe(a).strength) - CLEAR_GAIN;
  const others = offered.attacks.filter(
    (other) => other !== made && (gainOf(other) > 0 || other.expected_loss === 0),
  );
  const spared = others.find((other) => isRiper(other, made));
  if (!spared && !others.some((other) => isRiper(made, other))) return undefined;
  const unit = unitAt(order.before, offered.at, offered.layer) as RecordUnit;
  const describe = (attack: Attack): string =>
    `${formatHex(attack.target)}, of strength ${foe(attack).strength}`;
  const mistake = spared !== undefined && {
    text: `${named(story, unit)} fired at ${describe(made)}, and spared the battered unit at ${describe(spared)}.`,
    size: foe(made).strength - foe(spared).strength,
  };
  return { view: order.before, subject: order, mistake };
}

export const spreadFire: Check = {
  name: "spread_fire",
  skill: "focus",
  did: "spared a battered target for a sounder one",
  among: "attacks with that choice",
  allowed: 0.4,
  gross: 0.9,
  *find(story) {
    for (const { orders } of story.turns) {
      const struck: Hex[] = [];
      for (const order of orders) {
        const opportunity = judgeTarget(story, order, struck);
        if (opportunity) yield opportunity;
        if (order.action.type === "attack") struck.push(order.action.target);
      }
    }
  },
};

interface GunPost {
  own: UnitTurn;
  /** Where the gun, the side's troops and the enemies on land stood as the turn ended. */
  at: Hex;
  troops: Hex[];
  enemies: Hex[];
  view: Position;
}

/** Each turn of each gun, while the side has troops that could cover it. */
function* gunPosts(story: SideStory): Iterable<GunPost> {
  for (const { units, end } of story.turns) {
    const view = end.before;
    const troops = placesOf(story.landUnits(view).filter((unit) => story.isTroop(unit)));
    const enemies = placesOf(story.enemies(view).filter((unit) => story.isOnLand(unit)));
    for (const own of troops.length > 0 ? units : [])
      if (own.left && story.isGun(own.unit)) yield { own, at: own.left.at, troops, enemies, view };
  }
}

export const exposedGun: Check = {
  name: "exposed_gun",
  skill: "guns",
  did: "left a gun with no troops between it and the enemy",
  among: "turns with an enemy near one",
  allowed: 0.22,
  gross: 0.55,
  *find(story) {
    for (const { own, at, troops, enemies, view } of gunPosts(story)) {
      const distance = nearest(at, enemies);
      if (distance > CONTACT) continue;
      const isScreened = enemies.every(
        (enemy) => hexDistance(enemy, at) > distance || nearest(enemy, troops) < distance,
      );
      const isEscorted = distance > 1 && nearest(at, troops) <= 1;
      const hasWithdrawn = distance > nearest(own.unit.at, enemies);
      const mistake = !isScreened &&
        !isEscorted &&
        !hasWithdrawn && {
          text: `${named(story, own.unit, at)} ended the turn ${distance > 1 ? `${distance} hexes from` : "next to"} the enemy, with no troops in front of it.`,
          size: nearest(at, troops) - distance + CONTACT,
        };
      yield { view, subject: own, mistake };
    }
  },
};

export const gunAhead: Check = {
  name: "gun_ahead",
  skill: "guns",
  did: "sent a gun ahead of all its troops",
  among: "advances of guns",
  allowed: 0.15,
  gross: 0.5,
  *find(story) {
    for (const { own, at, troops, view } of gunPosts(story)) {
      const wanted = story.objectives(view, "wanted");
      const distance = nearest(at, wanted);
      if (distance >= nearest(own.unit.at, wanted)) continue;
      const gap = nearest(at, troops);
      const mistake = gap > 1 &&
        troops.every((troop) => nearest(troop, wanted) > distance) && {
          text: `${named(story, own.unit)} went ahead to ${formatHex(at)}, ${gap} hexes from the nearest troops.`,
          size: gap,
        };
      yield { view, subject: own, mistake };
    }
  },
};

export const aircraftUnderFire: Check = {
  name: "aircraft_under_fire",
  skill: "guns",
  did: "left an aircraft within range of an anti-aircraft gun for no gain",
  among: "turns in which it could see one",
  allowed: 0.35,
  gross: 0.9,
  *find(story) {
    for (const own of story.turns.flatMap(({ units }) => units)) {
      const { unit, before } = own;
      if (unit.layer !== "air") continue;
      const guns = story
        .enemies(before)
        .filter((enemy) => story.typeOf(enemy).flags.includes("air_defense"));
      if (guns.length === 0) continue;
      const at = moveOf(own)?.to ?? unit.at;
      const { made } = choiceOf(own);
      const gun = guns.find((each) => hexDistance(at, each.at) <= story.typeOf(each).range);
      const mistake = gun !== undefined &&
        !(made && gainOf(made) > 0) && {
          text: `${named(story, unit, at)} stayed within range of the ${named(story, gun)}.`,
          size: gun.strength,
        };
      yield { view: before, subject: own, mistake };
    }
  },
};
