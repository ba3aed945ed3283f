/** Where hexes lie on the drawing: flat-topped, with odd columns half a hex lower. */
import type { Hex } from "@lgeneral-bench/client";

export type Point = readonly [x: number, y: number];

export interface PixelSize {
  width: number;
  height: number;
}

/** From a hex's centre to a corner, in the drawing's own units. */
export const RADIUS = 40;
const COLUMN = 1.5 * RADIUS;
const ROW = 70;

/** A hex's corners, clockwise from the top left, so that edge `i` faces north, north-east and so on. */
export const CORNERS: readonly Point[] = [
  [-RADIUS / 2, -ROW / 2],
  [RADIUS / 2, -ROW / 2],
  [RADIUS, 0],
  [RADIUS / 2, ROW / 2],
  [-RADIUS / 2, ROW / 2],
  [-RADIUS, 0],
];

export function centre([x, y]: Hex): Point {
  return [x * COLUMN + 10, y * ROW + (x & 1) * (ROW / 2) - 5];
}

/** The drawing's size. The border hexes, which nobody can enter, leave room for the rulers. */
export function drawingSize(map: PixelSize): PixelSize {
  return { width: (map.width - 1) * COLUMN + 10, height: (map.height - 1) * ROW + 12 };
}

/** The hex under a point: the one with the nearest centre. */
export function hexAt(point: Point): Hex {
  const [left, top] = centre([0, 0]);
  const inColumn = (x: number): Hex => [x, Math.round((point[1] - top) / ROW - (x & 1) / 2) + 0];
  const column = Math.floor((point[0] - left) / COLUMN);
  const [a, b] = [inColumn(column), inColumn(column + 1)];
  return gap(centre(a), point) <= gap(centre(b), point) ? a : b;
}

export function gap(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The point at `share` of the way from `a` to `b`. */
export function between(a: Point, b: Point, share = 0.5): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** A point as SVG path data. */
export function xy([x, y]: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}

export function hexagon(hex: Hex, scale = 1): string {
  const [x, y] = centre(hex);
  return `M${CORNERS.map(([dx, dy]) => xy([x + dx * scale, y + dy * scale])).join("L")}Z`;
}

export function circle([x, y]: Point, radius: number): string {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${xy([x - radius, y])}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0Z`;
}

/** A fixed number from -1 to 1 for each point and `salt`, so that a map always looks the same. */
export function wobble([x, y]: Point, salt: number): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x2545f491);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash / 2 ** 31;
}

export function nudge(point: Point, most: number): Point {
  return [point[0] + most * wobble(point, 0), point[1] + most * wobble(point, 1)];
}
