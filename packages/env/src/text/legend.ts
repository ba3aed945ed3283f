/** The public facts of a scenario, as one side's texts look them up. */
import type { Hex, ScenarioFacts, Terrain, UnitType } from "@lgeneral-bench/client";
import { formatHex, type Scenario } from "@lgeneral-bench/scenarios";

export interface Legend {
  facts: ScenarioFacts;
  side: string;
  types: ReadonlyMap<string, UnitType>;
  /** The types that the system prompt describes. Others are described when they are met. */
  described: ReadonlySet<string>;
  terrainAt(hex: Readonly<Hex>): Terrain | undefined;
  nameAt(hex: Readonly<Hex>): string | undefined;
}

/** A longer roster is cut down to the side's own types. */
const MAX_ROSTER = 24;

export function legendOf(scenario: Scenario, side: string): Legend {
  const types = new Map(scenario.unit_types.map((type) => [type.id, type]));
  const nations = scenario.sides.find(({ id }) => id === side)?.nations ?? [];
  const ownTypes = scenario.units
    .filter(({ nation }) => nations.includes(nation))
    .flatMap(({ type, transport }) => (transport ? [type, transport] : [type]));
  const terrain = new Map(scenario.terrain.map((each) => [each.id, each]));
  const names = new Map(scenario.map.names.map(({ at, name }) => [formatHex(at), name]));
  return {
    facts: scenario,
    side,
    types,
    described: new Set(types.size <= MAX_ROSTER ? types.keys() : ownTypes),
    terrainAt: ([x, y]) => terrain.get(scenario.map.rows[y]?.[x] ?? ""),
    nameAt: (hex) => names.get(formatHex(hex)),
  };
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
