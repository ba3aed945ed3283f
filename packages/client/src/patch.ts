/** Applies changes to the lists that a view is made of. What did not change keeps its identity. */
import type { Hex, Layer } from "./types.js";

interface Placed {
  at: Hex;
  layer?: Layer;
}

/** A number that rises in map order: by x, then y, ground before air. */
function rank({ at, layer }: Placed): number {
  return (at[0] * 0x10000 + at[1]) * 2 + (layer === "air" ? 1 : 0);
}

/**
 * `list` without whatever stood at `vacated` or where `arrivals` stand, and with `arrivals`. Both
 * `list` and `arrivals` are in map order.
 */
export function patchPlaces<T extends Placed>(
  list: T[],
  arrivals: readonly T[] = [],
  vacated: readonly Placed[] = [],
): T[] {
  if (arrivals.length === 0 && (vacated.length === 0 || list.length === 0)) return list;
  const emptied = new Set<number>();
  for (const place of vacated) emptied.add(rank(place));
  const patched: T[] = [];
  let next = 0;
  for (const item of list) {
    const place = rank(item);
    let last = -1;
    for (
      let arrival = arrivals[next];
      arrival && rank(arrival) <= place;
      arrival = arrivals[++next]
    ) {
      patched.push(arrival);
      last = rank(arrival);
    }
    if (last !== place && !emptied.has(place)) patched.push(item);
  }
  for (; next < arrivals.length; next++) patched.push(arrivals[next] as T);
  return patched;
}

export function patchRows(rows: string[], changed: Record<string, string> | undefined): string[] {
  return changed ? rows.map((row, y) => changed[y] ?? row) : rows;
}
