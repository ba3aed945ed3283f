/** Sets of hexes, written by column: `x3:2-4,6 x4-5:1` is 3,2 3,3 3,4 3,6 4,1 and 5,1. */
import type { Hex } from "@lgeneral-bench/client";

export function formatHexSet(hexes: readonly Readonly<Hex>[]): string {
  const columns = new Map<number, number[]>();
  for (const [x, y] of hexes.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const rows = columns.get(x);
    if (rows) rows.push(y);
    else columns.set(x, [y]);
  }
  const blocks: { first: number; last: number; rows: string }[] = [];
  for (const [x, ys] of columns) {
    const rows = formatRuns(ys);
    const block = blocks.at(-1);
    if (block?.last === x - 1 && block.rows === rows) block.last = x;
    else blocks.push({ first: x, last: x, rows });
  }
  return blocks.map(({ first, last, rows }) => `x${formatRange(first, last)}:${rows}`).join(" ");
}

/** The inverse of `formatHexSet`, in map order. Other words in the text are passed over. */
export function parseHexSet(text: string): Hex[] {
  return [...text.matchAll(/\bx([\d-]+):([\d,-]+)/g)].flatMap(([, columns = "", rows = ""]) => {
    const ys = rows.split(",").flatMap(parseRange);
    return parseRange(columns).flatMap((x) => ys.map((y): Hex => [x, y]));
  });
}

function formatRuns(values: readonly number[]): string {
  const runs: [number, number][] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run && value <= run[1] + 1) run[1] = value;
    else runs.push([value, value]);
  }
  return runs.map(([first, last]) => formatRange(first, last)).join(",");
}

function formatRange(first: number, last: number): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

function parseRange(text: string): number[] {
  const [first = 0, last = first] = text.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
