/** The boundary of a set of hexes, as SVG path data: along the hex edges, or rounded like a coast. */
import type { Hex } from "@lgeneral-bench/client";
import { between, CORNERS, centre, nudge, type Point, xy } from "./layout.js";

const keyOf = ([x, y]: Point): number => (x + 128) * 65536 + y + 128;

/** Closed loops of corners. An edge that two hexes share is met in both directions, and cancels. */
function loops(hexes: readonly Hex[]): Point[][] {
  const edges = new Map<number, [Point, Point]>();
  for (const hex of hexes) {
    const [x, y] = centre(hex);
    const corners = CORNERS.map(([dx, dy]): Point => [x + dx, y + dy]);
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % 6] as Point;
      const key = keyOf(from) + keyOf(to);
      if (!edges.delete(key)) edges.set(key, [from, to]);
    });
  }
  const next = new Map([...edges.values()].map(([from, to]) => [keyOf(from), to]));
  const found: Point[][] = [];
  for (const start of next.keys()) {
    const loop: Point[] = [];
    let key = start;
    for (let point = next.get(key); point; point = next.get(key)) {
      next.delete(key);
      loop.push(point);
      key = keyOf(point);
    }
    found.push(loop);
  }
  return found;
}

export function outline(hexes: readonly Hex[]): string {
  return loops(hexes)
    .map((loop) => `M${loop.map(xy).join("L")}Z`)
    .join("");
}

export function softOutline(hexes: readonly Hex[]): string {
  return loops(hexes)
    .map((loop) => {
      const points = loop.map((point) => nudge(point, 5));
      const after = (index: number): string =>
        xy(between(points.at(index) as Point, points[(index + 1) % points.length] as Point));
      return `M${after(-1)}${points.map((point, index) => `Q${xy(point)} ${after(index)}`).join("")}Z`;
    })
    .join("");
}
