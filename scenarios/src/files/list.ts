/** Lists what is playable on this machine. */

import { CodedError } from "@lgeneral-bench/core";
import { BUNDLED_SCENARIOS, bundledScenario } from "../bundled/index.js";
import type { Scenario } from "../schema.js";
import { companionsIn } from "./companions.js";
import { type DataOptions, dataFolders } from "./data-folders.js";
import { DATA_SETS, readScenarioFile } from "./load.js";
import { scenarioFiles } from "./scenario-files.js";

export interface ScenarioSummary {
  /** What `loadScenario` takes. */
  name: string;
  /** `null` for a bundled scenario. */
  path: string | null;
  width: number;
  height: number;
  turns: number;
  units: number;
  sides: string[];
}

export interface BrokenScenario {
  name: string;
  error: string;
}

export interface ScenarioList {
  folders: string[];
  scenarios: ScenarioSummary[];
  broken: BrokenScenario[];
  /** The well-known sets that are not installed, and how to get each. */
  missing: { set: string; remedy: string }[];
}

/** Loads every scenario in the data folders, so that each one listed is known to be valid. */
export async function listScenarios(options: DataOptions = {}): Promise<ScenarioList> {
  const folders = dataFolders(options);
  const files = scenarioFiles(folders);
  const scenarios = BUNDLED_SCENARIOS.map((name) => summarise(name, null, bundledScenario(name)));
  const companions = companionsIn(folders);
  const broken = tryEach(files, (name, path) => {
    scenarios.push(summarise(name, path, readScenarioFile(path, companions)));
  });
  const missing = Object.entries(DATA_SETS)
    .filter(([set]) => ![...files.keys()].some((name) => name.startsWith(`${set}/`)))
    .map(([set, remedy]) => ({ set, remedy }));
  return { folders, scenarios, broken, missing };
}

/** Reads each scenario file, and returns those that were refused. */
export function tryEach(
  files: Map<string, string>,
  read: (name: string, path: string) => void,
): BrokenScenario[] {
  const broken: BrokenScenario[] = [];
  for (const [name, path] of files) {
    try {
      read(name, path);
    } catch (error) {
      if (!(error instanceof CodedError)) throw error;
      broken.push({ name, error: error.message });
    }
  }
  return broken;
}

function summarise(name: string, path: string | null, scenario: Scenario): ScenarioSummary {
  const { map, turns, units, sides } = scenario;
  const { width, height } = map;
  return {
    name,
    path,
    width,
    height,
    turns,
    units: units.length,
    sides: sides.map(({ id }) => id),
  };
}
