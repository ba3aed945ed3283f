/** `worker`: plays the games of queued runs on this machine's servers, until it is stopped. */

import { plainText } from "@lgeneral-bench/leaderboard";
import { runWorker } from "@lgeneral-bench/queue";
import type { WorkerFlags } from "../commands/runs.js";
import { endpointFromFlags } from "./model-flags.js";
import { stopSignal } from "./play-runs.js";

const LAST_WORDS_MS = 1000;

export async function worker(flags: WorkerFlags): Promise<void> {
  const { queue, parallel, server } = flags;
  await runWorker(queue, {
    endpoint: endpointFromFlags(flags),
    parallel,
    only: server,
    signal: stopSignal(),
    tell: (line) => console.error(plainText(line)),
  }).finally(() => {
    // A Redis that has stopped answering never lets its connections close.
    setTimeout(() => process.exit(), LAST_WORDS_MS).unref();
  });
}
