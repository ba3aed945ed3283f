/** Where units are sent: reading the map, scouting and pace. */
import type { Hex, Position } from "@lgeneral-bench/client";
import { formatHex, hexDistance, sameHex } from "@lgeneral-bench/scenarios";
import type { RefusedOrder } from "../refusals.js";
import { nearest, placesOf, type SideStory, type SideTurn, type UnitTurn } from "../turns.js";
import { actorOf, sees } from "../view.js";
import { type Check, CONTACT, did, isSpent, moveOf, named, type Opportunity } from "./check.js";

/** The refusals of an order that names the wrong hex. */
const WRONG_HEX = ["off_map", "no_unit", "unreachable", "no_target", "illegal_target"];
/** A unit of this strength may be right to go home. */
const WORN = 6;

function describeRefused({ action, code }: RefusedOrder): string {
  const from = action && "unit" in action ? ` from ${formatHex(action.unit)}` : "";
  const aim = action && ("to" in action ? action.to : "target" in action && action.target);
  return `Its ${action?.type ?? "order"}${from}${aim ? ` to ${formatHex(aim)}` : ""} was refused (${code}).`;
}

/** With no transcript, the result still counts refusals by code, and those that were unforeseeable. */
function countedRefusals({ orders: { game } }: SideStory): Opportunity[] {
  const { refused, refused_unseen } = game.metrics;
  const count = WRONG_HEX.reduce((sum, code) => sum + (refused[code] ?? 0), -refused_unseen);
  const mistake = { text: "", size: 0 };
  return Array.from({ length: Math.min(count, 10_000) }, () => ({
    view: null,
    subject: {},
    mistake,
  }));
}

export const wrongHex: Check = {
  name: "wrong_hex",
  skill: "map",
  did: "named a hex that the rules refused",
  among: "orders for units",
  allowed: 0.03,
  gross: 0.15,
  *find(story) {
    const { accepted, refused } = story.orders;
    for (const order of accepted)
      if ("unit" in order.action) yield { view: order.before, subject: order, mistake: false };
    if (!refused) yield* countedRefusals(story);
    for (const order of refused ?? []) {
      if (order.unseen || !WRONG_HEX.includes(order.code)) continue;
      yield {
        view: order.before,
        subject: order,
        mistake: { text: describeRefused(order), size: 1 },
      };
    }
  },
};

function enemiesKnown(story: SideStory, turn: SideTurn, view: Position): Hex[] {
  return [...placesOf(story.enemies(view)), ...turn.remembered];
}

/** A defender may wait, and so may a side that leads in a game that either can win. */
function mustAdvance(story: SideStory, view: Position): boolean {
  const { winner } = story.orders.scenario.victory.otherwise;
  const [wanted, held] = [story.objectives(view, "wanted"), story.objectives(view, "held")];
  if (wanted.length === 0) return false;
  return winner === null ? wanted.length >= held.length : !story.isFriend(winner);
}

/** Whether a move nears a flag to take or an enemy, or goes back for a reason. */
function hasAim(story: SideStory, turn: SideTurn, { before, unit }: UnitTurn, to: Hex): boolean {
  const nears = (goal: Hex): boolean => hexDistance(to, goal) < hexDistance(unit.at, goal);
  const enemies = enemiesKnown(story, turn, before);
  const wanted = placesOf(before.flags.filter(({ owner }) => !story.isFriend(owner)));
  if ([...wanted, ...enemies].some(nears)) return true;
  const mayGoBack = !mustAdvance(story, before) || unit.strength <= WORN;
  return story
    .objectives(before, "held")
    .filter(nears)
    .some((home) => mayGoBack || sameHex(home, to) || nearest(home, enemies) <= CONTACT + 1);
}

export const strayMove: Check = {
  name: "stray_move",
  skill: "map",
  did: "sent a unit towards no objective or enemy",
  among: "moves of two hexes or more",
  allowed: 0.035,
  gross: 0.25,
  *find(story) {
    for (const turn of story.turns)
      for (const own of turn.units) {
        const { unit, before } = own;
        const move = moveOf(own);
        if (!move || !story.isOnLand(unit) || isSpent(own) || did(own, "attack")) continue;
        const size = hexDistance(unit.at, move.to);
        if (size < 2 || nearest(unit.at, enemiesKnown(story, turn, before)) < 2) continue;
        const mistake = !hasAim(story, turn, own, move.to) && {
          text: `${named(story, unit)} went to ${formatHex(move.to)}, no nearer to any objective or enemy.`,
          size,
        };
        yield { view: move.order.before, subject: move.order, mistake };
      }
  },
};

