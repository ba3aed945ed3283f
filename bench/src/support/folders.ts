/** Large results folders, for the benchmarks of what reads them. */
import { linkSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type GameResult, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import { madeUpLadder, seededRandom } from "@lgeneral-bench/scorer/testing";

const POINTS = [0, 0.2, 0.4, 0.5, 0.6, 0.8, 1];

function writeResults(dir: string, games: readonly GameResult[]): void {
  mkdirSync(dir, { recursive: true });
  const lines = games.map((game) => `${JSON.stringify(game)}\n`);
  writeFileSync(join(dir, "results.jsonl"), lines.join(""));
}

/** Only results: as many entries as it takes, each with the full table's 70 games. */
export function writeMadeUpFolder(dir: string, games: number): void {
  const random = seededRandom(1);
  const ladders = Array.from({ length: Math.ceil(games / 70) }, (_, entry) =>
    madeUpLadder(
      () => ({ model: `made-up/${entry}`, points: POINTS[Math.floor(random() * POINTS.length)] }),
      TABLE_SEEDS.full,
    ),
  );
  writeResults(dir, ladders.flat().slice(0, games));
}

/** The games of `from`, with their records and transcripts, again under each of many names. */
export function writeCopiedFolder(
  dir: string,
  from: { dir: string; results: readonly GameResult[] },
  entries: number,
): void {
  const copies = Array.from({ length: entries }, (_, entry) =>
    from.results.map((game) => {
      const id = `${game.id}-${entry}`;
      const [source, copy] = [join(from.dir, "games", game.id), join(dir, "games", id)];
      mkdirSync(copy, { recursive: true });
      for (const file of readdirSync(source)) linkSync(join(source, file), join(copy, file));
      return { ...game, id, model: `made-up/${entry}` };
    }),
  );
  writeResults(dir, copies.flat());
}
