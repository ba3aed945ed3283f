/** A scenario, as one side's texts look it up. */
import type { Hex, Terrain, UnitType } from "@lgeneral-bench/client";
import { formatHex, type Scenario } from "@lgeneral-bench/scenarios";
import type { Variant } from "../variant.js";
import { offeredTypes } from "./prices.js";

export interface Legend {
  /** It holds the enemy's units and the weather to come, which no text may tell. */
  scenario: Scenario;
  side: string;
  variant: Variant;
  types: ReadonlyMap<string, UnitType>;
  /** The types that the system prompt describes. Others are described when they are met. */
  described: ReadonlySet<string>;
  /** What the side can buy at some time, whatever its prestige now. */
  offered: { units: UnitType[]; transports: UnitType[] };
  terrainAt(hex: Readonly<Hex>): Terrain | undefined;
  nameAt(hex: Readonly<Hex>): string | undefined;
}

/** A longer roster is cut down to the side's own types. */
const MAX_ROSTER = 24;

const legends = new WeakMap<Scenario, Map<string, Legend>>();

/** Games of one scenario share a legend, and with it their prompt. */
export function legendOf(scenario: Scenario, side: string, variant: Variant = {}): Legend {
  const known = legends.get(scenario) ?? new Map<string, Legend>();
  const key = JSON.stringify([side, variant]);
  const legend = known.get(key) ?? makeLegend(scenario, side, variant);
  legends.set(scenario, known.set(key, legend));
  return legend;
}

export function makeLegend(scenario: Scenario, side: string, variant: Variant): Legend {
  const types = new Map(scenario.unit_types.map((type) => [type.id, type]));
  const nations = scenario.sides.find(({ id }) => id === side)?.nations ?? [];
  const ownTypes = scenario.units
    .filter(({ nation }) => nations.includes(nation))
    .flatMap(({ type, transport }) => (transport ? [type, transport] : [type]));
  const terrain = new Map(scenario.terrain.map((each) => [each.id, each]));
  const names = new Map(scenario.map.names.map(({ at, name }) => [formatHex(at), name]));
  return {
    scenario,
    side,
    variant,
    types,
    described: new Set(types.size <= MAX_ROSTER ? types.keys() : ownTypes),
    offered: offeredTypes(scenario, side),
    terrainAt: ([x, y]) => terrain.get(scenario.map.rows[y]?.[x] ?? ""),
    nameAt: (hex) => names.get(formatHex(hex)),
  };
}

export function canBuy({ offered }: Legend): boolean {
  return offered.units.length > 0;
}

/** A type's id; or `tank(117)` where the id is a number, as in LGeneral's own data. */
export function typeLabel({ types }: Legend, id: string): string {
  return /^\d/.test(id) ? `${types.get(id)?.class ?? "unit"}(${id})` : id;
}

/** The id of the one type that has this id, label or name, in any letter case. */
export function findTypeId(legend: Legend, given: string): string {
  if (legend.types.has(given)) return given;
  const matches = [...legend.types.values()].filter(({ id, name }) =>
    [typeLabel(legend, id), name].some((text) => text.toLowerCase() === given.toLowerCase()),
  );
  return matches.length === 1 && matches[0] ? matches[0].id : given;
}

/** Scenario text on one line, so that it cannot pose as a part of the state. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Joins the parts that are there. */
export function joinParts(
  separator: string,
  parts: readonly (string | false | 0 | null | undefined)[],
): string {
  return parts.filter(Boolean).join(separator);
}
