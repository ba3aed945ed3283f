/** Cuts a transcript into turns, and finds the one that belongs to a position. */
import type { TranscriptEntry } from "../../contract.js";

export interface Turn {
  side: string;
  turn: number;
  /** The step at which it began. */
  step: number;
  entries: TranscriptEntry[];
}

export function splitTurns(entries: readonly TranscriptEntry[]): Turn[] {
  const turns = new Map<string, Turn>();
  for (const entry of entries) {
    if (entry.type === "start" || entry.type === "system") continue;
    const { side, turn, step } = entry;
    const key = `${turn} ${side}`;
    if (!turns.has(key)) turns.set(key, { side, turn, step, entries: [] });
    turns.get(key)?.entries.push(entry);
  }
  return [...turns.values()];
}

/** The last turn begun by `step`, of the viewer's own side if a model played it. */
export function turnAt(turns: readonly Turn[], viewer: string, step: number): Turn | undefined {
  const own = turns.filter(({ side }) => side === viewer);
  return (own.length > 0 ? own : turns).findLast((turn) => turn.step <= step);
}

/** The index of the entry that led to `step`: the call that gave its order. */
export function entryAt({ entries }: Turn, step: number): number {
  return entries.findLastIndex((entry) => entry.type === "call" && entry.step < step);
}
