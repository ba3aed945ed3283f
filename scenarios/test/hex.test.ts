import fc from "fast-check";
import { expect, test } from "vitest";
import {
  adjacentHexes,
  formatHex,
  hexDistance,
  hexImage,
  innerHexes,
  isInner,
  neighbours,
  parseHex,
} from "../src/index.js";

const size = { width: 13, height: 9 };

test("neighbours run clockwise from north, and odd columns sit lower", () => {
  expect(adjacentHexes([2, 4]).join(" ")).toBe("2,3 3,3 3,4 2,5 1,4 1,3");
  expect(adjacentHexes([3, 4]).join(" ")).toBe("3,3 4,4 4,5 3,5 2,5 2,4");
  expect(neighbours([1, 1], size).join(" ")).toBe("2,1 2,2 1,2");
});

test("distance is the number of steps", () => {
  const steps = new Map([["5,4", 0]]);
  for (const [key, count] of steps) {
    expect(hexDistance([5, 4], parseHex(key))).toBe(count);
    for (const next of neighbours(parseHex(key), size).map(formatHex)) {
      if (!steps.has(next)) steps.set(next, count + 1);
    }
  }
  expect(steps.size).toBe(11 * 7);
});

test("the image is a half turn: its own inverse, and it keeps distances", () => {
  const hex = fc.constantFrom(...innerHexes(size));
  const property = fc.property(hex, hex, (a, b) => {
    expect(hexImage(hexImage(a, size), size)).toEqual(a);
    expect(hexDistance(hexImage(a, size), hexImage(b, size))).toBe(hexDistance(a, b));
  });
  fc.assert(property, { seed: 1939, numRuns: 500 });
});

test("only the last inner hex of each odd column has its image on the border", () => {
  const lonely = innerHexes(size).filter((hex) => !isInner(hexImage(hex, size), size));
  expect(lonely.join(" ")).toBe("1,7 3,7 5,7 7,7 9,7 11,7");
});
