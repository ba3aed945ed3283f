/** Applies changes to the lists that a view is made of. What did not change keeps its identity. */
import type { Hex, Layer } from "./types.js";

interface Placed {
  at: Hex;
  layer?: Layer;
}

/** A number that rises in map order: by x, then y, ground before air. */
function rank({ at: [x, y], layer }: Placed): number {
  return (x * 0x10000 + y) * 2 + (layer === "air" ? 1 : 0);
}

/** `list` without whatever stood at `vacated` or where `arrivals` stand, and with `arrivals`. */
export function patchPlaces<T extends Placed>(
  list: T[],
  arrivals: readonly T[] = [],
  vacated: readonly Placed[] = [],
): T[] {
  if (arrivals.length === 0 && vacated.length === 0) return list;
  const replaced = new Set([...vacated, ...arrivals].map(rank));
  const kept = list.filter((item) => !replaced.has(rank(item)));
  return [...kept, ...arrivals].sort((a, b) => rank(a) - rank(b));
}

export function patchRows(rows: string[], changed: Record<string, string> | undefined): string[] {
  return changed ? rows.map((row, y) => changed[y] ?? row) : rows;
}
