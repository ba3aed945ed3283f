/** Shows what the other sides did one order at a time, however fast they gave them. */
import { advancePosition, type Position } from "@lgeneral-bench/client";
import { useEffect, useMemo, useState } from "react";
import type { PlayView } from "../../contract.js";

/** An order is shown for the first, or for less if the whole turn would take more than the second. */
const ORDER_MS = 700;
const TURN_MS = 20_000;
const LEAST_MS = 200;

export interface Playback {
  /** What to draw in place of the present, while it plays. */
  frame: Position | undefined;
  /** How many of the latest events it has not shown yet. */
  untold: number;
  skip(): void;
  /** Undefined if there is nothing to see. */
  again: (() => void) | undefined;
}

function positionsOf(watch: PlayView["watch"]): Position[] {
  if (!watch) return [];
  const positions = [watch.start];
  for (const step of watch.steps)
    positions.push(advancePosition(positions.at(-1) as Position, step));
  return positions.slice(1);
}

export function usePlayback(watch: PlayView["watch"]): Playback {
  const positions = useMemo(() => positionsOf(watch), [watch]);
  const frames = positions.filter(({ events }) => events.some(({ type }) => type !== "turn"));
  const round = watch?.round;
  // Of what happened before the page was opened, only the game's opening is played unasked.
  const [place, setPlace] = useState({ round, index: round === 0 ? 0 : frames.length });
  const index = place.round === round ? place.index : 0;
  const playing = index < frames.length;
  const delay = Math.max(LEAST_MS, Math.min(ORDER_MS, TURN_MS / frames.length));
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(() => setPlace({ round, index: index + 1 }), delay);
    return () => clearTimeout(timer);
  }, [playing, round, index, delay]);
  const frame = frames[index];
  const later = frame ? positions.slice(positions.indexOf(frame) + 1) : [];
  return {
    frame,
    untold: later.flatMap(({ events }) => events).length,
    skip: () => setPlace({ round, index: frames.length }),
    again: frames.length > 0 ? () => setPlace({ round, index: 0 }) : undefined,
  };
}
