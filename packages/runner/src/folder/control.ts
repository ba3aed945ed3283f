/** Gives commands to runs and games. They are stored, so they hold whoever plays the run, and when. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { appendLines } from "@lgeneral-bench/core/line-files";
import { flushToDisk } from "./crash.js";
import { findId } from "./find.js";
import { runPaths } from "./paths.js";
import { writingTo } from "./presence.js";
import { type ControlCommand, type ControlLine, RUN_FORMAT } from "./run-files.js";
import { readStatus } from "./status.js";
import type { GameStatus, RunStatus } from "./status-types.js";

export interface ControlOptions {
  dir: string;
  command: ControlCommand;
  /** The id of a run or a game, or enough of its start. The default is every unfinished run. */
  target?: string;
  /** A new budget for one run, in dollars; null for none. */
  budget?: number | null;
  /** Told if it has to wait for a command that is suspended. */
  warn?(message: string): void;
}

export interface Controlled {
  run: string;
  /** Absent if the command was for the whole run. */
  games?: string[];
  /** If false, no command is playing the run: after `resume` or `retry`, call `resumeRun`. */
  driven: boolean;
}

export interface ControlTarget {
  run: RunStatus;
  game?: GameStatus;
}

/** The run that an id or its start names or, for a game, each run that holds it. */
export function findTargets(runs: readonly RunStatus[], name: string): ControlTarget[] {
  const all = runs.flatMap((run): ControlTarget[] => [
    { run },
    ...run.games.map((game) => ({ run, game })),
  ]);
  const idOf = ({ run, game }: ControlTarget): string => game?.id ?? run.id;
  const id = findId("run or game", name, all.map(idOf));
  return all.filter((target) => idOf(target) === id);
}

function defaultTargets(runs: readonly RunStatus[], command: ControlCommand): ControlTarget[] {
  const open = runs.filter(({ state }) => state !== "done" && state !== "cancelled");
  const driven = open.filter((run) => run.driven);
  const lifts = command === "resume" || command === "retry";
  const chosen = lifts || driven.length === 0 ? open : driven;
  if (chosen.length > 1 && (command === "cancel" || command === "skip")) {
    const ids = chosen.map(({ id }) => id).join(", ");
    throw usageError("ambiguous_id", `Several runs are unfinished. Name one: ${ids}.`);
  }
  return chosen.map((run) => ({ run }));
}

/** The games that a command names one by one; undefined if it is for the whole run. */
function namedGames({ run, game }: ControlTarget, command: ControlCommand): string[] | undefined {
  if (game?.state === "scored") {
    const message = `Game ${game.id} is scored (${game.outcome}), and a scored game is never played again.`;
    throw new CodedError("game_scored", message);
  }
  if (game) return [game.id];
  if (command !== "skip") return undefined;
  const inProgress = run.games.filter(
    ({ state, turn }) => state === "running" || (state !== "scored" && turn > 0),
  );
  if (inProgress.length > 0) return inProgress.map(({ id }) => id);
  throw new CodedError(
    "nothing_to_skip",
    `Run ${run.id} has no game in progress. Name the game to skip.`,
  );
}

export function checkBudget(budget: number | null | undefined): void {
  if (budget === undefined || budget === null || (Number.isFinite(budget) && budget >= 0)) return;
  throw usageError("bad_option", `A budget must be a number of dollars, not ${budget}.`);
}

export function controlLine(
  command: ControlLine["command"],
  details: Pick<ControlLine, "game" | "reason" | "budget"> = {},
): ControlLine {
  return { format: RUN_FORMAT, time: new Date().toISOString(), command, ...details };
}

/** Returns the runs that were given the command; none if no run is unfinished. */
export async function control({
  dir,
  command,
  target,
  budget,
  warn,
}: ControlOptions): Promise<Controlled[]> {
  checkBudget(budget);
  const runs = await readStatus(dir);
  const targets = target === undefined ? defaultTargets(runs, command) : findTargets(runs, target);
  const unfinished = targets.filter(({ run }) => run.state !== "done");
  if (budget !== undefined && unfinished.length > 1) {
    const ids = unfinished.map(({ run }) => run.id).join(", ");
    throw usageError(
      "ambiguous_id",
      `A budget is that of one run, and several are unfinished. Name one: ${ids}.`,
    );
  }
  const unpriced = targets.find(({ run }) => run.driven && run.estimate === null)?.run;
  if (typeof budget === "number" && unpriced) {
    const message = `A budget needs every price, and ${unpriced.id} was started without one. Stop it, add the price, and resume it.`;
    throw usageError("unknown_price", message);
  }
  const controlled = targets
    .map((each) => ({ ...each, games: namedGames(each, command) }))
    .filter(({ run }) => run.state !== "done")
    .map(({ run, games }): Controlled => ({ run: run.id, games, driven: run.driven }));
  if (controlled.length === 0) return [];
  await writingTo(
    dir,
    async () => {
      for (const { run, games = [undefined] } of controlled) {
        const lines = games.map((game) => controlLine(command, { game, budget }));
        appendLines(runPaths(dir, run).control, lines);
        await flushToDisk([runPaths(dir, run).control]);
      }
    },
    warn,
  );
  return controlled;
}
