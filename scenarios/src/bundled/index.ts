/** The scenarios that need no game data. */
import type { Scenario } from "../schema.js";
import { arena } from "./arena.js";
import { assemble } from "./assemble.js";
import { BENCHMARK, BENCHMARK_2, BENCHMARK_3 } from "./ladder.js";
import { POLAND } from "./poland.js";

const ARENAS = { Benchmark: BENCHMARK, Benchmark2: BENCHMARK_2, Benchmark3: BENCHMARK_3 };

export const BUNDLED_SCENARIOS = ["Benchmark", "Benchmark2", "Benchmark3", "Poland"] as const;
export type BundledName = (typeof BUNDLED_SCENARIOS)[number];

/** A new copy of a bundled scenario. */
export function bundledScenario(name: BundledName): Scenario {
  return name === "Poland" ? assemble(POLAND) : arena(ARENAS[name]);
}

/** Matches in any letter case. The arenas also answer to `pg/NAME`; `pg/Poland` is not bundled. */
export function findBundledName(given: string): BundledName | undefined {
  const wanted = given.trim().toLowerCase();
  return BUNDLED_SCENARIOS.find(
    (name) =>
      wanted === name.toLowerCase() || (name in ARENAS && wanted === `pg/${name.toLowerCase()}`),
  );
}
