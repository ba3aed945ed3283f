/** The built command, when its output has nowhere to go. */
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const CLI = fileURLToPath(new URL("../../apps/cli/bin/lgeneral-bench.js", import.meta.url));

async function shell(line) {
  const cwd = mkdtempSync(join(tmpdir(), "output-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { CLI, LGENERAL_BENCH_CONFIG: cwd, PI_CODING_AGENT_DIR: cwd };
  const script = `set -o pipefail; node "$CLI" ${line}`;
  return { cwd, ...(await execa("bash", ["-c", script], { cwd, env, reject: false })) };
}

test("a run goes on when the reader of its output stops early", async () => {
  const { cwd, exitCode } = await shell("run --model dummy/dummy --track L1 2>&1 | head -c 1");
  const lines = readFileSync(join(cwd, "results/results.jsonl"), "utf8").trim().split("\n");
  expect([exitCode, lines.length]).toEqual([0, 4]);
});

test.runIf(existsSync("/dev/full"))("output that is lost to a full disk is a failure", async () => {
  const { exitCode, stderr } = await shell("board --json > /dev/full");
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("no space left")]);
});
