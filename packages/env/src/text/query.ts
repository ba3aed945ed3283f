/** The answers of `get_state`: everything, the units on one hex, or a map of an area. */
import type { Hex, State, Unit } from "@lgeneral-bench/client";
import { formatHex, innerHexes, isInner, neighbours, sameHex } from "@lgeneral-bench/scenarios";
import { BadArguments, type StateQuery } from "../arguments.js";
import { formatHexSet } from "./hexes.js";
import { joinParts, type Legend, oneLine } from "./legend.js";
import { drawHexes } from "./map.js";
import { formatOwnUnits, formatState, isSeen, section, unitSection } from "./state.js";
import { formatNewTypes, formatOwnUnit, formatUnit, typesOf } from "./units.js";

const DEFAULT_RADIUS = 3;
const MAX_RADIUS = 8;

export function formatQuery(
  legend: Legend,
  state: State,
  { unit, area, radius }: StateQuery,
): string {
  const { map } = legend.scenario;
  const asked = [unit, area].filter((hex) => hex !== undefined);
  const [onUnit, onArea] = [unit, area].map((hex) => hex && isInner(hex, map));
  if (asked.length > 0 && !onUnit && !onArea) {
    const bounds = `x runs from 1 to ${map.width - 2} and y from 1 to ${map.height - 2}`;
    throw new BadArguments(
      `${asked.map(formatHex).join(" and ")} is off the map: ${bounds}. For the whole state, give no arguments.`,
    );
  }
  return joinParts("\n", [
    asked.length === 0 && formatAll(legend, state),
    unit && onUnit && formatHexDetail(legend, state, unit),
    area &&
      onArea &&
      formatArea(legend, state, area, Math.min(Math.max(radius || DEFAULT_RADIUS, 1), MAX_RADIUS)),
  ]);
}

function formatAll(legend: Legend, state: State): string {
  const onSale = state.purchases.flatMap(({ unit_type, transports }) => [
    unit_type,
    ...transports.map(({ type }) => type),
  ]);
  return joinParts("\n", [
    formatState(legend, state),
    `In sight: ${formatHexSet(innerHexes(legend.scenario.map).filter((hex) => isSeen(state, hex)))}`,
    section("Types for sale:", formatNewTypes(legend, onSale)),
  ]);
}

function formatHexDetail(legend: Legend, state: State, hex: Hex): string {
  const here = <T extends Unit>(units: T[]): T[] => units.filter(({ at }) => sameHex(at, hex));
  const [own, allies, enemies] = [here(state.units), here(state.allies), here(state.enemies)];
  const lines = [
    ...own.map((unit) => `Yours: ${formatOwnUnit(legend, unit, "full")}`),
    ...allies.map((unit) => `Allied: ${formatUnit(legend, unit)}`),
    ...enemies.map((unit) => `Enemy: ${formatUnit(legend, unit)}`),
  ];
  const describe = (at: Hex): string =>
    oneLine(
      joinParts(" ", [formatHex(at), legend.terrainAt(at)?.name.toLowerCase(), legend.nameAt(at)]),
    );
  return joinParts("\n", [
    lines.join("\n") || (isSeen(state, hex) ? "No unit is there." : "That hex is out of sight."),
    `Hex ${describe(hex)}. Next to it: ${neighbours(hex, legend.scenario.map).map(describe).join("; ")}`,
    ...formatNewTypes(legend, typesOf([...own, ...allies, ...enemies])),
  ]);
}

function formatArea(legend: Legend, state: State, [x, y]: Hex, radius: number): string {
  const { width, height } = legend.scenario.map;
  const [left, right] = [Math.max(1, x - radius), Math.min(width - 2, x + radius)];
  const [top, bottom] = [Math.max(1, y - radius), Math.min(height - 2, y + radius)];
  const within = <T extends Unit>(units: T[]): T[] =>
    units.filter(({ at }) => at[0] >= left && at[0] <= right && at[1] >= top && at[1] <= bottom);
  const [own, allies, enemies] = [within(state.units), within(state.allies), within(state.enemies)];
  const mark = (hex: Hex): string => {
    const holds = (units: Unit[]): boolean => units.some(({ at }) => sameHex(at, hex));
    const marks = joinParts("", [
      holds(own) && "Y",
      holds(allies) && "A",
      holds(enemies) && "E",
      !isSeen(state, hex) && "?",
    ]);
    return `${legend.terrainAt(hex)?.id}${marks && `(${marks})`}`;
  };
  return joinParts("\n", [
    "(Y) your unit, (A) allied, (E) enemy, (?) out of sight",
    drawHexes({ left, right, top, bottom }, mark),
    section("Your units:", formatOwnUnits(legend, own)),
    unitSection(legend, "Allied units:", allies),
    unitSection(legend, "Enemies:", enemies),
  ]);
}
