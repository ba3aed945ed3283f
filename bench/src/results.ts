/** `board`, `export` and the site on small and large folders, from a command's start to its end. */
import { join } from "node:path";
import { startMock } from "@lgeneral-bench/models/mock";
import { readResults } from "@lgeneral-bench/runner/folder";
import type { Figure } from "./support/figure.js";
import { writeCopiedFolder, writeMadeUpFolder } from "./support/folders.js";
import { inScratch, medianMs } from "./support/measure.js";
import { cli, succeed } from "./support/runs.js";

const GROWTH = { unit: "x", atMost: 11 };

async function figuresIn(home: string): Promise<Figure[]> {
  const time = (runs: number, dir: string, ...args: string[]): Promise<number> =>
    medianMs(runs, () => succeed(cli(home, [...args, "--dir", dir])));
  const figures: Figure[] = [];

  /** The command on a folder, and on one ten times as large. */
  async function grow(args: string[], games: number, kind: string, atMost?: number): Promise<void> {
    const name = `${args.slice(0, 2).join(" ")}, ${games.toLocaleString("en")} games`;
    const small = await time(3, `${kind}-${games}`, ...args);
    const large = await time(1, `${kind}-${10 * games}`, ...args);
    figures.push(
      { name, value: small, unit: "ms", atMost },
      { name: `${name}: time for ten times as many`, value: large / small, ...GROWTH },
    );
  }

  const dir = join(home, "played");
  const mock = await startMock({ keepRequests: false });
  await succeed(cli(home, ["run", "--dir", dir, "--base-url", mock.url, "--model", "local/mock"]));
  await mock.close();
  for (const entries of [20, 200])
    writeCopiedFolder(
      join(home, `copied-${14 * entries}`),
      { dir, results: readResults(dir) },
      entries,
    );
  for (const games of [10_000, 100_000]) writeMadeUpFolder(join(home, `made-up-${games}`), games);

  for (const args of [["board"], ["export", "games"], ["board", "--site"]])
    figures.push({
      name: `${args.join(" ")}, 14 games`,
      value: await time(3, dir, ...args),
      unit: "ms",
    });
  await grow(["board"], 10_000, "made-up", 1000);
  await grow(["export", "games", "--out", "games.csv"], 10_000, "made-up");
  await grow(["export", "turns", "--out", "turns.csv"], 280, "copied");
  await grow(["board", "--site"], 280, "copied");
  return figures;
}

export default function results(): Promise<Figure[]> {
  return inScratch(figuresIn);
}
