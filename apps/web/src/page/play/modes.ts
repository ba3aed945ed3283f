/** Turns the legal orders that the engine lists into things to click. It works out no rule. */
import type { AttackMark, Marks } from "@lgeneral-bench/board";
import type {
  Hex,
  Layer,
  Order,
  OwnUnit,
  Place,
  Placements,
  ReserveUnit,
} from "@lgeneral-bench/client";

/** A hex to click, and the order that this gives. */
interface Choice {
  at: Hex;
  order: Order;
  /** Set where a unit is meant, not the hex. */
  target?: AttackMark;
  mounted?: boolean;
}

/** A kind of order that needs a place on the map. */
export interface Mode {
  name: string;
  choices: Choice[];
}

export const INSTANT_ORDERS = {
  supply: "Supply",
  bomb: "Bomb",
  embark_air: "Board aircraft",
  debark_air: "Land",
  disband: "Disband",
} as const;

const toHexes = (hexes: Hex[] | undefined, order: (to: Hex) => Order): Choice[] =>
  (hexes ?? []).map((at) => ({ at, order: order(at) }));

function placementModes(
  verb: string,
  placements: Placements | undefined,
  order: (to: Hex, to_layer: Layer) => Order,
): Mode[] {
  return [
    { name: verb, choices: toHexes(placements?.ground, (to) => order(to, "ground")) },
    { name: `${verb} in the air`, choices: toHexes(placements?.air, (to) => order(to, "air")) },
  ];
}

const usable = ({ choices }: Mode): boolean => choices.length > 0;

/** The least and the most strength that the unit can split off, if it can split. */
export function splitRange({ splits = [] }: OwnUnit): { min: number; max: number } | undefined {
  if (splits.length === 0) return undefined;
  return {
    min: Math.min(...splits.map(({ min }) => min)),
    max: Math.max(...splits.map(({ max }) => max)),
  };
}

/**
 * The first is the one to start in. There, a click on a target attacks it and one on a friend selects
 * it, so a move to a hex of theirs has a mode of its own. Split offers the hexes that allow `strength`.
 */
export function unitModes(
  unit: OwnUnit,
  friends: readonly Place[],
  strength: number | undefined,
): Mode[] {
  const who = { unit: unit.at, layer: unit.layer };
  const move = (to: Hex): Order => ({ type: "move", ...who, to });
  const onUnit = (type: "attack" | "merge", target: AttackMark): Choice => ({
    at: target.at,
    target,
    order: { type, ...who, target: target.at, target_layer: target.layer },
  });
  const attacks = unit.attacks.map(({ target, layer, expected_loss, expected_kills }) =>
    onUnit("attack", { at: target, layer, odds: { loss: expected_loss, kills: expected_kills } }),
  );
  const mounted = toHexes(unit.mounted_moves, move).map((choice) => ({ ...choice, mounted: true }));
  const sea = unit.can.includes("debark_sea") ? "debark_sea" : "embark_sea";
  const splits = (unit.splits ?? []).flatMap(({ to, min, max }): Choice[] =>
    strength !== undefined && strength >= min && strength <= max
      ? [{ at: to, order: { type: "split", ...who, to, strength } }]
      : [],
  );
  const moves = [...toHexes(unit.moves, move), ...mounted];
  const taken = new Set([...attacks, ...friends].map(({ at }) => String(at)));
  const plainMoves = moves.filter(({ at }) => !taken.has(String(at)));
  const fight = { name: "Move or attack", choices: [...attacks, ...plainMoves] };
  const redeploy = placementModes("Redeploy", unit.placements, (to, to_layer) => ({
    type: "redeploy",
    ...who,
    to,
    to_layer,
  }));
  const others = [
    { name: "Move only", choices: plainMoves.length < moves.length ? moves : [] },
    {
      name: sea === "debark_sea" ? "Go ashore" : "Embark",
      choices: toHexes(unit.sea_moves, (to) => ({ type: sea, ...who, to })),
    },
    { name: "Parachute", choices: toHexes(unit.drops, (to) => ({ type: "drop", ...who, to })) },
    { name: "Merge", choices: (unit.merges ?? []).map((place) => onUnit("merge", place)) },
  ];
  const first = redeploy.some(usable) ? redeploy.filter(usable) : [fight];
  const split = splitRange(unit) ? [{ name: "Split", choices: splits }] : [];
  return [...first, ...others.filter(usable), ...split];
}

export function reserveModes({ id, placements }: ReserveUnit): Mode[] {
  return placementModes("Deploy", placements, (to, to_layer) => ({
    type: "deploy",
    id,
    to,
    to_layer,
  })).filter(usable);
}

export function marksOf({ choices }: Mode): Marks {
  const hexes = choices.filter(({ target }) => !target);
  return {
    reach: hexes.filter(({ mounted }) => !mounted).map(({ at }) => at),
    farReach: hexes.filter(({ mounted }) => mounted).map(({ at }) => at),
    targets: choices.flatMap(({ target }) => target ?? []),
  };
}

/** Whether a unit has more to do than stand or disband. */
export function isReady({ moves, mounted_moves, attacks, placements }: OwnUnit): boolean {
  return moves.length + mounted_moves.length + attacks.length > 0 || placements !== undefined;
}
