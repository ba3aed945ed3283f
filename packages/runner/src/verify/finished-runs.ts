/**
 * A site's data has no `runs/`, since a plan holds names and paths that are not for the public. It
 * lists the runs that were finished instead, so that a short run is not taken for a table with holes.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GameResult } from "@lgeneral-bench/scorer";
import { groupBy, isScored } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";
import { idsIn, readStored } from "../folder/files.js";
import { readRunPlan } from "../folder/status.js";
import { owedGames } from "./coverage.js";

const FILE = "finished-runs.json";
const fileSchema = z.object({ format: z.literal(1), games_by_run: z.record(z.string(), z.int()) });

interface Results {
  dir: string;
  results: readonly GameResult[];
}

function scoredByRun(results: Iterable<GameResult>): Map<string | undefined, GameResult[]> {
  return groupBy(
    [...results].filter(({ status }) => isScored(status)),
    ({ run }) => run,
  );
}

/** Notes in a public `copy` which runs of the `source` owe no game, and how many results each gave it. */
export function writeFinishedRuns(source: Results, copy: Results): void {
  const scored = new Set(source.results.flatMap(({ id, status }) => (isScored(status) ? id : [])));
  const published = scoredByRun(copy.results);
  const counts = idsIn(source.dir, "runs").flatMap((id) => {
    const plan = published.has(id) && readRunPlan(source.dir, id);
    return plan && owedGames(plan, scored).length === 0 ? [[id, published.get(id)?.length]] : [];
  });
  const file = { format: 1, games_by_run: Object.fromEntries(counts) };
  writeFileSync(join(copy.dir, FILE), `${JSON.stringify(file)}\n`);
}

/** The runs that such a copy lists, and of which it still has every result. */
export function readFinishedRuns(dir: string, results: Iterable<GameResult>): string[] {
  const { games_by_run = {} } = readStored(join(dir, FILE), fileSchema) ?? {};
  const held = scoredByRun(results);
  return Object.entries(games_by_run)
    .filter(([run, count]) => held.get(run)?.length === count)
    .map(([run]) => run);
}
