/** Points for a game: tables as data, and the one function that reads them. */
import { type EngineResult, isDnf, isScored, type Outcome, type Status } from "./result.js";

/** By the label of the engine's result: the winner's points and the loser's. No winner is 0.5. */
export type PointsTable = Readonly<Record<string, { won: number; lost: number }>>;

const DRAW_POINTS = 0.5;

export const ARENA_POINTS: PointsTable = {
  annihilation: { won: 1, lost: 0 },
  towns: { won: 0.8, lost: 0.2 },
  units: { won: 0.6, lost: 0.4 },
  draw: { won: DRAW_POINTS, lost: DRAW_POINTS },
};

/** The labels are the attacker's: `defeat` is won by the defender. */
export const POLAND_POINTS: PointsTable = {
  major: { won: 1, lost: 0 },
  minor: { won: 0.8, lost: 0.4 },
  defeat: { won: 1, lost: 0 },
};

export interface Grade {
  outcome: Outcome | null;
  points: number | null;
}

export interface GameEnd {
  /** Null for a scenario that has none. */
  table: PointsTable | null;
  side: string;
  status: Status;
  result: Pick<EngineResult, "label" | "winner"> | null;
  /** The opposing model did not finish. */
  forfeit?: boolean;
}

/**
 * The `outcome` and `points` of a result. A label that is not in the table, as when a turn limit
 * cuts the game short, has no points.
 */
export function gradeGame({ table, side, status, result, forfeit }: GameEnd): Grade {
  if (!isScored(status)) return { outcome: null, points: null };
  if (isDnf(status)) return { outcome: "dnf", points: table ? 0 : null };
  if (forfeit) return { outcome: "win", points: table ? 1 : null };
  if (!result) throw new Error("A finished game must have a result.");
  const row = table && Object.hasOwn(table, result.label) ? table[result.label] : undefined;
  if (result.winner === null) return { outcome: "draw", points: row ? DRAW_POINTS : null };
  return result.winner === side
    ? { outcome: "win", points: row?.won ?? null }
    : { outcome: "loss", points: row?.lost ?? null };
}
