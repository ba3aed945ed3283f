/** Plays runs in this terminal, and ends with the leaderboard. `run`, `resume` and `retry` share it. */

import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { CodedError } from "@lgeneral-bench/core";
import { formatTerminal } from "@lgeneral-bench/leaderboard";
import { plainText } from "@lgeneral-bench/leaderboard/internal";
import type { Run, RunSummary } from "@lgeneral-bench/runner";
import { folderPaths } from "@lgeneral-bench/runner/folder";
import type { DriveOptions } from "@lgeneral-bench/runner/internal";
import type { GameResult, Leaderboard } from "@lgeneral-bench/scorer";
import { EXIT, print } from "../output.js";
import type { PlayingFlags } from "../usage.js";
import { updateBoard } from "./board.js";
import { ProgressDisplay } from "./progress.js";
import { formatEnding } from "./status-text.js";

/** Aborted by the first Ctrl-C or `kill`. A second ends the process at once, which loses no more. */
export function stopSignal(tell: (line: string) => void = console.error): AbortSignal {
  const stop = new AbortController();
  let askedAt = 0;
  const onSignal = (): void => {
    // npm passes on the signal that the terminal has sent already.
    if (stop.signal.aborted && Date.now() - askedAt > 500) process.exit(EXIT.failed);
    if (!stop.signal.aborted) tell("Stopping. Ctrl-C again ends at once.");
    askedAt ||= Date.now();
    stop.abort(new CodedError("interrupted", "Interrupted."));
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return stop.signal;
}

export async function playRuns(
  flags: PlayingFlags,
  starters: readonly ((driving: DriveOptions) => Promise<Run>)[],
): Promise<void> {
  // V8 lets its heap grow to four times what is live, which with 1,000 games is some 300 MB of waste.
  setFlagsFromString("--heap-growing-percent=50");
  const { dir, data, queue } = flags;
  const progress = new ProgressDisplay(flags);
  const signal = stopSignal((line) => progress.say(line));
  const host =
    queue === undefined
      ? undefined
      : await (await import("@lgeneral-bench/queue")).connectQueue(queue, {
          signal,
          tell: (line) => progress.say(line),
        });
  const summaries: RunSummary[] = [];
  try {
    const runs = starters.map(async (start) => {
      const run = await start({ dir, data, host, signal, onEvent: progress.listener() });
      progress.watch(run);
      summaries.push(await run.done);
    });
    const failed = (await Promise.allSettled(runs)).find((each) => each.status === "rejected");
    if (failed) throw failed.reason;
  } finally {
    progress.stop();
    await host?.close();
  }

  await report(flags, summaries);
}

/** The tables of the protocols that were played, so that those of others do not bury the result. */
function partOf(board: Leaderboard, results: readonly GameResult[]): Leaderboard {
  const played = new Set(results.map(({ protocol }) => protocol));
  const isPlayed = ({ protocol }: { protocol: string | null }): boolean => played.has(protocol);
  const [divisions, ratings] = [board.divisions.filter(isPlayed), board.ratings.filter(isPlayed)];
  return { ...board, divisions, ratings };
}

/** If games are owed, the remedy comes last, where the leaderboard cannot bury it. */
async function report(flags: PlayingFlags, summaries: readonly RunSummary[]): Promise<void> {
  const { dir } = flags;
  const tellEndings = (): void =>
    console.error(summaries.map((each) => formatEnding(each, flags)).join("\n"));
  const complete = summaries.every(({ state }) => state === "done");
  if (complete) tellEndings();
  const attempts = summaries.at(-1)?.attempts;
  const board = existsSync(folderPaths(dir).results) ? await updateBoard(dir, attempts) : undefined;
  const counted = summaries.flatMap(({ results }) => results).filter(({ dry_run }) => !dry_run);
  const parts = [
    ...(board && counted[0] ? [formatTerminal(partOf(board, counted), { brief: true })] : []),
    ...summaries.flatMap(({ verdict }) => (verdict ? plainText(verdict) : [])),
  ];
  const runs = summaries.map(({ results, attempts, games, ...run }) => run);
  if (flags.json || parts.length > 0)
    print(flags, { entries: [], ...board, runs }, () => parts.join("\n\n"));
  if (complete) return;
  tellEndings();
  process.exitCode = EXIT.failed;
}
