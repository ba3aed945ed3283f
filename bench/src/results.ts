/** `board` on large results folders, from the start of the command to its last line. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TABLE_SEEDS } from "@lgeneral-bench/scorer";
import { madeUpLadder, seededRandom } from "@lgeneral-bench/scorer/testing";
import { execa } from "execa";
import type { Figure } from "./support/figure.js";
import { CLI, inScratch, medianMs } from "./support/measure.js";

const POINTS = [0, 0.2, 0.4, 0.5, 0.6, 0.8, 1];

/** As many entries as it takes, each with the full table's 70 games. */
function resultsText(games: number): string {
  const random = seededRandom(1);
  const ladders = Array.from({ length: Math.ceil(games / 70) }, (_, entry) =>
    madeUpLadder(
      () => ({ model: `made-up/${entry}`, points: POINTS[Math.floor(random() * POINTS.length)] }),
      TABLE_SEEDS.full,
    ),
  );
  const lines = ladders.flat().map((game) => `${JSON.stringify(game)}\n`);
  return lines.slice(0, games).join("");
}

function timeBoard(games: number, runs: number): Promise<number> {
  return inScratch(async (dir) => {
    await writeFile(join(dir, "results.jsonl"), resultsText(games));
    return medianMs(runs, () => execa(process.execPath, [CLI, "board", "--dir", dir]));
  });
}

export default async function results(): Promise<Figure[]> {
  const small = await timeBoard(10_000, 5);
  const large = await timeBoard(100_000, 3);
  return [
    { name: "board, 10,000 games of 143 entries", value: small, unit: "ms", atMost: 1000 },
    { name: "board, 100,000 games of 1,429 entries", value: large, unit: "ms" },
    { name: "board, time for ten times the games", value: large / small, unit: "x", atMost: 11 },
  ];
}
