/** Reads the status of a folder's runs, whichever commands are playing them. */
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Charges } from "./charges.js";
import { idsIn, namesIn, readStored } from "./files.js";
import { Holds } from "./holds.js";
import { runPaths } from "./paths.js";
import { Peers } from "./presence.js";
import { ResultIndex } from "./read.js";
import { type RunPlan, runPlanSchema, runProgressSchema } from "./run-files.js";
import { type RunFacts, runStatus } from "./run-status.js";
import type { RunStatus } from "./status-types.js";

type RunFiles = Pick<RunFacts, "plan" | "holds" | "charges">;

export function readRunPlan(dir: string, id: string): RunPlan | undefined {
  return readStored(runPaths(dir, id).plan, runPlanSchema);
}

/** Progress is only a display, so a file that a power cut has spoiled is passed over. */
export async function readRunProgress(
  dir: string,
  id: string,
  peers: Peers,
): Promise<(RunFacts["progress"][number] & { path: string })[]> {
  const folder = runPaths(dir, id).progress;
  const found = [];
  for (const name of namesIn(folder).filter((each) => each.endsWith(".json"))) {
    const path = join(folder, name);
    try {
      const progress = runProgressSchema.parse(JSON.parse(readFileSync(path, "utf8")));
      const by = basename(name, ".json");
      found.push({ ...progress, path, by, alive: await peers.isAlive(by) });
    } catch {}
  }
  return found.sort((a, b) => a.time.localeCompare(b.time));
}

/** For polling: each `read` parses only what has changed since the last. */
export class StatusReader {
  /** By game id, as of the last `read`. */
  readonly results: ResultIndex;
  private readonly peers: Peers;
  private readonly runs = new Map<string, RunFiles & { changed: number }>();

  constructor(private readonly dir: string) {
    this.results = new ResultIndex(dir);
    this.peers = new Peers(dir);
  }

  /** Every run, the latest first. */
  async read(): Promise<RunStatus[]> {
    const facts: Omit<RunFacts, "results">[] = [];
    for (const id of idsIn(this.dir, "runs")) {
      const run = this.open(id);
      if (run) facts.push({ ...run, progress: await readRunProgress(this.dir, id, this.peers) });
    }
    const results = this.results.refresh().byId;
    return facts
      .map((run) => runStatus({ ...run, results }))
      .sort((a, b) => b.started_at.localeCompare(a.started_at));
  }

  close(): void {
    this.peers.close();
  }

  private open(id: string): RunFiles | undefined {
    const changed = statSync(runPaths(this.dir, id).plan, { throwIfNoEntry: false })?.mtimeMs;
    const known = this.runs.get(id);
    const plan = changed === known?.changed ? known?.plan : readRunPlan(this.dir, id);
    if (!plan || changed === undefined) return undefined;
    const holds = known?.holds ?? new Holds(this.dir, id);
    holds.refresh();
    const charges = plan === known?.plan ? known.charges : new Charges(this.dir, id, plan.players);
    this.runs.set(id, { plan, holds, charges, changed });
    return { plan, holds, charges: charges.refresh() };
  }
}

/** Every run of a folder, the latest first. */
export async function readStatus(dir: string): Promise<RunStatus[]> {
  const reader = new StatusReader(dir);
  try {
    return await reader.read();
  } finally {
    reader.close();
  }
}
