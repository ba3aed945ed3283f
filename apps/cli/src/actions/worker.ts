/** `worker`: plays the games of queued runs on this machine's servers, until it is stopped. */

import { plainText } from "@lgeneral-bench/leaderboard/internal";
import { runWorker } from "@lgeneral-bench/queue";
import type { ModelOptions } from "../model-options.js";
import type { CommonOptions } from "../usage.js";
import { endpointFromFlags } from "./model-flags.js";
import { stopSignal } from "./play-runs.js";

export interface WorkerFlags extends CommonOptions, Pick<ModelOptions, "baseUrl" | "keyEnv"> {
  queue: string;
  parallel?: number;
  server?: string[];
}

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