/** The moves on land that could have ended on an unseen hex of some kind, and whether they did. */
function* blindMoves(
  story: SideStory,
  isRisky: (hex: Hex, view: Position, turn: SideTurn) => boolean,
): Iterable<Opportunity> {
  for (const turn of story.turns)
    for (const own of turn.units) {
      const move = moveOf(own);
      if (!move || !story.isOnLand(own.unit)) continue;
      const { before, after, offer } = move.order;
      const isBlind = (hex: Hex): boolean => !sees(before, hex) && isRisky(hex, before, turn);
      const { moves = [], mounted_moves = [] } = offer.units[0] ?? {};
      if (!moves.some(isBlind) && !mounted_moves.some(isBlind)) continue;
      const ambush = after.events.find((event) => event.type === "fight");
      const end = ambush ? ", and was ambushed" : "";
      const mistake = isBlind(move.to) && {
        text: `${named(story, own.unit)} set off for ${formatHex(move.to)}, which no unit had seen${end}.`,
        size: ambush ? 1 + ambush.attacker_loss + ambush.defender_loss : 0,
      };
      yield { view: before, subject: move.order, mistake };
    }
}

export const blindMove: Check = {
  name: "blind_move",
  skill: "scouting",
  did: "moved to a hex that it had not seen",
  among: "moves with one in reach",
  allowed: 0.35,
  gross: 0.7,
  find: (story) => blindMoves(story, () => true),
};

export const likelyAmbush: Check = {
  name: "likely_ambush",
  skill: "scouting",
  did: "moved unscouted to where an enemy was likely",
  among: "moves with such a hex in reach",
  allowed: 0.35,
  gross: 0.7,
  find: (story) =>
    blindMoves(story, (hex, view, { remembered }) =>
      [...remembered, ...story.objectives(view, "wanted")].some(
        (lair) => hexDistance(hex, lair) <= 1 && !sees(view, lair),
      ),
    ),
};

/** Whether an order that may have been meant for the unit was refused in this turn. */
function wasMisordered({ orders }: SideStory, { unit, before }: UnitTurn): boolean {
  return (orders.refused ?? []).some(({ action, before: view }) => {
    const actor = actorOf(action, view);
    return view.turn === before.turn && action && (!actor || sameHex(actor.at, unit.at));
  });
}

export const dawdling: Check = {
  name: "dawdling",
  skill: "pace",
  did: "left a unit standing or crawling",
  among: "turns in which one was free to advance",
  allowed: 0.3,
  gross: 0.6,
  *find(story) {
    for (const own of story.turns.flatMap(({ units }) => units)) {
      const { unit, before, offered, orders } = own;
      if (!story.isTroop(unit) || isSpent(own) || !mustAdvance(story, before)) continue;
      const isGuard = nearest(unit.at, story.objectives(before, "held")) === 0;
      const isBusy = orders.some(
        ({ action }) => action.type !== "move" && action.type !== "supply",
      );
      if (isGuard || isBusy || nearest(unit.at, placesOf(story.enemies(before))) <= CONTACT)
        continue;
      const wanted = story.objectives(before, "wanted");
      const distance = nearest(unit.at, wanted);
      const most = Math.max(0, ...offered.moves.map((hex) => distance - nearest(hex, wanted)));
      // A refused move, or a long one in the wrong direction, is a matter of reading the map.
      if (most < 2 || wasMisordered(story, own)) continue;
      const gone = hexDistance(unit.at, moveOf(own)?.to ?? unit.at);
      const mistake = gone <= 1 && {
        text: `${named(story, unit)} ${gone ? "went one hex" : "stood still"}, with no enemy near, and could have come ${most} hexes nearer to an objective.`,
        size: most - gone,
      };
      yield { view: before, subject: own, mistake };
    }
  },
};
