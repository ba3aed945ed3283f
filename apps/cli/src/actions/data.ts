/** Lists and prints scenarios, and imports game data. */

import { stripVTControlCharacters } from "node:util";
import { plural } from "@lgeneral-bench/core";
import { openScenario } from "@lgeneral-bench/runner/scenario";
import {
  type BrokenScenario,
  type ImportReport,
  importGameData,
  listScenarios,
  type ScenarioList,
} from "@lgeneral-bench/scenarios/node";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";

interface DataFlags extends CommonOptions {
  data?: string;
}

export async function list(options: DataFlags): Promise<void> {
  print(options, await listScenarios(options), (value) =>
    stripVTControlCharacters(formatList(value)),
  );
}

export async function show(name: string, options: DataFlags): Promise<void> {
  const scenario = await openScenario(name, { ...options, toPlay: false });
  print(options, scenario, (value) => JSON.stringify(value, null, 2));
}

export async function importData(path: string, options: DataFlags): Promise<void> {
  const report = await importGameData(path, options);
  print(options, report, (value) => stripVTControlCharacters(formatReport(value)));
  if (report.broken.length > 0) process.exitCode = EXIT.failed;
}

function formatList({ scenarios, broken, missing, folders }: ScenarioList): string {
  const nameWidth = Math.max(...scenarios.map(({ name }) => name.length));
  const row = (name: string, map: string, turns: unknown, units: unknown, sides: string): string =>
    `${name.padEnd(nameWidth)}${map.padStart(9)}${`${turns}`.padStart(7)}${`${units}`.padStart(7)}  ${sides}`;
  return [
    row("Scenario", "Map", "Turns", "Units", "Sides"),
    ...scenarios.map(({ name, width, height, turns, units, sides }) =>
      row(name, `${width}x${height}`, turns, units, sides.join(", ")),
    ),
    "",
    "Generated arenas: fresh/L1/SEED, fresh/L2/SEED, fresh/L3/SEED",
    "Generated battles: battle/SEED, or battle/SEED/80v100 at odds",
    `Data folders: ${folders.join(", ") || "none found"}`,
    ...broken.map(formatBroken),
    ...missing.map(({ set, remedy }) => `Not installed: ${set}/. ${remedy}`),
  ].join("\n");
}

function formatReport({ folder, imported, broken }: ImportReport): string {
  return [
    `Imported ${plural(imported.length, "scenario")} into ${folder}:`,
    imported.join(", "),
    ...broken.map(formatBroken),
  ].join("\n");
}

function formatBroken({ name, error }: BrokenScenario): string {
  return `Not playable: ${name}. ${error}`;
}
