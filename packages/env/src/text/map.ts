/**
 * Draws hexes as they lie. Each y takes two lines, the even columns and then the odd ones, which
 * sit half a hex lower. Every cell carries its x, so a reader never has to count columns.
 */
import type { Hex } from "@lgeneral-bench/client";

export interface MapWindow {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function drawHexes(
  { left, right, top, bottom }: MapWindow,
  mark: (hex: Hex) => string,
): string {
  const lines: { label: string; cells: [x: number, text: string][] }[] = [];
  for (let y = top; y <= bottom; y++) {
    for (const parity of [0, 1]) {
      const cells: [number, string][] = [];
      for (let x = left + ((left ^ parity) & 1); x <= right; x += 2)
        cells.push([x, `${x}${mark([x, y])}`]);
      if (cells.length > 0) lines.push({ label: `y${y}`, cells });
    }
  }
  const pitch = Math.max(...lines.flatMap(({ cells }) => cells.map(([, text]) => text.length)));
  const margin = `y${bottom} `.length;
  return lines
    .map(({ label, cells }) =>
      cells.reduce((line, [x, text]) => line.padEnd(margin + (x - left) * pitch) + text, label),
    )
    .join("\n");
}

/** For a map too large to draw: a line for each y, a character for each x, in blocks of ten. */
export function listRows(rows: readonly string[]): string {
  return rows
    .map((row, y) => `y${y} ${row.match(/.{1,10}/g)?.join(" ")}`)
    .slice(1, -1)
    .join("\n");
}
