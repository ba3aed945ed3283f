/** The answer of `act`: what happened, how far the list got, and whatever is now different. */
import type {
  ActionReply,
  Hex,
  Order,
  OwnUnit,
  Refusal,
  State,
  Unit,
} from "@lgeneral-bench/client";
import { formatHexSet } from "./hexes.js";
import { canBuy, joinParts, type Legend, typeLabel } from "./legend.js";
import { formatEvents, formatResult } from "./news.js";
import { formatMeans, formatOwnUnits, formatPurchases, section, unitSection } from "./state.js";
import {
  formatNewTypes,
  formatOwnUnit,
  formatPlace,
  formatReserve,
  formatUnit,
  typesOf,
} from "./units.js";

/** How far a list of orders got. */
export type OrdersPlayed = Pick<ActionReply, "done" | "skipped" | "stopped" | "events">;

interface Exchange {
  orders: readonly Order[];
  outcome: OrdersPlayed;
  before: State;
  after: State;
}

/** The engine's refusal of a move ends with the nearest legal ones. */
const LEGAL_MOVES = / It can (?:move|embark_sea|debark_sea|drop) to [^.]*\./;
/** With more of them, a change of reach is left to `get_state`, as it is in the state. */
const MAX_REACH_CHANGES = 12;

export function formatAnswer(legend: Legend, { orders, outcome, before, after }: Exchange): string {
  const told = [
    ...formatEvents(legend, outcome.events),
    ...outcome.skipped.map((index) => `Order ${index + 1} was skipped: its target was gone.`),
  ];
  if (after.result) return [...told, formatResult(legend, after.result)].join("\n");
  const differs = (format: (state: State) => string): string | false => {
    const text = format(after);
    return text !== format(before) && text;
  };
  const enemies = after.enemies.filter((unit) => {
    const was = unitAt(before.enemies, unit);
    return was !== unit && (!was || formatUnit(legend, was) !== formatUnit(legend, unit));
  });
  const isNewType = (id: string | undefined): boolean =>
    !before.enemies.some(({ type, transport }) => id === type || id === transport);
  return joinParts("\n", [
    ...told,
    formatStop(legend, orders, outcome),
    section("Your units that changed:", formatChanges(legend, before, after)),
    unitSection(legend, "Enemies newly seen or changed:", enemies),
    ...formatNewTypes(legend, typesOf(enemies).filter(isNewType)),
    canBuy(legend) && differs((state) => formatMeans(legend, state)),
    after.purchases !== before.purchases &&
      differs(({ purchases }) => formatPurchases(legend, purchases)),
    after.reserve !== before.reserve &&
      differs(({ reserve }) => section("Reserve:", formatReserve(legend, reserve, false))),
  ]);
}

function formatStop(
  legend: Legend,
  orders: readonly Order[],
  { stopped }: OrdersPlayed,
): string | undefined {
  if (!stopped) return undefined;
  const { index, reason, error } = stopped;
  const [next, last] = [index + 2, orders.length];
  const rest = next === last ? `Order ${last} was` : `Orders ${next} to ${last} were`;
  return joinParts(" ", [
    error
      ? `Order ${index + 1} was refused (${error.code}): ${formatRefusal(legend, error)}`
      : `Order ${index + 1} was ${reason}.`,
    next <= last && `${rest} not played.`,
  ]);
}

function formatRefusal({ variant }: Legend, { message }: Refusal): string {
  return variant.moves ? message.replace(LEGAL_MOVES, "") : message;
}

function unitAt<T extends Unit>(units: readonly T[], { at: [x, y], layer }: Unit): T | undefined {
  return units.find((unit) => unit.at[0] === x && unit.at[1] === y && unit.layer === layer);
}

/** A unit that is where it was has had its reach told, so only a change in that is told now. */
function formatChanges(legend: Legend, before: State, after: State): string[] {
  const placed: OwnUnit[] = [];
  const stayed: { line: string | false; reach: string; unit: OwnUnit }[] = [];
  let friends: Set<number> | undefined;
  for (const unit of after.units) {
    const was = unitAt(before.units, unit);
    if (was === unit) continue;
    if (was?.type !== unit.type || (was.moves.length === 0) !== (unit.moves.length === 0)) {
      placed.push(unit);
      continue;
    }
    friends ??= new Set([...before.units, ...after.units].map(({ at }) => keyOf(at)));
    const line = formatOwnUnit(legend, unit, "brief");
    const reach = legend.variant.moves ? "" : formatReachChange(was, unit, friends);
    stayed.push({ line: line !== formatOwnUnit(legend, was, "brief") && line, reach, unit });
  }
  const tellsReach = stayed.filter(({ reach }) => reach).length <= MAX_REACH_CHANGES;
  const others = stayed.flatMap(({ line, reach, unit }) => {
    if (!reach || !tellsReach) return line || [];
    return `${line || `${formatPlace(unit)} ${typeLabel(legend, unit.type)}`} | ${reach}`;
  });
  return [...formatOwnUnits(legend, placed), ...others];
}

function keyOf([x, y]: Hex): number {
  return (x << 16) | y;
}

/** Hexes that friends left or entered go without saying, and aircraft have their reach as a distance. */
function formatReachChange(was: OwnUnit, now: OwnUnit, friends: ReadonlySet<number>): string {
  if (now.layer === "air") return "";
  const change = (words: string, from: Hex[], to: Hex[]): string | false => {
    if (to.length === 0) return false;
    const known = new Set(from.map(keyOf));
    const added = to.filter((hex) => !known.has(keyOf(hex)) && !friends.has(keyOf(hex)));
    return added.length > 0 && `${words} ${formatHexSet(added)}`;
  };
  return joinParts(" | ", [
    change("move also", was.moves, now.moves),
    change("ride also", was.mounted_moves, now.mounted_moves),
    change("no longer", [...now.moves, ...now.mounted_moves], [...was.moves, ...was.mounted_moves]),
  ]);
}
