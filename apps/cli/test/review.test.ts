/** `review`, as the built command, on games that were really played. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";

const BIN = fileURLToPath(new URL("../bin/lgeneral-bench.js", import.meta.url));
const dir = mkdtempSync(join(tmpdir(), "review é-"));
const env = { LGENERAL_BENCH_CONFIG: dir, PI_CODING_AGENT_DIR: dir };
const cli = (...args) => execa("node", [BIN, ...args, "--dir", dir], { env, reject: false });
let game: Record<string, string & number>;

beforeAll(async () => {
  await cli("run", "--model", "bot/random", "--track", "L1", "--side", "allies", "--n-arena", "1");
  game = JSON.parse(readFileSync(join(dir, "results.jsonl"), "utf8"));
}, 60_000);
afterAll(() => rmSync(dir, { recursive: true }));

test("it takes the model's side, and agrees with the game's result", async () => {
  const { side, end } = JSON.parse((await cli("review", game.id, "--json")).stdout);
  expect([side, end]).toEqual(["allies", game.points]);
}, 60_000);

test("a game is named by the start of its id, its folder or its record", async () => {
  const folder = join(dir, "games", game.id);
  const names = [game.id.slice(0, 5), folder, join(folder, "record.jsonl")];
  for (const { stdout } of await Promise.all(
    names.map((n) => cli("review", n, "--side", "allies")),
  )) {
    expect(stdout).toMatch(
      /random as allies in Benchmark, seed 1\n.*Turn \d+ cost [\d.]+ ± .*master.*Infantry \d/s,
    );
  }
}, 60_000);

test("an unknown game or side is wrong usage", async () => {
  const wrong = await Promise.all([cli("review", "x"), cli("review", game.id, "--side", "red")]);
  expect(wrong.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual([
    [2, expect.stringContaining(game.id)],
    [2, expect.stringContaining("axis, allies")],
  ]);
}, 60_000);
