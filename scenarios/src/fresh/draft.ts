/** Draws a random point-symmetric arena in the manner of one level of the ladder. Most play badly. */
import type { ArenaLayout } from "../bundled/arena.js";
import { spells } from "../bundled/assemble.js";
import { BENCHMARK, BENCHMARK_2, BENCHMARK_3 } from "../bundled/ladder.js";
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
  sameHex,
} from "../hex.js";
import type { Random } from "./random.js";

export type Level = 1 | 2 | 3;

/** Each level has the forces, the length and, by default, the size of its model. */
const MODELS: Record<Level, ArenaLayout> = { 1: BENCHMARK, 2: BENCHMARK_2, 3: BENCHMARK_3 };

const [PLAIN, FOREST, HILLS, RIVER, FORD, TOWN] = [".", "f", "h", "~", "=", "T"];
const MOST_TURNS = 20;
const HEXES_PER_THICKET: Record<Level, number> = { 1: 50, 2: 60, 3: 40 };

export function defaultSize(level: Level): MapSize {
  const { rows } = MODELS[level];
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

/** A map on which every stroke also paints its image. */
class Canvas {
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

export function draftArena(level: Level, size: MapSize, random: Random): ArenaLayout {
  const model = MODELS[level];
  const canvas = new Canvas(size);
  if (level > 1) drawRiver(canvas, level === 2 ? "one ford" : "two fords", random);
  const towns = model.towns.reduce<Hex[]>(
    (placed) => [...placed, drawTown(canvas, placed, random)],
    [],
  );
  if (level === 2) for (const town of towns) shield(canvas, town, random);
  const thickets = Math.round(canvas.plains().length / HEXES_PER_THICKET[level]);
  for (let count = 0; count < thickets; count++) drawThicket(canvas, random);
  const extraTurns = Math.max(0, size.width - defaultSize(level).width) / 2;
  const turns = Math.min(MOST_TURNS, model.weather.length + extraTurns);
  return {
    name: `fresh/L${level}`,
    description: `A generated arena, with ${towns.length + model.units.length} units a side.`,
    rows: canvas.rows(),
    weather: level === 3 ? changingWeather(turns, random) : spells(["fair", turns]),
    towns,
    units: placeUnits(canvas, model, towns, random),
  };
}

/** Winds north from the centre, and so south too, and leaves the last row open. */
function drawRiver(canvas: Canvas, fords: "one ford" | "two fords", random: Random): void {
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

function drawTown(canvas: Canvas, others: Hex[], random: Random): Hex {
  const { middle, size } = canvas;
  const sites = canvas.plains(
    (hex) =>
      hex[0] <= middle - 3 &&
      hex[0] >= middle - 6 &&
      hex[1] >= 2 &&
      hex[1] <= size.height - 3 &&
      others.every((other) => hexDistance(hex, other) >= 2),
  );
  const town = random.pick(sites);
  canvas.paint(town, TOWN);
  return town;
}

/** Forest on the side of a town that faces the enemy. */
function shield(canvas: Canvas, town: Hex, random: Random): void {
  const front = canvas.plains((hex) => hex[0] > town[0] && hexDistance(hex, town) === 1);
  const always = random.pick(front);
  for (const hex of front) if (hex === always || random.between(0, 1)) canvas.paint(hex, FOREST);
}

function drawThicket(canvas: Canvas, random: Random): void {
  const terrain = random.pick([FOREST, FOREST, HILLS]);
  let choices = canvas.plains();
  for (let left = random.between(1, 3); left > 0 && choices.length > 0; left--) {
    const hex = random.pick(choices);
    canvas.paint(hex, terrain);
    choices = neighbours(hex, canvas.size).filter((next) => canvas.at(next) === PLAIN);
  }
}

/** Near their towns, and at least four columns from the enemy. */
function placeUnits(
  canvas: Canvas,
  model: ArenaLayout,
  towns: Hex[],
  random: Random,
): ArenaLayout["units"] {
  let free = canvas.plains(
    (hex) => hex[0] <= canvas.middle - 2 && towns.some((town) => hexDistance(hex, town) <= 3),
  );
  return model.units.map(({ type }) => {
    const at = random.pick(free);
    free = free.filter((hex) => !sameHex(hex, at));
    return { type, at };
  });
}

function changingWeather(turns: number, random: Random): Weather[] {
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
