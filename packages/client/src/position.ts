/** Folds a record into the board as one viewer saw it. This needs no rules. */
import { patchPlaces, patchRows } from "./patch.js";
import type {
  Flag,
  GameEvent,
  RecordHeader,
  RecordProgress,
  RecordResult,
  RecordStep,
  RecordUnit,
} from "./types.js";

/** The viewer who sees everything. Every other viewer is a side's id. */
export const SPECTATOR = "spectator";

export interface Position extends RecordProgress {
  viewer: string;
  /** How many of the record's steps have been played. */
  step: number;
  /** What the viewer saw happen in the last of them. */
  events: GameEvent[];
  prestige: number;
  /** The units of every side that the viewer sees, in map order. */
  units: RecordUnit[];
  flags: Flag[];
  /** Character x of row y is `1` if the viewer sees that hex. */
  seen: string[];
  result: RecordResult | null;
}

/** The position before the first order. */
export function startPosition(header: RecordHeader, viewer: string = SPECTATOR): Position {
  const { width, height } = header.scenario.map;
  const seen = Array<string>(height).fill((viewer === SPECTATOR ? "1" : "0").repeat(width));
  const empty = { viewer, step: -1, prestige: 0, units: [], flags: [], seen };
  return advance(empty, header);
}

/** The position after the next step. It shares with `position` whatever did not change. */
export function advancePosition(
  position: Position,
  step: Pick<RecordStep, "progress" | "views" | "result">,
): Position {
  return advance(position, step);
}

/** The position after `steps` orders, by default all of them. */
export function positionAt(
  record: { header: RecordHeader; steps: readonly RecordStep[] },
  viewer: string = SPECTATOR,
  steps: number = record.steps.length,
): Position {
  return record.steps.slice(0, steps).reduce(advancePosition, startPosition(record.header, viewer));
}

function advance(
  before: Pick<Position, "viewer" | "step" | "prestige" | "units" | "flags" | "seen">,
  line: Pick<RecordStep, "progress" | "views" | "result">,
): Position {
  const view = line.views[before.viewer] ?? {};
  return {
    ...line.progress,
    viewer: before.viewer,
    step: before.step + 1,
    events: view.events ?? [],
    prestige: view.prestige ?? before.prestige,
    units: patchPlaces(before.units, view.units, view.gone),
    flags: patchPlaces(before.flags, view.flags),
    seen: patchRows(before.seen, view.seen),
    result: line.result ?? null,
  };
}
