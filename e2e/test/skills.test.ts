/** The measurement of bench/src/skills.ts, on one seed and one weakness for each skill. */
import { expect, test } from "vitest";
import { profilePlayer, STYLES, WEAKNESSES } from "../../bench/src/support/planted.js";

test("a sound player has no weakness", async () => {
  const { weaknesses, summary } = await profilePlayer(STYLES.bold, null, 1);
  expect(weaknesses).toEqual([]);
  expect(summary).toContain("no clear weakness");
});

test.each([
  "sends 45% of its moves one hex off",
  "attacks the first target at any odds",
  "attacks the strongest target that it can",
  "sends its guns ahead",
  "seeks out unseen hexes",
  "never resupplies",
  "never buys",
  "skips 60% of its moves",
])("names it first when a player %s", async (weakness) => {
  const { weaknesses, skills, summary } = await profilePlayer(STYLES.bold, weakness, 1);
  expect(weaknesses[0]).toBe(WEAKNESSES[weakness]);
  const { title, examples } = skills.find(({ skill }) => skill === weaknesses[0]);
  expect(summary).toContain(`weakest at ${title.toLowerCase()}`);
  expect(examples.length).toBeGreaterThan(0);
});
