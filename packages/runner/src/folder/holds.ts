/** What the commands given to a run add up to. */
import { LineReader } from "./lines.js";
import { runPaths } from "./paths.js";
import { type ControlLine, controlLineSchema, type RunSettings } from "./run-files.js";

export type Hold = "paused" | "skipped" | "cancelled";

const HOLDS = { pause: "paused", skip: "skipped", cancel: "cancelled" } as const;

/** Follows a run's control.jsonl. */
export class Holds {
  run: Hold | null = null;
  /** Why the run paused itself. */
  reason: string | null = null;
  /** The last figure given. It is that of all shards together. */
  budget: number | null = null;
  /** How many commands have been given, and how many of them have asked for games to go on. */
  commands = 0;
  lifts = 0;
  /** Games with a command of their own. Null lets one go on although the run is held. */
  private readonly games = new Map<string, Hold | null>();
  private readonly reader: LineReader<ControlLine>;

  constructor(dir: string, runId: string) {
    this.reader = new LineReader(runPaths(dir, runId).control, controlLineSchema);
  }

  /** Takes in the commands given since the last call. */
  refresh(): void {
    for (const line of this.reader.read()) this.apply(line);
  }

  of(game: string): Hold | null {
    const own = this.games.get(game);
    return own === undefined ? this.run : own;
  }

  private apply({ command, game, reason, budget }: ControlLine): void {
    const hold = command in HOLDS ? HOLDS[command as keyof typeof HOLDS] : null;
    this.commands++;
    if (hold === null) this.lifts++;
    if (budget !== undefined) this.budget = budget;
    if (game !== undefined) {
      this.games.set(game, hold);
      return;
    }
    this.run = hold;
    this.reason = reason ?? null;
    // Only `retry` and the run's own command bring back the games that were skipped one by one.
    const liftsAll = command === "start" || command === "retry";
    for (const [id, own] of this.games) {
      if (liftsAll || own === null || (own === "paused" && command !== "pause"))
        this.games.delete(id);
    }
  }
}

/** In dollars, what one shard of a run may spend. Shards cannot see each other, so they share equally. */
export function budgetShare({ budget }: Holds, { shard }: RunSettings): number | null {
  return budget === null ? null : budget / (shard?.count ?? 1);
}
