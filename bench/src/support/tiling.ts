/** Large scenarios that nothing was tuned on. */
import type { Hex, Scenario } from "@lgeneral-bench/scenarios";

/** Copies of a scenario's map, flags and units, one below the other, with means to match. */
export function tiled(scenario: Scenario, copies: number): Scenario {
  const { map, flags, units, sides } = scenario;
  const repeat = <T extends { at?: Hex | undefined }>(items: T[]): T[] =>
    Array.from({ length: copies }, (_, copy) =>
      items.map((item) =>
        item.at ? { ...item, at: [item.at[0], item.at[1] + copy * map.height] } : item,
      ),
    ).flat();
  return {
    ...scenario,
    name: `${scenario.name} ${copies} times over`,
    map: { ...map, height: map.height * copies, rows: Array(copies).fill(map.rows).flat() },
    flags: repeat(flags),
    units: repeat(units),
    sides: sides.map((side) => ({
      ...side,
      unit_limit: side.unit_limit * copies,
      prestige: side.prestige.map((income) => income * copies),
    })),
  };
}
