/**
 * Draws the country of an operation: a grid of junctions two hexes apart, joined by roads and by
 * ground that the weather opens and shuts, with a river down one column and perhaps a railway along one row.
 */
import type { Random } from "../fresh/random.js";
import { type Hex, hexDistance } from "../hex.js";
import type { Help, Theatre, TourSize } from "./sizes.js";
import { GROUND } from "./tables.js";

export interface Country {
  rows: string[];
  /** One will be the side's own, and the others its objectives. */
  towns: Hex[];
  roadblocks: Hex[];
  /** Where engineers and a howitzer stand, or are deployed. */
  dock?: Hex;
  battery?: Hex;
  /** From one end to the other; empty if there is none. */
  railway: Hex[];
}

const ROADBLOCKS = 3;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export class Sketch {
  readonly cells: string[][];
  readonly junctions: Hex[];

  constructor([columns, rows]: TourSize["grid"]) {
    this.cells = range(2 * rows + 1).map(() =>
      Array<string>(2 * columns + 1).fill(GROUND.mountain),
    );
    this.junctions = range(columns).flatMap((i) =>
      range(rows).map((j): Hex => [1 + 2 * i, 1 + 2 * j]),
    );
    for (const junction of this.junctions) this.set(junction, GROUND.road);
  }

  set([x, y]: Hex, ground: string): void {
    this.cells[y]?.splice(x, 1, ground);
  }

  at([x, y]: Hex): string | undefined {
    return this.cells[y]?.[x];
  }
}

export function drawCountry(size: TourSize, help: Help, random: Random): Country {
  const [columns, rows] = size.grid;
  const sketch = new Sketch(size.grid);
  const river = 2 * (columns > 3 ? random.between(2, columns - 2) : random.between(1, 2));
  const links = drawLinks(sketch, size.theatre, river, random);

  for (let y = 1; y < 2 * rows; y++) sketch.set([river, y], y % 2 ? GROUND.ford : GROUND.river);
  // Engineers can be deployed next to their dock too, and no ford lies next to a ford.
  const special: Hex = [river, 1 + 2 * random.between(0, rows - 1)];
  sketch.set(special, help.engineers ? GROUND.dock : help.barge ? GROUND.quay : GROUND.bridge);

  const railway = size.train ? drawRailway(sketch, size, river, random) : [];
  const isClear = (hex: Hex): boolean => railway.every((rail) => hexDistance(rail, hex) > 1);
  const offRails = links.filter((link) => sketch.at(link) !== GROUND.crossing);
  const roadblocks = help.howitzer ? offRails.slice(-ROADBLOCKS) : [];
  for (const hex of roadblocks) sketch.set(hex, GROUND.road);
  const heights = sketch.junctions.map(([x, y]): Hex => [x + 1, y + 1]);
  const battery = shuffled(heights, random).find(
    (hex) =>
      hex[0] < 2 * columns &&
      hex[1] < 2 * rows &&
      sketch.at(hex) === GROUND.mountain &&
      isClear(hex),
  );
  if (help.howitzer && battery) sketch.set(battery, GROUND.battery);

  const towns = shuffled(sketch.junctions, random).slice(0, size.objectives + 1);
  for (const town of towns) sketch.set(town, GROUND.town);
  return {
    rows: sketch.cells.map((row) => row.join("")),
    towns,
    roadblocks,
    ...(help.engineers && { dock: special }),
    ...(help.howitzer && { battery }),
    railway,
  };
}

/** Joins the junctions of each bank, by Kruskal's method, and adds spare links, which are mostly the last. */
function drawLinks(sketch: Sketch, theatre: Theatre, river: number, random: Random): Hex[] {
  const pairs = sketch.junctions.flatMap((from, a) =>
    sketch.junctions.flatMap((to, b) => {
      const link: Hex = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
      const beside = a < b && Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) === 2;
      return beside && link[0] !== river ? [{ a, b, link }] : [];
    }),
  );
  let groups = range(sketch.junctions.length);
  return shuffled(pairs, random).flatMap(({ a, b, link }) => {
    const [kept, joined] = [groups[a] as number, groups[b]];
    if (kept === joined && random.between(1, 100) > theatre.spareLinks) return [];
    groups = groups.map((group) => (group === joined ? kept : group));
    sketch.set(link, GROUND[random.pick(theatre.links)]);
    return [link];
  });
}

/** On the wider bank, and out of reach of the river. It crosses each road on the level. */
function drawRailway(sketch: Sketch, { grid }: TourSize, river: number, random: Random): Hex[] {
  const y = 2 * random.between(1, grid[1] - 1);
  const [first, last] = river > grid[0] ? [1, river - 2] : [river + 2, 2 * grid[0] - 1];
  const railway = range(last - first + 1).map((index): Hex => [first + index, y]);
  for (const hex of railway)
    sketch.set(hex, sketch.at(hex) === GROUND.mountain ? GROUND.railway : GROUND.crossing);
  return railway;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random.between(0, left.length - 1), 1));
}
