/** A worker whose machine or Redis fails, through the built command. */
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { needPrograms } from "./support/extras.js";

const BIN = fileURLToPath(new URL("../../apps/cli/bin/lgeneral-bench.js", import.meta.url));

/** `limits` are run by the shell first. */
function start(cwd, words, limits = ":") {
  const env = { LGENERAL_BENCH_CONFIG: cwd, XDG_STATE_HOME: cwd };
  const child = execa("sh", ["-c", `${limits}; exec "$@"`, "sh", ...words], {
    cwd,
    env,
    reject: false,
    all: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const says = (pattern) =>
    new Promise((resolve) => child.all.on("data", (text) => pattern.test(text) && resolve(text)));
  return { child, says };
}

async function queue(context) {
  needPrograms(context, "redis-server");
  const cwd = mkdtempSync(join(tmpdir(), "worker-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const redis = start(cwd, [
    "redis-server",
    "--bind",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--save",
    "",
  ]);
  await redis.says(/Ready to accept/);
  const bench = (line, limits?) =>
    start(
      cwd,
      [process.execPath, BIN, ...line.split(" "), "--queue", `redis://127.0.0.1:${port}`],
      limits,
    );
  return { redis: redis.child, bench };
}

const ONE_GAME = "run --model dummy/dummy --smoke";

test("a worker with a full disk stops alone, and another leaves though Redis is frozen", async (context) => {
  const { redis, bench } = await queue(context);
  const full = bench("worker", "ulimit -f 8");
  const run = bench(ONE_GAME);
  expect(await full.child).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("This worker has stopped"),
  });
  const other = bench("worker");
  expect(await run.child).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("1 of 1 scored"),
  });
  redis.kill("SIGSTOP");
  process.kill(other.child.pid, "SIGTERM");
  expect((await other.child).exitCode).toBe(0);
});

test("a low limit on open files slows a run, and does not end it", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "files-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const line = "run --command true --scenario Benchmark --n-seeds 16 --turn-limit 1 --parallel 32";
  const { exitCode, stderr } = await start(
    cwd,
    [process.execPath, BIN, ...line.split(" ")],
    "ulimit -n 128",
  ).child;
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining("limit on open files")]);
});
