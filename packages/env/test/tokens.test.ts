import { bundledScenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, test } from "vitest";
import { gameCost, ladderPrefix, peakContext } from "./token-counts.js";

test("the ladder's fixed prefix is at most 4,000 tokens", () => {
  expect(ladderPrefix()).toBeLessThanOrEqual(4000);
});

test.each(["axis", "allies"])(
  "a turn of L1 as %s takes at most 2,500 uncached tokens",
  async (side) => {
    const { turns, textShare } = await gameCost(bundledScenario("Benchmark"), side);
    expect(Math.max(...turns)).toBeLessThanOrEqual(2500);
    expect(textShare).toBeLessThanOrEqual(1 / 3);
  },
);

test("nothing piles up: while the board stands still, every turn costs the same", async () => {
  const scenario = bundledScenario("Benchmark");
  const towns = scenario.flags.map(({ at }) => `${at}`);
  const units = scenario.units.filter(({ at }) => towns.includes(`${at}`));
  const { turns } = await gameCost({ ...scenario, units, forbidden_orders: ["move"] }, "axis");
  expect(turns).toHaveLength(scenario.turns);
  expect(new Set(turns.slice(1)).size).toBe(1);
});

test("the largest kukgen scenario leaves a quarter of a 32k context for the reply", async ({
  skip,
}) => {
  const gorlice = await loadScenario("kukgen/Gorlice").catch((error) => {
    skip(error.code === "missing_data", "Install lgeneral-data.");
    throw error;
  });
  expect(await peakContext(gorlice, 2)).toBeLessThanOrEqual(24_576);
});
