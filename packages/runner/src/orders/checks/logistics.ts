/** What units and the side have to spend: supply and purchases. */
import { nearest, placesOf, type SideStory } from "../turns.js";
import { type Check, did, isDry, moveOf, named, type Opportunity } from "./check.js";

/** A unit bought with fewer turns left would hardly reach the fight. */
const TURNS_TO_BE_OF_USE = 3;

/** Each turn of a unit that was short and got supplies, or was empty and did not. */
function* shortages(story: SideStory, leastDistance: number): Iterable<Opportunity> {
  const { turns, turn_limit = turns } = story.orders.scenario;
  for (const own of story.turns.flatMap(({ units }) => units)) {
    const { unit, type, offered, before, orders } = own;
    if (!offered.can.includes("supply") || unit.layer === "air" || before.turn >= turn_limit)
      continue;
    const { ammo = 0, fuel = 0 } = unit;
    const isSupplied = did(own, "supply");
    const lacks = type.ammo > 0 && ammo === 0 ? "ammunition" : type.fuel > 0 && fuel <= 1 && "fuel";
    const isShort = ammo <= type.ammo / 2 || isDry(unit, type);
    // An idle vehicle is supplied unasked, so nothing was decided.
    if (isSupplied ? !isShort : !lacks || (orders.length === 0 && type.fuel > 0)) continue;
    const enemies = placesOf(story.enemies(before));
    const distance = nearest(unit.at, enemies);
    const withdraws = distance <= 1 && nearest(moveOf(own)?.to ?? unit.at, enemies) > 1;
    if (distance < leastDistance || withdraws) continue;
    const text = `${named(story, unit)} had no ${lacks}, and was not supplied.`;
    yield { view: before, subject: own, mistake: !isSupplied && { text, size: unit.strength } };
  }
}

export const leftEmpty: Check = {
  name: "left_empty",
  skill: "supply",
  did: "left a unit without ammunition or fuel",
  among: "turns in which one was short and could be supplied",
  allowed: 0.45,
  gross: 1,
  find: (story) => shortages(story, 0),
};

export const leftEmptyInSafety: Check = {
  ...leftEmpty,
  name: "left_empty_in_safety",
  among: "turns in which one was short, with no enemy beside it",
  allowed: 0.25,
  find: (story) => shortages(story, 2),
};

/** Saving for a better unit is sound, until the dearest troops that the side began with are affordable. */
function priceToSaveFor(story: SideStory): number {
  const own = story.turns[0]?.units.filter(({ unit }) => story.isTroop(unit)) ?? [];
  return Math.max(0, ...own.map(({ type }) => type.cost));
}

export const unspentPrestige: Check = {
  name: "unspent_prestige",
  skill: "purchases",
  did: "bought nothing",
  among: "turns in which it could afford a good unit",
  allowed: 0.25,
  gross: 1,
  *find(story) {
    const { turns, turn_limit = turns } = story.orders.scenario;
    const enough = priceToSaveFor(story);
    for (const { orders, end } of story.turns) {
      const { prestige, turn } = end.before;
      const count = (type: string): number =>
        orders.filter(({ action }) => action.type === type).length;
      const hasBought = count("purchase") > count("refund");
      const couldBuy = Boolean(end.offer.purchases?.length) && prestige >= enough;
      if (!hasBought && (!couldBuy || turn_limit - turn < TURNS_TO_BE_OF_USE)) continue;
      const text = `It ended the turn with ${prestige} prestige, and bought nothing.`;
      yield { view: end.before, subject: end, mistake: !hasBought && { text, size: prestige } };
    }
  },
};

export const idleReserve: Check = {
  name: "idle_reserve",
  skill: "purchases",
  did: "left units in reserve",
  among: "turns in which it could deploy some",
  allowed: 0.25,
  gross: 1,
  *find(story) {
    for (const { orders, end } of story.turns) {
      const waiting = end.offer.reserve?.filter(({ can }) => can.includes("deploy")).length ?? 0;
      const hasDeployed = orders.some(({ action }) => action.type === "deploy");
      if (waiting === 0 && !hasDeployed) continue;
      const text = `It could have deployed ${waiting} from its reserve, and deployed none.`;
      yield { view: end.before, subject: end, mistake: !hasDeployed && { text, size: waiting } };
    }
  },
};
