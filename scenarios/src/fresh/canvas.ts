/** The ground and the weather that generated scenarios are drawn with. */
import { spells } from "../bundled/assemble.js";
import { CLOSED, type Weather } from "../bundled/terrain.js";
import {
  adjacentHexes,
  formatHex,
  type Hex,
  hexDistance,
  hexImage,
  innerHexes,
  isInner,
  type MapSize,
  neighbours,
} from "../hex.js";
import type { Random } from "./random.js";

const [PLAIN, HILLS, RIVER, FORD] = [".", "h", "~", "="];
export const [FOREST, TOWN] = ["f", "T"];

/** A map on which every stroke also paints its image. */
export class Canvas {
  readonly size: MapSize;
  /** The middle column. */
  readonly middle: number;
  private readonly terrain = new Map<string, string>();

  constructor(size: MapSize) {
    this.size = size;
    this.middle = (size.width - 1) / 2;
    for (const hex of innerHexes(size)) {
      if (isInner(hexImage(hex, size), size)) this.terrain.set(formatHex(hex), PLAIN);
    }
  }

  at(hex: Hex): string {
    return this.terrain.get(formatHex(hex)) ?? CLOSED;
  }

  paint(hex: Hex, terrain: string): void {
    for (const each of [hex, hexImage(hex, this.size)]) this.terrain.set(formatHex(each), terrain);
  }

  /** Leaves the image as it is. */
  paintAlone(hex: Hex, terrain: string): void {
    this.terrain.set(formatHex(hex), terrain);
  }

  plains(isWanted: (hex: Hex) => boolean = () => true): Hex[] {
    return innerHexes(this.size).filter((hex) => this.at(hex) === PLAIN && isWanted(hex));
  }

  rows(): string[] {
    const { width, height } = this.size;
    const row = (y: number): string =>
      Array.from({ length: width }, (_, x) => this.at([x, y])).join("");
    return Array.from({ length: height }, (_, y) => row(y));
  }
}

/** Winds north from the centre, and so south too, and leaves the last row open. */
export function drawRiver(canvas: Canvas, fords: "one ford" | "two fords", random: Random): void {
  const { middle, size } = canvas;
  const centre: Hex = [middle, (size.height - 1 - (middle & 1)) >> 1];
  const course: Hex[] = [];
  for (let hex = centre; hex[1] > 2; ) {
    const [north, northEast, , , , northWest] = adjacentHexes(hex);
    const before = course.at(-2) ?? centre;
    const bends = course.length === 0 ? [] : [northEast, northWest];
    hex = random.pick(
      [north, north, ...bends]
        .filter((next) => next !== undefined)
        .filter((next) => Math.abs(next[0] - middle) <= 1)
        .filter((next) => course.length === 0 || hexDistance(next, before) > 1),
    );
    course.push(hex);
  }
  for (const hex of [centre, ...course]) canvas.paint(hex, RIVER);
  canvas.paint(fords === "one ford" ? centre : random.pick(course), FORD);
}

export function drawThicket(canvas: Canvas, random: Random): void {
  const terrain = random.pick([FOREST, FOREST, HILLS]);
  let choices = canvas.plains();
  for (let left = random.between(1, 3); left > 0 && choices.length > 0; left--) {
    const hex = random.pick(choices);
    canvas.paint(hex, terrain);
    choices = neighbours(hex, canvas.size).filter((next) => canvas.at(next) === PLAIN);
  }
}

export function changingWeather(turns: number, random: Random): Weather[] {
  const [first, second] = random.pick<[Weather, Weather]>([
    ["rain", "frost"],
    ["frost", "rain"],
  ]);
  return spells(
    ["fair", random.between(1, 4)],
    [first, random.between(2, 3)],
    ["fair", random.between(1, 3)],
    [second, random.between(2, 3)],
    ["fair", turns],
  ).slice(0, turns);
}
