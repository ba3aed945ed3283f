import { expect, test } from "vitest";
import { betaQuantile } from "./distributions.js";
import { mistakeRate } from "./skills.js";
import { seededRandom } from "./testing/index.js";

test("a skill with no opportunity has no rate", () => {
  expect(mistakeRate([{ opportunities: 0, mistakes: 0 }]).rate).toBeNull();
});

test("one opportunity a game gives the Clopper-Pearson interval", () => {
  const games = Array.from({ length: 10 }, (_, at) => ({
    opportunities: 1,
    mistakes: Number(at < 3),
  }));
  const { low, high } = mistakeRate(games).rate;
  expect([low, high].map((end) => end.toFixed(3))).toEqual(["0.067", "0.652"]);
});

test.each([
  [14, 0.1, 0.05],
  [14, 0.3, 0.2],
  [70, 0.2, 0.3],
  [2, 0.5, 0.1],
])("over %i games a rate of %d is covered, at a correlation of %d", (count, truth, correlation) => {
  const random = seededRandom(count);
  const size = 1 / correlation - 1;
  const game = () => {
    const own = betaQuantile(random(), truth * size, (1 - truth) * size);
    const opportunities = 2 + Math.floor(30 * random());
    return {
      opportunities,
      mistakes: Array.from({ length: opportunities }).filter(() => random() < own).length,
    };
  };
  const covered = Array.from({ length: 200 }).filter(() => {
    const { low, high } = mistakeRate(Array.from({ length: count }, game)).rate;
    return low <= truth && truth <= high;
  });
  expect(covered.length).toBeGreaterThanOrEqual(184);
});
