import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { execa } from "execa";
import { afterAll, expect, test } from "vitest";

const CLI = fileURLToPath(new URL("../bin/lgeneral-bench.js", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "plan-"));
const env = { LGENERAL_BENCH_CONFIG: home, PI_CODING_AGENT_DIR: home };
const run = (...args) =>
  execa(process.execPath, [CLI, "plan", "--json", ...args], { cwd: home, env, reject: false });
const plan = async (...args) => JSON.parse((await run(...args)).stdout);
afterAll(() => rmSync(home, { recursive: true }));

test("a gap is priced on each protocol, with thinking, and nothing is written", async () => {
  const { quotes, best } = await plan(
    "--model",
    "openai/gpt-5.4",
    "openai/gpt-5.4:high",
    "--gap",
    "0.1",
  );
  expect(quotes.map(({ protocol }) => protocol)).toEqual(expect.arrayContaining(["open", "rated"]));
  for (const { power, models } of quotes) {
    expect(power).toBeGreaterThanOrEqual(0.8);
    expect(models[1].dollars).toBeGreaterThan(3 * models[0].dollars);
  }
  const strength = quotes.filter(({ unit }) => unit !== "size");
  expect(best).toBe(strength.toSorted((a, b) => a.dollars - b.dollars)[0].protocol);
  expect(existsSync(join(home, "results"))).toBe(false);
});

test("past games set the price of a game, and are not paid for again", async () => {
  mkdirSync(join(home, "past"));
  const games = madeUpLadder({ model: "me/mine" });
  writeFileSync(
    join(home, "past/results.jsonl"),
    games.map((game) => `${JSON.stringify(game)}\n`).join(""),
  );
  writeFileSync(
    join(home, "past/prices.json"),
    '{"me/mine": {"input": 0, "cached": 0, "output": 100}}',
  );
  const asked = ["--dir", "past", "--model", "me/mine", "--protocol", "open", "--budget", "20"];
  const [quote] = (await plan(...asked)).quotes;
  const each = games[0].metrics.tokens.output / 10_000;
  expect(quote.models[0].played).toBe(14);
  expect(quote.dollars).toBeCloseTo((quote.games - 14) * each);
  expect(quote.dollars).toBeLessThanOrEqual(20);
  expect(quote.dollars + 8 * each).toBeGreaterThan(20);
});

test("two questions at once are refused", async () => {
  const { exitCode, stderr } = await run("--model", "bot/cpu", "--gap", "0.1", "--budget", "5");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Ask one question")]);
});

test("a model behind --base-url is priced before its first game, and a short run is said to take no rank", async () => {
  const args = ["plan", "--model", "local/new", "--protocol", "rated", "--interval", "2levels"];
  const { stdout } = await execa(process.execPath, [CLI, ...args], { cwd: home, env });
  expect(stdout).toMatch(/A rank on the leaderboard takes \d+ games/);
});
