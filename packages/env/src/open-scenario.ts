/** A scenario by any name that a user may give it. It loads nothing else of env. */
import { simulate, surveyor } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { type LoadOptions, loadScenario } from "@lgeneral-bench/scenarios/node";
import { ARENA_POINTS } from "@lgeneral-bench/scorer";

/** `loadScenario`, to play by default, with the engine and the points that check a generated arena. */
export function openScenario(
  nameOrPath: string,
  { data, toPlay = true }: Pick<LoadOptions, "data" | "toPlay"> = {},
): Promise<Scenario> {
  return loadScenario(nameOrPath, { data, toPlay, simulate, surveyor, points: ARENA_POINTS });
}
