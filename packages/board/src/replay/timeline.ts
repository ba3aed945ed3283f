/** Any position of a record, and where its turns begin. */
import {
  advancePosition,
  type GameEvent,
  type GameRecord,
  type Position,
  type RecordHeader,
  type RecordStep,
  startPosition,
} from "@lgeneral-bench/client";

export type Recording = Pick<GameRecord, "header" | "steps">;

/** By header and viewer. A record that is still growing keeps its header, and so its positions. */
const folded = new WeakMap<RecordHeader, Map<string, Position[]>>();

export function positionOf({ header, steps }: Recording, viewer: string, step: number): Position {
  const viewers = folded.get(header) ?? new Map<string, Position[]>();
  const positions = viewers.get(viewer) ?? [startPosition(header, viewer)];
  folded.set(header, viewers.set(viewer, positions));
  for (let index = positions.length - 1; index < step; index++)
    positions.push(advancePosition(positions[index] as Position, steps[index] as RecordStep));
  return positions[step] as Position;
}

/** The steps at which a side's turn begins, with the first and the last. */
export function turnStops(steps: readonly RecordStep[]): number[] {
  const ends = steps.flatMap(({ action }, index) => (action.type === "end_turn" ? index + 1 : []));
  return [...new Set([0, ...ends, steps.length])];
}

/** The step at which the side's turn that led to `step` began. */
export function turnStart(steps: readonly RecordStep[], step: number): number {
  let start = Math.max(0, step - 1);
  while (start > 0 && steps[start - 1]?.action.type !== "end_turn") start--;
  return start;
}

export function endsTurn(steps: readonly RecordStep[], step: number): boolean {
  return steps[step - 1]?.action.type === "end_turn";
}

/** What to show at a step: its own order or, at the end of a side's turn, the whole turn. */
export function eventsAt(steps: readonly RecordStep[], viewer: string, step: number): GameEvent[] {
  const from = endsTurn(steps, step) ? turnStart(steps, step) : Math.max(0, step - 1);
  return steps.slice(from, step).flatMap(({ views }) => views[viewer]?.events ?? []);
}
