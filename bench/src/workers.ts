/** The same run on 1, 2 and 4 workers, against a mock that takes a second for each call. */
import { spawnMock } from "@lgeneral-bench/harness/mock";
import type { Figure } from "./support/figure.js";
import { inScratch, medianMs } from "./support/measure.js";
import { cli, kill, printed, startRedis, succeed } from "./support/runs.js";

const GAMES = ["--scenario", "Benchmark", "--n-seeds", 24, "--turn-limit", 4];
const GAMES_PER_WORKER = 4;

async function withWorkers(folder: string, count: number): Promise<Figure> {
  const [mock, redis] = [await spawnMock({ delayMs: 1000 }), await startRedis(folder)];
  const flags = ["--queue", redis.url, "--base-url", mock.url, "--parallel", GAMES_PER_WORKER];
  const workers = Array.from({ length: count }, () => cli(folder, ["worker", ...flags]));
  try {
    await Promise.all(workers.map((worker) => printed(worker, "Waiting for games")));
    const run = ["run", "--model", "local/scripted", ...GAMES, "--queue", redis.url];
    const seconds = (await medianMs(1, () => succeed(cli(folder, run)))) / 1000;
    // The check goes first and alone. After it every place is busy, and only calls take time.
    const ideal = 1 + ((await mock.stats()).count - 1) / (count * GAMES_PER_WORKER);
    return {
      name: `48 games at 1 s a call, ${count} × ${GAMES_PER_WORKER} on workers`,
      value: seconds,
      unit: "s",
      atMost: 1.1 * ideal,
      peer: { name: "the ideal", value: ideal },
    };
  } finally {
    await Promise.all([...workers.map(kill), redis.stop(), mock.close()]);
  }
}

export default async function workers(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const count of [1, 2, 4])
    figures.push(await inScratch((folder) => withWorkers(folder, count)));
  return figures;
}
