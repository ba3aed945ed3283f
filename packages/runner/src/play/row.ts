/** The one place where a game that has been played becomes its lines of results.jsonl. */
import type { GameReport, SideReport } from "@lgeneral-bench/harness";
import { type GameResult, gradeGame, RESULT_FORMAT } from "@lgeneral-bench/scorer";
import type { PlannedGame } from "../plan/game.js";

export interface Played {
  game: PlannedGame;
  report: GameReport;
  /** The path of the game's record, which is complete and on this machine. */
  record: string;
  run: string;
  startedAt: Date;
}

/** One result for each of the game's seats. */
export async function resultsOf({ game, report, run, startedAt }: Played): Promise<GameResult[]> {
  const { start, result } = report;
  return game.seats.map(({ id, identity }) => {
    const { model, protocol, track, scenario, side, seed, ...conditions } = identity;
    const { status, forfeit, metrics, error, served_model } = report.sides[side] as SideReport;
    return {
      format: RESULT_FORMAT,
      ...{ id, model, protocol, track, scenario, side, seed, status },
      ...gradeGame({ table: game.points, side, status, result, forfeit }),
      ...conditions,
      ...{ start, result, metrics, run, forfeit, served_model, error },
      record: id === game.id ? undefined : game.id,
      started_at: startedAt.toISOString(),
      ended_at: new Date().toISOString(),
    };
  });
}
