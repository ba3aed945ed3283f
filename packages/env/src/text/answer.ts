/** The answer of `act`: what happened, how far the list got, and whatever is now different. */
import type { Action, GameEvent, Hex, OwnUnit, State, Unit } from "@lgeneral-bench/client";
import { formatHex } from "@lgeneral-bench/scenarios";
import type { Outcome } from "../calls.js";
import { joinParts, type Legend } from "./legend.js";
import { formatEvents, formatResult } from "./news.js";
import { canBuy, formatOwnUnits, formatPurchases, section, unitSection } from "./state.js";
import {
  formatNewTypes,
  formatOwnUnit,
  formatPlace,
  formatReserve,
  formatUnit,
  typesOf,
} from "./units.js";

export interface Answer {
  orders: readonly Action[];
  outcome: Outcome;
  before: State;
  after: State;
}

export function formatAnswer(legend: Legend, { orders, outcome, before, after }: Answer): string {
  const told = [
    ...formatEvents(legend, outcome.events),
    ...outcome.skipped.map((index) => `Order ${index + 1} was skipped: its target was gone.`),
  ];
  if (after.result) return [...told, formatResult(legend, after.result)].join("\n");
  const differs = (format: (state: State) => string): string | false => {
    const text = format(after);
    return text !== format(before) && text;
  };
  const known = new Set(before.enemies.map((unit) => formatUnit(legend, unit)));
  const enemies = after.enemies.filter((unit) => !known.has(formatUnit(legend, unit)));
  const metTypes = new Set(typesOf(before.enemies));
  return joinParts("\n", [
    ...told,
    formatStop(orders, outcome),
    section(
      "Your units that changed:",
      formatOwnUnits(legend, changedUnits(legend, before, after, outcome.events)),
    ),
    unitSection(legend, "Enemies newly seen or changed:", enemies),
    ...formatNewTypes(
      legend,
      typesOf(enemies).filter((id) => !metTypes.has(id)),
    ),
    canBuy(legend) && differs(({ prestige }) => `Prestige ${prestige}.`),
    differs(({ purchases }) => formatPurchases(legend, purchases)),
    differs(({ reserve }) => section("Reserve:", formatReserve(legend, reserve))),
  ]);
}

function formatStop(orders: readonly Action[], { stopped }: Outcome): string | undefined {
  if (!stopped) return undefined;
  const { index, reason, error } = stopped;
  const [next, last] = [index + 2, orders.length];
  const rest = next === last ? `Order ${last} was` : `Orders ${next} to ${last} were`;
  return joinParts(" ", [
    error
      ? `Order ${index + 1} was refused (${error.code}): ${error.message}`
      : `Order ${index + 1} was ${reason}.`,
    next <= last && `${rest} not played.`,
  ]);
}

/** A unit whose reach differs only by the hexes that its friends left or entered is not repeated. */
function changedUnits(
  legend: Legend,
  before: State,
  after: State,
  events: readonly GameEvent[],
): OwnUnit[] {
  const occupied = (units: Unit[]): string[] => units.map(({ at }) => formatHex(at));
  const passed = events.flatMap((event) => (event.type === "move" ? event.path.slice(-1) : []));
  const friendly = new Set([
    ...occupied(before.units),
    ...occupied(after.units),
    ...passed.map(formatHex),
  ]);
  const free = (hexes: Hex[]): Hex[] => hexes.filter((hex) => !friendly.has(formatHex(hex)));
  const gist = (unit: OwnUnit): string =>
    formatOwnUnit(
      legend,
      { ...unit, moves: free(unit.moves), mounted_moves: free(unit.mounted_moves) },
      "normal",
    );
  const earlier = new Map(before.units.map((unit) => [formatPlace(unit), unit]));
  return after.units.filter((unit) => {
    const was = earlier.get(formatPlace(unit));
    return was !== unit && (!was || gist(was) !== gist(unit));
  });
}
