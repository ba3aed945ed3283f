/** The generator without an engine; e2e/test/calibration.test.ts has it with one. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { arena } from "../src/bundled/arena.js";
import { draftArena } from "../src/fresh/draft.js";
import { Random } from "../src/fresh/random.js";
import { passesTrial } from "../src/fresh/trial.js";
import { bundledScenario, generateArena } from "../src/index.js";
import { loadScenario } from "../src/node.js";
import { expectFairArena } from "./arena-checks.js";

const points = { rout: { won: 1, lost: 0 }, draw: { won: 0.5, lost: 0.5 } };

/** `cpu` beats every other player and takes turns at winning with itself, unless `winner` says otherwise. */
function scripted(winner = () => undefined) {
  const simulate = async ({ controls, seed, games }) => ({
    results: Array.from({ length: games }, (_, game) => {
      const usual = controls[0] === controls[1] ? (seed + game) % 2 : controls.indexOf("cpu");
      const side = ["axis", "allies", null][winner(controls, seed + game) ?? usual];
      return { label: side ? "rout" : "draw", winner: side };
    }),
  });
  return { simulate, points };
}

test("every draft, of any level and size, is symmetric and connected", () => {
  const odd = (least, most) =>
    fc.integer({ min: least >> 1, max: most >> 1 }).map((half) => 2 * half + 1);
  const property = fc.property(
    fc.constantFrom(1, 2, 3),
    odd(13, 25),
    odd(9, 17),
    fc.nat(),
    (level, width, height, seed) => {
      const scenario = arena(draftArena(level, { width, height }, new Random(seed)));
      expectFairArena(scenario);
      expect(scenario.turns).toBeLessThanOrEqual(20);
      expect(/~.*=|=.*~/.test(scenario.map.rows.join(""))).toBe(level > 1);
      expect(scenario.weather_types).toHaveLength(level === 3 ? 3 : 1);
    },
  );
  fc.assert(property, { seed: 1939, numRuns: 60 });
});

test("seeds give different arenas, also those that differ only in their high bits", async () => {
  const seeds = [0, 1, 2, 3, 2 ** 32, 2 ** 52];
  const arenas = await Promise.all(
    seeds.map((seed) => generateArena({ level: 3, seed }, scripted())),
  );
  expect(new Set(arenas.map(({ map }) => map.rows.join())).size).toBe(seeds.length);
});

const winsEvery = (player, nth) => (controls, seed) =>
  controls.includes(player) && seed % nth === 0 ? controls.indexOf(player) : undefined;
const againstItself = (winner) => (controls, seed) =>
  controls[0] === controls[1] ? winner(seed) : undefined;

test.each([
  ["a sound arena", undefined, true],
  ["idle earning 0.1", winsEvery("idle", 10), true],
  ["idle earning 0.25", winsEvery("idle", 4), false],
  ["random earning 0.33", winsEvery("random", 3), false],
  ["rush earning 0.5", winsEvery("rush", 2), false],
  ["half the games drawn", againstItself((seed) => (seed % 2 ? 2 : (seed >> 1) % 2)), false],
  [
    "the second side winning nine games in ten",
    againstItself((seed) => Number(seed % 10 > 0)),
    false,
  ],
])("the trial judges %s", async (_, winner, passes) => {
  expect(await passesTrial(bundledScenario("Benchmark"), scripted(winner))).toBe(passes);
});

test.each([
  ["fresh/L2", "write fresh/L2/SEED"],
  ["fresh/L4/1", "level must be 1, 2 or 3, not 4"],
  ["fresh/L1/99999999999999999", "seed must be a whole number"],
  ["fresh/L1/1/14x9", "width must be an odd number from 13 to 25, not 14"],
  ["fresh/L1/1/13x99", "height must be an odd number from 9 to 17, not 99"],
])("refuses %s", async (name, message) => {
  await expect(loadScenario(name, scripted())).rejects.toThrow(message);
});

test("says what a library user must pass", async () => {
  await expect(loadScenario("fresh/L1/1")).rejects.toThrow(
    "give loadScenario the launcher's `simulate`",
  );
});
