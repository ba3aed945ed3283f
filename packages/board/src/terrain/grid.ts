/** A map as the drawing sees it: the look of each hex, and which hexes are in play. */
import type { Hex } from "@lgeneral-bench/client";
import { isInner } from "@lgeneral-bench/scenarios";
import type { BoardScenario } from "../types.js";

export interface Grid {
  /** Every hex, the border included. */
  hexes: Hex[];
  /** `void` off the map. */
  look(hex: Hex): string;
  /** False for the border and for `void`. */
  inPlay(hex: Hex): boolean;
}

export function makeGrid({ map, terrain }: Pick<BoardScenario, "map" | "terrain">): Grid {
  const looks = new Map(terrain.map(({ id, look }) => [id, look]));
  const look = ([x, y]: Hex): string => looks.get(map.rows[y]?.[x] ?? "") ?? "void";
  const hexes = Array.from(
    { length: map.width * map.height },
    (_, index): Hex => [Math.floor(index / map.height), index % map.height],
  );
  return { hexes, look, inPlay: (hex) => isInner(hex, map) && look(hex) !== "void" };
}
