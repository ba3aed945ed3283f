/** The run commands as processes: their output, exit codes and deaths. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { readResults, readStatus, runSuite } from "@lgeneral-bench/runner";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import {
  expectEachReplyLoggedOnce,
  mockServer,
  scoredGames,
  scratch,
  shortSuite,
} from "../../../packages/runner/test/support.js";

const MAIN = fileURLToPath(new URL("../src/main.ts", import.meta.url));
const NODE = [
  "--conditions=@lgeneral-bench/source",
  "--import",
  createRequire(import.meta.url).resolve("tsx"),
  MAIN,
];
const SHORT = ["--scenario", "Benchmark", "--turn-limit", "2"];

function cli(dir, ...args) {
  const child = execa("node", [...NODE, ...args, "--dir", dir], { reject: false });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("run with no model plays the reference players, and ends with the leaderboard", async () => {
  const dir = scratch();
  const { exitCode, stdout, stderr } = await cli(dir, "run", "--track", "L1", "--n-arena", "1");
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/\[1\/\d+\] .* on L1 as/);
  expect(stdout).toMatch(/dummy\/dummy/);
  expect(readFileSync(join(dir, "LEADERBOARD.md"), "utf8")).toMatch(/bot\/cpu/);
  const [verified, wrong] = await Promise.all([
    cli(dir, "verify", "--json"),
    cli(dir, "run", "--track", "L4"),
  ]);
  expect([verified.exitCode, JSON.parse(verified.stdout).ok]).toEqual([0, true]);
  expect([wrong.exitCode, wrong.stderr]).toEqual([2, expect.stringContaining("L1")]);
}, 120_000);

test("after Ctrl-C and kill -9, resume gives the games of an undisturbed run", async () => {
  const [dir, calm] = [scratch(), scratch()];
  let running: ReturnType<typeof cli>;
  const signals = { 4: "SIGINT", 10: "SIGKILL" };
  // An answer must follow from the conversation alone, or the two runs face different players.
  const reply = (request) => {
    const signal = signals[request.number];
    if (!signal) return { text: "\u001b[2Jgone\u009b", calls: [scriptedCall(request)] };
    running.kill(signal);
    return { hang: true };
  };
  const { mock } = await mockServer("local", { reply });
  running = cli(dir, "run", "--base-url", mock.url, "--model", "local/m", "--verbose", ...SHORT);
  const interrupted = await running;
  expect([interrupted.exitCode, interrupted.stderr]).toEqual([
    1,
    expect.stringContaining("lgeneral-bench resume run-"),
  ]);
  expect(interrupted.stderr).toContain("gone");
  expect(interrupted.stderr).not.toMatch(/(?!\n)\p{Cc}/u);

  running = cli(dir, "resume");
  expect((await running).signal).toBe("SIGKILL");
  expect(await readStatus(dir)).toMatchObject([
    { state: "stopped", driven: false, counts: { running: 0 } },
  ]);
  expect((await cli(dir, "resume")).exitCode).toBe(0);

  await runSuite({ dir: calm, endpoint: { baseUrl: mock.url }, suite: shortSuite(["local/m"]) });
  expect(scoredGames(dir)).toEqual(scoredGames(calm));
  expect(readResults(dir)).toHaveLength(2);
  expectEachReplyLoggedOnce(dir);
}, 120_000);

test("a game against a human refuses what it would ignore, such as a budget", async () => {
  const human = (...flags) =>
    cli(scratch(), "run", "--model", "bot/cpu", "--opp", "human", ...flags);
  const refused = await Promise.all([human("--budget", "1"), human("--turn-limit", "2")]);
  expect(refused.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual([
    [2, expect.stringContaining("takes no --budget")],
    [2, expect.stringContaining("takes no --turn-limit")],
  ]);
}, 120_000);

test("a worker refuses a key without the address that it is for", async () => {
  const flags = ["--queue", "none", "--key-env", "MY_KEY"];
  const { exitCode, stderr } = await cli(scratch(), "worker", ...flags);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--base-url")]);
}, 60_000);
