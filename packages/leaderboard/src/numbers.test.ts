import { expect, test } from "vitest";
import { formatPoints } from "./numbers.js";

test("a game's points are never rounded to those of another result", () => {
  const shown = [1, 0.84, 0.8, 0.68, 0.16, 0, null].map(formatPoints);
  expect(shown).toEqual(["1.0", "0.84", "0.8", "0.68", "0.16", "0.0", "–"]);
});
