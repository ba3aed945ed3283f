/** Many games at once, and `status` on many games. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawnMock } from "@lgeneral-bench/models/mock";
import { readResults } from "@lgeneral-bench/runner/folder";
import { execa } from "execa";
import type { Figure } from "./support/figure.js";
import { inScratch, medianMs } from "./support/measure.js";
import { cli, succeed } from "./support/runs.js";

const MODEL = ["--model", "local/scripted", "--scenario", "Benchmark"];

/** The resident memory of a process and its children. Pages that they share count for each. */
async function residentMegabytes(pid: number | undefined): Promise<number> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const own = rows.filter(([id, parent]) => id === pid || parent === pid);
  return own.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0) / 1024;
}

async function manyAtOnce(folder: string): Promise<Figure[]> {
  const mock = await spawnMock({ delayMs: 8000 });
  const flags = ["--base-url", mock.url, "--n-seeds", 500, "--turn-limit", 4, "--parallel", 1000];
  const running = cli(folder, ["run", ...MODEL, ...flags]);
  let megabytes = 0;
  const timer = setInterval(async () => {
    const now = await residentMegabytes(running.pid);
    megabytes = Math.max(megabytes, now);
  }, 1000);
  try {
    await succeed(running);
    const { peak } = await mock.stats();
    return [
      { name: "1,000 games at once: calls in flight", value: peak, unit: "", atLeast: 1000 },
      {
        name: "1,000 games at once: memory, engines included",
        value: megabytes,
        unit: "MB",
        atMost: 500,
      },
    ];
  } finally {
    clearInterval(timer);
    await mock.close();
  }
}

/** Plays one game, and copies its result and its place in the plan. The last hundred stay owed. */
async function timeStatus(folder: string, games: number): Promise<number> {
  await succeed(cli(folder, ["run", "--model", "dry-run/scripted", "--smoke"]));
  const dir = join(folder, "results");
  const [result] = readResults(dir);
  const path = join(dir, "runs", String(result?.run), "run.json");
  const plan = JSON.parse(readFileSync(path, "utf8"));
  const copies = Array.from({ length: games }, (_, seed) => ({
    seed,
    id: seed.toString(16).padStart(16, "0"),
  }));
  writeFileSync(
    path,
    JSON.stringify({ ...plan, games: copies.map((copy) => ({ ...plan.games[0], ...copy })) }),
  );
  const lines = copies.slice(0, -100).map((copy) => `${JSON.stringify({ ...result, ...copy })}\n`);
  writeFileSync(join(dir, "results.jsonl"), lines.join(""));
  return medianMs(3, () => succeed(cli(folder, ["status"])));
}

export default async function scale(): Promise<Figure[]> {
  const small = await inScratch((folder) => timeStatus(folder, 10_000));
  const large = await inScratch((folder) => timeStatus(folder, 100_000));
  return [
    { name: "status, 10,000 games", value: small, unit: "ms", atMost: 1000 },
    { name: "status, 100,000 games", value: large, unit: "ms" },
    { name: "status, time for ten times the games", value: large / small, unit: "x", atMost: 11 },
    ...(await inScratch(manyAtOnce)),
  ];
}
