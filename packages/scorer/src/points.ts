/** Points for a game, from its scenario's table. */
import type { PointsTable } from "@lgeneral-bench/scenarios/internal/points";
import { type EngineResult, type GradedOutcome, isDnf, isScored, type Status } from "./result.js";

export {
  ARENA_POINTS,
  POLAND_POINTS,
  type PointsTable,
} from "@lgeneral-bench/scenarios/internal/points";

const DRAW_POINTS = 0.5;

export interface Grade {
  outcome: GradedOutcome | null;
  points: number | null;
}

export interface GameEnd {
  /** Null for a scenario that has none. */
  table: PointsTable | null;
  side: string;
  status: Status;
  result: Pick<EngineResult, "label" | "winner" | "outcomes"> | null;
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
  // Results of the first release have no outcomes, and gave the win to the winner alone.
  return (result.outcomes ? result.outcomes[side] === "win" : result.winner === side)
    ? { outcome: "win", points: row?.won ?? null }
    : { outcome: "loss", points: row?.lost ?? null };
}
