/** Finds a scenario by its name or path. */

import { createHash } from "node:crypto";
import { basename, dirname, parse, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CodedError, usageError } from "@lgeneral-bench/core";
import { stringify } from "safe-stable-stringify";
import { generateBattle, parseBattleName } from "../battle/generate.js";
import { BUNDLED_SCENARIOS, bundledScenario, findBundledName } from "../bundled/index.js";
import { isUnfree, withTerms } from "../credit.js";
import { quote } from "../errors.js";
import { generateArena, parseArenaName } from "../fresh/generate.js";
import type { Simulator } from "../fresh/trial.js";
import {
  type ImportOptions,
  importLGeneralScenario,
  type OpenCompanion,
} from "../lgeneral/import.js";
import type { TextFile } from "../lgeneral/section.js";
import { nearestHint } from "../names.js";
import { generateOperation, parseOperationName, type Surveyor } from "../operations/generate.js";
import { requirePlayable } from "../playable.js";
import { defaultPoints } from "../points.js";
import { parseScenario, parseScenarioFile } from "../scenario.js";
import type { Scenario } from "../schema.js";
import { type Companions, companionsIn } from "./companions.js";
import { type DataOptions, dataFolders } from "./data-folders.js";
import { scenarioFiles } from "./scenario-files.js";
import { kindOf, readTextFile } from "./text.js";

/** `simulate` and `points` are needed only for a generated arena. */
export interface LoadOptions extends DataOptions, ImportOptions, Partial<Simulator> {
  /** Refuses a file that has `playProblems`. Installed scenarios are played as they were shipped. */
  toPlay?: boolean;
  /** Needed only for an operation. */
  surveyor?: Surveyor;
}

/** How to get each well-known set of scenarios. */
export const DATA_SETS = {
  kukgen:
    "Install LGeneral's free data (Debian and Ubuntu: apt-get install lgeneral-data), or name a folder that holds it (--data FOLDER).",
  pg: "Panzer General's data is not free and is not included. If you own the game, run: lgeneral-bench data import PATH, where PATH is your pg-data.tar.gz, the game's DAT folder, or a folder converted by lgc-pg.",
} as const;

/**
 * Loads a bundled scenario (`Benchmark`), one from a data folder (`kukgen/Ancona`), a generated arena
 * (`fresh/L2/7`), battle (`battle/7`) or operation (`operations/4/7`), or a JSON or LGeneral file.
 * Names match in any letter case, and come before files: write `./Poland` for a file.
 * A scenario found by name carries that name, as `data list` spells it.
 */
export async function loadScenario(
  nameOrPath: string,
  options: LoadOptions = {},
): Promise<Scenario> {
  const bundled = findBundledName(nameOrPath);
  if (bundled) return bundledScenario(bundled);
  const request = parseArenaName(nameOrPath);
  if (request) return generateArena(request, simulatorOf(options));
  const battle = parseBattleName(nameOrPath);
  if (battle) return generateBattle(battle);
  const operation = parseOperationName(nameOrPath);
  if (operation) return generateOperation(operation, surveyorOf(options));
  const folders = dataFolders(options);
  const files = scenarioFiles(folders);
  const companions = companionsIn(folders);
  const wanted = nameOrPath.trim().toLowerCase();
  const name = files.has(nameOrPath)
    ? nameOrPath
    : [...files.keys()].find((each) => each.toLowerCase() === wanted);
  const path = files.get(name ?? "");
  if (name && path) return { ...readScenarioFile(path, companions, options), name };
  if (kindOf(nameOrPath) !== "file") throw notFound(nameOrPath, [...files.keys()]);
  const scenario = readScenarioFile(nameOrPath, companions, options);
  if (options.toPlay) requirePlayable(scenario, nameOrPath);
  if (!isUnfree(scenario)) return scenario;
  return parseScenario({ ...scenario, name: `pg/${parse(nameOrPath).name}` }, nameOrPath);
}

function simulatorOf({ simulate, points }: LoadOptions): Simulator {
  if (simulate && points) return { simulate, points };
  const message =
    "a fresh arena is checked by simulation: give loadScenario the launcher's `simulate`, and the scorer's ARENA_POINTS as `points`";
  throw usageError("invalid_option", message);
}

function surveyorOf({ surveyor }: LoadOptions): Surveyor {
  if (surveyor) return surveyor;
  const message =
    "an operation is proved by the engine: give loadScenario the launcher's `surveyor`";
  throw usageError("invalid_option", message);
}

export function readScenarioFile(
  path: string,
  companions: Companions,
  options?: ImportOptions,
): Scenario {
  const open = companions(path);
  const sources = [basename(dirname(resolve(path)))];
  const noting: OpenCompanion = (kind, name) => {
    sources.push(name);
    return open(kind, name);
  };
  return withTerms(parseEitherFormat(readTextFile(path), noting, options), sources);
}

export function parseEitherFormat(
  file: TextFile,
  open: OpenCompanion,
  options?: ImportOptions,
): Scenario {
  return /\.json$/i.test(file.name) || file.text.trimStart().startsWith("{")
    ? parseScenarioFile(file.text, file.name)
    : importLGeneralScenario(file, open, options);
}

function notFound(given: string, installed: string[]): CodedError {
  for (const [set, remedy] of Object.entries(DATA_SETS)) {
    const isOfSet = (name: string): boolean => name.toLowerCase().startsWith(`${set}/`);
    if (isOfSet(given) && !installed.some(isOfSet)) {
      return new CodedError("missing_data", `${quote(given)} is not installed. ${remedy}`);
    }
  }
  if (kindOf(given) === "folder") {
    return usageError("unknown_scenario", `${given} is a folder; name a scenario file in it`);
  }
  if (/^[./]|\.json$/i.test(given)) {
    return usageError("unknown_scenario", `there is no scenario file ${given}; check the path`);
  }
  const hint = nearestHint(given, [...BUNDLED_SCENARIOS, ...installed]);
  const message = `unknown scenario ${quote(given)}${hint}; "lgeneral-bench data list" shows them all`;
  return usageError("unknown_scenario", message);
}

/**
 * The SHA-256 of a scenario's content in hexadecimal, whatever the order of its keys. It is the
 * same whether or not the scenario spells out the points that it would get by default.
 */
export function scenarioHash({ points, ...rest }: Scenario): string {
  const ownPoints = points && !isDeepStrictEqual(points, defaultPoints(rest));
  const content = ownPoints ? { ...rest, points } : rest;
  return createHash("sha256").update(stringify(content)).digest("hex");
}
