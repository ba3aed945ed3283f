/** Cuts a transcript into turns, and finds the entry that belongs to a position. */
import type { TranscriptEntry } from "../../contract.js";

export interface TranscriptTurn {
  side: string;
  turn: number;
  /** The step at which it began. */
  step: number;
  entries: TranscriptEntry[];
}

/** A side's system prompt goes with its first turn. */
export function splitTurns(entries: readonly TranscriptEntry[]): TranscriptTurn[] {
  const turns = new Map<string, TranscriptTurn>();
  for (const entry of entries) {
    if (entry.type === "start" || entry.type === "system") continue;
    const { side, turn, step } = entry;
    const key = `${turn} ${side}`;
    if (!turns.has(key)) {
      const first = ![...turns.values()].some((earlier) => earlier.side === side);
      const system = first
        ? entries.find((e) => e.type === "system" && e.side === side)
        : undefined;
      turns.set(key, { side, turn, step, entries: system ? [system] : [] });
    }
    turns.get(key)?.entries.push(entry);
  }
  return [...turns.values()];
}

/** The index of the entry that led to `step`: the call that gave its order. */
export function entryAt({ entries }: TranscriptTurn, step: number): number {
  return entries.findLastIndex((entry) => entry.type === "call" && entry.step < step);
}
