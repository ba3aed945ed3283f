/**
 * Hex geometry. Hexes are flat-topped and addressed `[x, y]` from the top left; odd columns sit
 * half a hex lower. The outermost rows and columns are the border, which no unit enters or sees.
 */

export type Hex = [x: number, y: number];

export interface MapSize {
  readonly width: number;
  readonly height: number;
}

/** The six adjacent hexes, clockwise from north, whether or not they are on a map. */
export function adjacentHexes([x, y]: Readonly<Hex>): Hex[] {
  const upper = y - 1 + (x & 1);
  return [
    [x, y - 1],
    [x + 1, upper],
    [x + 1, upper + 1],
    [x, y + 1],
    [x - 1, upper + 1],
    [x - 1, upper],
  ];
}

/** The adjacent hexes inside the border, clockwise from north. */
export function neighbours(hex: Readonly<Hex>, size: MapSize): Hex[] {
  return adjacentHexes(hex).filter((next) => isInner(next, size));
}

/** The number of steps between two hexes, whatever the terrain. */
export function hexDistance([ax, ay]: Readonly<Hex>, [bx, by]: Readonly<Hex>): number {
  const dq = ax - bx;
  const dr = ay + ((ax + 1) >> 1) - (by + ((bx + 1) >> 1));
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq - dr));
}

/** Whether the hex is on the map, border included. */
export function isOnMap([x, y]: Readonly<Hex>, { width, height }: MapSize): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** Whether the hex lies inside the border. */
export function isInner([x, y]: Readonly<Hex>, { width, height }: MapSize): boolean {
  return x > 0 && y > 0 && x < width - 1 && y < height - 1;
}

/** Every hex inside the border, in map order: by rising x, then rising y. */
export function innerHexes({ width, height }: MapSize): Hex[] {
  const hexes: Hex[] = [];
  for (let x = 1; x < width - 1; x++) {
    for (let y = 1; y < height - 1; y++) hexes.push([x, y]);
  }
  return hexes;
}

/**
 * The image of a hex under a half turn about the centre of a map of odd width and height. The last
 * inner hex of each odd column maps onto the border, so a symmetric map has to close it.
 */
export function hexImage([x, y]: Readonly<Hex>, { width, height }: MapSize): Hex {
  return [width - 1 - x, height - 1 - (x & 1) - y];
}

export function sameHex(a: Readonly<Hex>, b: Readonly<Hex>): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** `x,y`, which also serves as a key in a `Map` or `Set`. */
export function formatHex([x, y]: Readonly<Hex>): string {
  return `${x},${y}`;
}

/** The inverse of `formatHex`; `undefined` for any other text. */
export function parseHex(text: string): Hex | undefined {
  const match = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}
