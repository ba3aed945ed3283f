/** Draws a random point-symmetric arena in the manner of one level of the ladder. Most play badly. */
import type { ArenaLayout } from "../bundled/arena.js";
import { spells } from "../bundled/assemble.js";
import { BENCHMARK, BENCHMARK_2, BENCHMARK_3 } from "../bundled/ladder.js";
import { type Hex, hexDistance, type MapSize, sameHex } from "../hex.js";
import { Canvas, changingWeather, drawRiver, drawThicket, FOREST, TOWN } from "./canvas.js";
import type { Random } from "./random.js";

export type ArenaLevel = 1 | 2 | 3;

/** Each level has the forces, the length and, by default, the size of its model. */
const MODELS: Record<ArenaLevel, ArenaLayout> = { 1: BENCHMARK, 2: BENCHMARK_2, 3: BENCHMARK_3 };

const MOST_TURNS = 20;
const HEXES_PER_THICKET: Record<ArenaLevel, number> = { 1: 50, 2: 60, 3: 40 };

export function defaultSize(level: ArenaLevel): MapSize {
  const { rows } = MODELS[level];
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

export function draftArena(level: ArenaLevel, size: MapSize, random: Random): ArenaLayout {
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
