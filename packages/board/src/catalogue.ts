/** Looks up a scenario's names and symbols by id. */
import type { Hex } from "@lgeneral-bench/client";
import type { BoardScenario, BoardUnit } from "./types.js";
import { symbolOf } from "./units/symbolOf.js";
import type { SymbolName } from "./units/symbols.js";

export interface Catalogue {
  /** -1 for nobody. */
  sideIndex(side: string | null): number;
  sideName(side: string): string;
  typeName(type: string): string;
  /** A carried unit shows what carries it. */
  symbol(unit: BoardUnit): SymbolName;
  terrainName(hex: Hex): string;
  placeName(hex: Hex): string | undefined;
}

const CARRIERS = { sea: "freighter", air: "bomber", mounted: "truck" } as const;

export function makeCatalogue({ sides, unit_types, terrain, map }: BoardScenario): Catalogue {
  const types = new Map(unit_types.map((type) => [type.id, { ...type, symbol: symbolOf(type) }]));
  const places = new Map(map.names.map(({ at, name }) => [String(at), name]));
  return {
    sideIndex: (side) => sides.findIndex(({ id }) => id === side),
    sideName: (side) => sides.find(({ id }) => id === side)?.name ?? side,
    typeName: (type) => types.get(type)?.name ?? type,
    symbol: ({ type, carried, transport }) => {
      if (!carried) return types.get(type)?.symbol ?? "infantry";
      const vehicle = carried === "mounted" ? types.get(transport ?? "") : undefined;
      return vehicle?.symbol ?? CARRIERS[carried];
    },
    terrainName: ([x, y]) => terrain.find(({ id }) => id === map.rows[y]?.[x])?.name ?? "",
    placeName: (hex) => places.get(String(hex)),
  };
}
