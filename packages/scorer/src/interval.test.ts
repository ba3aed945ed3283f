import fc from "fast-check";
import { expect, test } from "vitest";
import { betaQuantile, normalTail } from "./distributions.js";
import { estimate, POINTS_BOUNDS } from "./interval.js";
import {
  differenceCoverage,
  MADE_UP_PLAYERS,
  ratingCoverage,
  scoreCoverage,
  sequentialRecord,
} from "./testing/index.js";

const track = (values, weight = 1) => ({
  weight,
  samples: values.map((value, seed) => ({ seed, value })),
});
const wins = (won, games) => track(Array.from({ length: games }, (_, at) => Number(at < won)));

/** The least chance, over all win rates, that the interval of so many games holds the rate. */
function leastCoverage(games, scale) {
  const intervals = Array.from({ length: games + 1 }, (_, won) =>
    estimate([wins(won, games)], scale),
  );
  const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  const coverages = Array.from({ length: 999 }, (_, step) => {
    const rate = (step + 1) / 1000;
    return intervals.reduce((total, { low, high }, won) => {
      const chance = choose(games, won) * rate ** won * (1 - rate) ** (games - won);
      return total + (low <= rate && rate <= high ? chance : 0);
    }, 0);
  });
  return Math.min(...coverages);
}

test("the distribution functions agree with SciPy", () => {
  expect(betaQuantile(0.975, 2, 9)).toBeCloseTo(0.4450161, 6);
  expect(betaQuantile(0.025, 0.75, 10)).toBeCloseTo(0.0006636, 6);
  expect(betaQuantile(0.9999, 350.5, 120)).toBeCloseTo(0.8147966, 6);
  expect(betaQuantile(0.5, 0.2, 0.3)).toBeCloseTo(0.239135, 6);
  expect(normalTail(1.96)).toBeCloseTo(0.024997895, 8);
  expect(normalTail(3.5)).toBeCloseTo(0.000232629, 8);
});

test("with a whole imagined sample, it is the Clopper-Pearson interval", () => {
  const { low, high } = estimate([wins(3, 10)], { ...POINTS_BOUNDS, caution: 1 });
  expect([low.toFixed(4), high.toFixed(4)]).toEqual(["0.0667", "0.6525"]);
});

test("wins and losses are covered at least 93% of the time at any rate, and only just", () => {
  for (const games of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50]) {
    expect(leastCoverage(games, POINTS_BOUNDS)).toBeGreaterThanOrEqual(0.93);
  }
  expect(leastCoverage(10, { ...POINTS_BOUNDS, caution: 0.7 })).toBeLessThan(0.93);
});

test("an interval holds its mean, stays on the scale and is never zero wide", () => {
  const values = fc.array(fc.constantFrom(0, 0.2, 0.5, 0.8, 1), { minLength: 1, maxLength: 30 });
  const tracks = fc.array(fc.tuple(values, fc.integer({ min: 1, max: 5 })), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.property(tracks, (all) => {
    const { mean, low, high } = estimate(all.map(([each, weight]) => track(each, weight)));
    expect(-1e-9 <= low && low <= mean && mean <= high && high <= 1 + 1e-9).toBe(true);
    expect(high - low).toBeGreaterThan(0.02);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("with many samples, it is the normal interval", () => {
  const { low, high } = estimate([wins(5000, 10_000)]);
  expect((high - low) / 2).toBeCloseTo(1.96 * 0.005, 4);
});

test.each(Object.keys(MADE_UP_PLAYERS))(
  "the board's intervals cover a player who is %s",
  (name) => {
    for (const seeds of [
      { arena: 2, poland: 1 },
      { arena: 10, poland: 5 },
    ]) {
      for (const { coverage } of Object.values(scoreCoverage(MADE_UP_PLAYERS[name], seeds, 300))) {
        expect(coverage).toBeGreaterThanOrEqual(0.93);
      }
    }
  },
);

test("differences and ratings are covered", () => {
  const { strong, weak } = MADE_UP_PLAYERS;
  const differences = differenceCoverage([strong, weak], { arena: 3, poland: 3 }, 300);
  for (const { coverage } of [
    ...Object.values(differences),
    ratingCoverage([0, 2, 3], 5, 0, 500),
  ]) {
    expect(coverage).toBeGreaterThanOrEqual(0.93);
  }
});

test("the sequential test separates unequal players, and rarely equal ones", () => {
  const { strong, average } = MADE_UP_PLAYERS;
  const equal = sequentialRecord([average, average], 80, 40);
  expect(equal.a + equal.b).toBeLessThanOrEqual(0.05);
  expect(sequentialRecord([average, strong], 200, 20)).toMatchObject({ a: 0, b: 1 });
});
