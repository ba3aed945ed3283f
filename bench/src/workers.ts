/** 1, 2 and 4 workers with 24 games each, against a mock that takes a second for each call. */
import { spawnMock } from "@lgeneral-bench/models/mock";
import type { Figure } from "./support/figure.js";
import { inScratch, medianMs } from "./support/measure.js";
import { cli, kill, printed, startRedis, succeed } from "./support/runs.js";

const GAMES = ["--scenario", "Benchmark", "--turn-limit", 4];
const SEEDS_PER_WORKER = 12;
const GAMES_AT_ONCE = 4;

async function withWorkers(folder: string, count: number): Promise<Figure> {
  const [mock, redis] = [await spawnMock({ delayMs: 1000 }), await startRedis(folder)];
  const flags = ["--queue", redis.url, "--base-url", mock.url, "--parallel", GAMES_AT_ONCE];
  const workers = Array.from({ length: count }, () => cli(folder, ["worker", ...flags]));
  try {
    await Promise.all(workers.map((worker) => printed(worker, "Waiting for games")));
    const seeds = count * SEEDS_PER_WORKER;
    const run = [
      "run",
      "--model",
      "local/scripted",
      ...GAMES,
      "--n-seeds",
      seeds,
      "--queue",
      redis.url,
    ];
    const seconds = (await medianMs(1, () => succeed(cli(folder, run)))) / 1000;
    // The check goes first and alone. After it every place is busy, and only calls take time.
    const ideal = 1 + ((await mock.stats()).count - 1) / (count * GAMES_AT_ONCE);
    return {
      name: `${2 * seeds} games at 1 s a call, ${count} × ${GAMES_AT_ONCE} on workers`,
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
