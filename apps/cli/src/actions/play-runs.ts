/** Plays runs in this terminal, and ends with the leaderboard. `run`, `resume` and `retry` share it. */
import { formatTerminal, plainText } from "@lgeneral-bench/leaderboard";
import type { DriveOptions, Run, RunSummary } from "@lgeneral-bench/runner";
import type { PlayingFlags } from "../commands/runs.js";
import { EXIT, print } from "../output.js";
import { updateBoard } from "./board.js";
import { keepHeapLean } from "./lean-heap.js";
import { Progress } from "./progress.js";
import { formatEnding } from "./status-text.js";

/** Aborted by the first Ctrl-C or `kill`. A second ends the process at once, which loses no more. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let askedAt = 0;
  const onSignal = (): void => {
    // npm passes on the signal that the terminal has sent already.
    if (stop.signal.aborted && Date.now() - askedAt > 500) process.exit(EXIT.failed);
    askedAt ||= Date.now();
    stop.abort(Object.assign(new Error("Interrupted."), { code: "interrupted" }));
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return stop.signal;
}

export async function playRuns(
  flags: PlayingFlags,
  starters: readonly ((driving: DriveOptions) => Promise<Run>)[],
): Promise<void> {
  keepHeapLean();
  const { dir, data, queue } = flags;
  const signal = stopSignal();
  const progress = new Progress(flags);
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

  const board = await updateBoard({ dir });
  const runs = summaries.map(({ results, games, ...run }) => run);
  for (const summary of summaries) console.error(formatEnding(summary, dir));
  const verdicts = summaries.flatMap(({ verdict }) => (verdict ? plainText(verdict) : []));
  print(flags, { ...board, runs }, () =>
    [formatTerminal(board, { brief: true }), ...verdicts].join("\n\n"),
  );
  if (summaries.some(({ state }) => state !== "done")) process.exitCode = EXIT.failed;
}
