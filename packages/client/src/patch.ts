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

/** Whether a list in map order has something of that rank. */
function holds(list: readonly Placed[] | undefined, place: number): boolean {
  for (let low = 0, high = list?.length ?? 0; low < high; ) {
    const middle = (low + high) >> 1;
    const found = rank(list?.[middle] as Placed);
    if (found === place) return true;
    if (found < place) low = middle + 1;
    else high = middle;
  }
  return false;
}

/**
 * `list` without whatever stood at the `vacated` places or where `arrivals` stand, and with
 * `arrivals`. All the lists are in map order.
 */
export function patchPlaces<T extends Placed>(
  list: T[],
  arrivals: readonly T[] = [],
  ...vacated: (readonly Placed[] | undefined)[]
): T[] {
  if (arrivals.length === 0 && !vacated.some((places) => places?.length)) return list;
  const patched: T[] = [];
  let next = 0;
  for (const item of list) {
    const place = rank(item);
    while (next < arrivals.length && rank(arrivals[next] as T) < place)
      patched.push(arrivals[next++] as T);
    const isReplaced = next < arrivals.length && rank(arrivals[next] as T) === place;
    if (!isReplaced && !vacated.some((places) => holds(places, place))) patched.push(item);
  }
  for (; next < arrivals.length; next++) patched.push(arrivals[next] as T);
  return arrivals.length === 0 && patched.length === list.length ? list : patched;
}

export function patchRows(rows: string[], changed: Record<string, string> | undefined): string[] {
  return changed ? rows.map((row, y) => changed[y] ?? row) : rows;
}
