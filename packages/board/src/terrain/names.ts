/** Chooses which place names to print. LGeneral's maps name every hex, most of them "Pasture". */
import type { Hex } from "@lgeneral-bench/client";
import { hexDistance } from "@lgeneral-bench/scenarios";
import type { BoardScenario } from "../types.js";
import type { Grid } from "./grid.js";

export interface Label {
  at: Hex;
  name: string;
  kind: "town" | "region";
}

const TOWNS = ["town", "harbour"];
const REGIONS = ["river", "water", "mountain", "swamp", "forest"];
/** A name on more hexes than this is a kind of ground, unless it is a river, a sea or the like. */
const PLACE_HEXES = 4;

export function chooseLabels(
  grid: Grid,
  { map, terrain }: Pick<BoardScenario, "map" | "terrain">,
): Label[] {
  const generic = new Set(["", ...terrain.map(({ name }) => name)]);
  const hexesByName = new Map<string, Hex[]>();
  for (const { at, name } of map.names) {
    if (generic.has(name) || !grid.inPlay(at)) continue;
    if (!hexesByName.has(name)) hexesByName.set(name, []);
    hexesByName.get(name)?.push(at);
  }
  const labels = [...hexesByName].flatMap(([name, hexes]): Label[] => {
    const towns = hexes.filter((hex) => TOWNS.includes(grid.look(hex)));
    const at = middleOf(towns.length > 0 ? towns : hexes);
    if (towns.length > 0) return towns.length > 2 * PLACE_HEXES ? [] : [{ at, name, kind: "town" }];
    const isPlace = hexes.length <= PLACE_HEXES || REGIONS.includes(grid.look(at));
    return isPlace ? [{ at, name, kind: "region" }] : [];
  });
  const crowded = (label: Label): boolean =>
    labels.some((other) => other.kind === "town" && hexDistance(other.at, label.at) < 2);
  return labels.filter((label) => label.kind === "town" || !crowded(label));
}

function middleOf(hexes: Hex[]): Hex {
  return hexes.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])[hexes.length >> 1] as Hex;
}
