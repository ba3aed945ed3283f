import { adjacentHexes } from "@lgeneral-bench/scenarios";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatHexSet, parseHexSet } from "./hexes.js";
import { drawHexes } from "./map.js";

test("runs of rows, and of columns that are alike, are joined", () => {
  expect(
    formatHexSet([
      [5, 1],
      [3, 2],
      [3, 3],
      [3, 4],
      [3, 6],
      [4, 1],
    ]),
  ).toBe("x3:2-4,6 x4-5:1");
});

test("a set of hexes loses nothing as text", () => {
  const hexes = fc.uniqueArray(fc.tuple(fc.nat(12), fc.nat(5)), {
    selector: String,
    maxLength: 60,
  });
  const inMapOrder = (a, b) => a[0] - b[0] || a[1] - b[1];
  fc.assert(
    fc.property(hexes, (set) => {
      expect(parseHexSet(formatHexSet(set))).toEqual(set.toSorted(inMapOrder));
    }),
    { seed: 1 },
  );
});

test.each([1, 2])("on a map drawn from x=%i, the cells that touch are the neighbours", (left) => {
  const cells = drawHexes({ left, right: 7, top: 1, bottom: 5 }, ([, y]) => `,${y}`)
    .split("\n")
    .flatMap((line, row) =>
      [...line.matchAll(/\d,\d/g)].map((cell) => ({ hex: cell[0], row, column: cell.index })),
    );
  for (const centre of [
    [4, 3],
    [5, 3],
  ] as const) {
    const { row, column } = cells.find(({ hex }) => hex === `${centre}`);
    const touching = cells.filter((cell) =>
      ["2,0", "1,3"].includes(`${Math.abs(cell.row - row)},${Math.abs(cell.column - column)}`),
    );
    expect(touching.map(({ hex }) => hex).sort()).toEqual(adjacentHexes(centre).map(String).sort());
  }
});
