/** Sets our CPU-against-CPU games beside the original's, as a Markdown table. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { execa } from "execa";
import { ENGINE } from "./trace.js";

const GAMES = 100;

interface Force {
  strength: number;
  objectives: number;
}

interface Ending {
  result: string;
  sides: Force[];
}

interface Baseline {
  scenarios: Record<string, { games: Ending[] }>;
}

/** The engine is run directly, as the launcher package depends on this one. */
async function play(name: string): Promise<Ending[]> {
  const job = {
    controls: ["cpu", "cpu"],
    seed: 1,
    games: GAMES,
    scenario: await loadScenario(name),
  };
  const engine = join(ENGINE, "bin", `${process.platform}-${process.arch}`, "lgeneral-engine");
  const { stdout } = await execa(engine, ["sim"], { input: JSON.stringify(job) });
  const results: { label: string; sides: Record<string, Force> }[] = JSON.parse(stdout).results;
  return results.map(({ label, sides }) => ({ result: label, sides: Object.values(sides) }));
}

function formatResults(games: Ending[]): string {
  const results = [...new Set(games.map((game) => game.result))].sort();
  const share = (result: string): number =>
    Math.round((100 * games.filter((game) => game.result === result).length) / games.length);
  return results.map((result) => `${result} ${share(result)}%`).join(", ");
}

function formatMeans(games: Ending[], key: keyof Force, digits: number): string {
  const mean = (side: number): number =>
    games.reduce((sum, game) => sum + (game.sides[side]?.[key] ?? 0), 0) / games.length;
  return `${mean(0).toFixed(digits)} : ${mean(1).toFixed(digits)}`;
}

export async function printOutcomes(baselineFile: string): Promise<void> {
  const baseline: Baseline = JSON.parse(readFileSync(baselineFile, "utf8"));
  console.log(
    "| Scenario | Results, original | Ours | Strength left, original | Ours | Objectives, original | Ours |",
  );
  console.log("|---|---|---|--:|--:|--:|--:|");
  for (const [name, { games }] of Object.entries(baseline.scenarios)) {
    const both = [games, await play(name)];
    const cells = [
      name.replace("kukgen/", ""),
      ...both.map(formatResults),
      ...both.map((each) => formatMeans(each, "strength", 0)),
      ...both.map((each) => formatMeans(each, "objectives", 1)),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
