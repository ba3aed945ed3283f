/** What must hold of every arena, bundled or generated. */
import { expect } from "vitest";
import {
  formatHex,
  hexDistance,
  hexImage,
  innerHexes,
  isInner,
  neighbours,
  parseHex,
} from "../src/index.js";

export function expectFairArena({ map, terrain, units, flags, sides }) {
  const terrainAt = ([x, y]) => terrain.find(({ id }) => id === map.rows[y][x]);
  const isOpen = (hex) =>
    Object.values(terrainAt(hex).effects).some(
      ({ move_cost, sight_cost }) =>
        sight_cost < 99 || Object.values(move_cost).some((cost) => cost !== "impassable"),
    );
  const image = (hex) => hexImage(hex, map);
  const open = innerHexes(map).filter(isOpen);
  const openAround = (hex) => neighbours(hex, map).filter(isOpen);
  const keys = (hexes) => hexes.map(formatHex).sort();
  for (const hex of open) {
    expect(isInner(image(hex), map), formatHex(hex)).toBe(true);
    expect(terrainAt(image(hex)).id, formatHex(hex)).toBe(terrainAt(hex).id);
    expect(keys(openAround(image(hex)))).toEqual(keys(openAround(hex).map(image)));
  }

  const reached = new Set([formatHex(flags[0].at)]);
  for (const key of reached)
    for (const next of openAround(parseHex(key))) reached.add(formatHex(next));
  expect(reached.size).toBe(open.length);

  const [first, second] = sides.map(({ nations }) => nations[0]);
  for (const items of [units, flags]) {
    const mirrored = items
      .filter(({ nation }) => nation === first)
      .map((item) => ({ ...item, nation: second, at: image(item.at) }));
    expect(items.filter(({ nation }) => nation === second)).toEqual(mirrored);
    expect(new Set(items.map(({ at }) => formatHex(at))).size).toBe(items.length);
    expect(items.every(({ at }) => isOpen(at))).toBe(true);
  }
  for (const { at } of flags) expect(terrainAt(at).look).toBe("town");
  for (const a of units.filter(({ nation }) => nation === first)) {
    for (const b of units.filter(({ nation }) => nation === second))
      expect(hexDistance(a.at, b.at)).toBeGreaterThan(2);
  }
}
