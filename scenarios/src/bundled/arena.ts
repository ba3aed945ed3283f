/** What all arenas share: two equal forces, placed as each other's image, and one way to win. */
import { type Hex, hexImage } from "../hex.js";
import type { Scenario, VictoryCondition } from "../schema.js";
import { assemble } from "./assemble.js";
import type { TypeId } from "./roster.js";
import type { Weather } from "./terrain.js";

/** A point-symmetric map with the towns and units of the side that moves first. */
export interface ArenaLayout {
  name: string;
  description: string;
  rows: string[];
  weather: Weather[];
  /** Each has a garrison. */
  towns: Hex[];
  units: { type: TypeId; at: Hex }[];
}

export const SIDES = [
  { id: "axis", name: "Axis" },
  { id: "allies", name: "Allies" },
];

/** An empty town falls to any unit that runs for it, and a full garrison holds one with no help. */
const GARRISON_STRENGTH = 5;

export function arena({ towns, units, ...layout }: ArenaLayout): Scenario {
  const size = { width: layout.rows[0]?.length ?? 0, height: layout.rows.length };
  const forBothSides = <T extends { at: Hex }>(items: T[]): (T & { nation: string })[] => [
    ...items.map((item) => ({ ...item, nation: "axis" })),
    ...items.map((item) => ({ ...item, nation: "allies", at: hexImage(item.at, size) })),
  ];
  const garrisons = towns.map((at) => ({
    type: "infantry" as const,
    at,
    strength: GARRISON_STRENGTH,
  }));
  return assemble({
    ...layout,
    sides: SIDES.map((side) => ({ ...side, nations: [side.id], aggression: 1 })),
    nations: SIDES,
    flags: forBothSides(towns.map((at) => ({ at, objective: true }))),
    units: forBothSides([...garrisons, ...units]),
    // Counting units means something only if no order changes their number.
    forbidden_orders: ["purchase", "split", "merge"],
    end_when_no_units: true,
    victory: {
      check: "last_turn",
      conditions: [...winBy("towns", "more_objectives"), ...winBy("units", "more_units")],
      otherwise: { label: "draw", message: "Draw", winner: null },
    },
  });
}

function winBy(label: string, test: "more_objectives" | "more_units"): VictoryCondition[] {
  return SIDES.map(({ id, name }) => ({
    label,
    message: `${name} victory: more ${label}`,
    winner: id,
    all: [{ test, side: id }],
    any: [],
  }));
}
