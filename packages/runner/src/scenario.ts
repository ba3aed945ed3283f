/** A scenario by any name that a user may give it. It loads nothing else of the runner. */
import { simulate } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { type DataOptions, loadScenario } from "@lgeneral-bench/scenarios/node";
import { ARENA_POINTS } from "@lgeneral-bench/scorer";

/** `loadScenario`, with the engine and the points that a generated arena is checked by. */
export function openScenario(nameOrPath: string, { data }: DataOptions = {}): Promise<Scenario> {
  return loadScenario(nameOrPath, { data, simulate, points: ARENA_POINTS });
}
