/** `worker`: plays the games of queued runs on this machine's servers, until it is stopped. */
import { plainText } from "@lgeneral-bench/leaderboard";
import { runWorker } from "@lgeneral-bench/queue";
import type { WorkerFlags } from "../commands/runs.js";
import { keepHeapLean } from "./lean-heap.js";
import { stopSignal } from "./play-runs.js";

export async function worker({
  queue,
  baseUrl,
  keyEnv,
  parallel,
  server,
}: WorkerFlags): Promise<void> {
  keepHeapLean();
  await runWorker(queue, {
    endpoint: baseUrl === undefined ? undefined : { baseUrl, keyEnv },
    parallel,
    only: server,
    signal: stopSignal(),
    tell: (line) => console.error(plainText(line)),
  });
}
