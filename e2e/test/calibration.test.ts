/** The calibration of bench/src/calibration.ts on fewer seeds, and the arenas generated under it. */
import { simulate } from "@lgeneral-bench/launcher";
import { BUNDLED_SCENARIOS, generateArena } from "@lgeneral-bench/scenarios";
import { CALIBRATION } from "@lgeneral-bench/scenarios/internal";
import { loadScenario, scenarioHash } from "@lgeneral-bench/scenarios/node";
import { ARENA_POINTS, gradeGame, PROTOCOLS } from "@lgeneral-bench/scorer";
import { describe, expect, test } from "vitest";
import { ablationFigures, trackFigures } from "../../bench/src/calibration.js";
import { expectFairArena } from "../../scenarios/test/arena-checks.js";

const SEEDS = 100;
const simulator = { simulate, points: ARENA_POINTS };

function expectOnTarget(figures) {
  expect(figures.length).toBeGreaterThan(2);
  for (const { name, value, atLeast = 0, atMost = 1 } of figures) {
    expect.soft(value, name).toBeGreaterThanOrEqual(atLeast);
    expect.soft(value, name).toBeLessThanOrEqual(atMost);
  }
}

describe("the ladder", { timeout: 120_000 }, () => {
  test.for(PROTOCOLS.open.tracks)(
    "no cheap trick scores on $name, and cpu has a fight",
    async (track) => {
      expectOnTarget(await trackFigures(track, SEEDS));
    },
  );

  test.for(BUNDLED_SCENARIOS)(
    "supply, fog, weather and prestige decide games of %s",
    async (name) => {
      expectOnTarget(await ablationFigures(name, 2 * SEEDS));
    },
  );
});

describe("a fresh arena", { timeout: 120_000 }, () => {
  test.for([1, 2, 3])(
    "of level %i is fair, and calibrated on seeds that it was not chosen by",
    async (level) => {
      const scenario = await generateArena({ level, seed: 7 }, simulator);
      expectFairArena(scenario);
      for (const [player, atMost] of Object.entries(CALIBRATION.atMost)) {
        let sum = 0;
        for (const [side, controls] of [
          ["axis", [player, "cpu"]],
          ["allies", ["cpu", player]],
        ]) {
          const { results } = await simulate({ scenario, controls, seed: 5001, games: 500 });
          for (const result of results)
            sum += gradeGame({ table: ARENA_POINTS, side, status: "finished", result }).points;
        }
        expect(sum / 1000, player).toBeLessThanOrEqual(atMost);
      }
    },
  );

  test("stays the same for its seed: any change needs a new version of the fresh protocol", async () => {
    const scenario = await generateArena({ level: 3, seed: 1 }, simulator);
    expect(scenarioHash(scenario).slice(0, 16)).toMatchInlineSnapshot(`"ef51bfe6b6520b2e"`);
  });

  test("follows from its name, and does not give its seed away", async () => {
    const seed = Number.MAX_SAFE_INTEGER;
    const scenario = await loadScenario(`FRESH/l2/${seed}/15x11`, simulator);
    expect(scenario).toEqual(
      await generateArena({ level: 2, seed, size: { width: 15, height: 11 } }, simulator),
    );
    expect(scenario).toMatchObject({ name: "fresh/L2", map: { width: 15, height: 11 } });
    expect(JSON.stringify(scenario)).not.toContain(String(seed));
  });
});
