/** The one place where a game that has been played becomes its lines of results.jsonl. */
import { isDeepStrictEqual } from "node:util";
import type { GameReport, SideReport } from "@lgeneral-bench/harness";
import { measureLuck } from "@lgeneral-bench/launcher";
import { type GameResult, gradeGame, LUCK_VERSION } from "@lgeneral-bench/scorer";
import { engineResultSchema, pointsTableOf, RESULT_FORMAT } from "@lgeneral-bench/scorer/internal";
import type { PlannedGame } from "../plan/game.js";

export interface EndedGame {
  game: PlannedGame;
  report: GameReport;
  /** The path of the game's record, which is complete and on this machine. */
  record: string;
  run: string;
  startedAt: Date;
}

function gradedResults({ game, report, run, startedAt }: EndedGame): GameResult[] {
  const { start } = report;
  const result = report.result && engineResultSchema.parse(report.result);
  return game.sides.map(({ id, identity }) => {
    const { model, protocol, track, scenario, side, seed, ...conditions } = identity;
    const { status, forfeit, metrics, error, served_model, upstreams, own_sampling } = report.sides[
      side
    ] as SideReport;
    const isKnown = track !== null || isDeepStrictEqual(game.points, pointsTableOf(scenario));
    return {
      format: RESULT_FORMAT,
      ...{ id, model, protocol, track, scenario, side, seed, status },
      ...gradeGame({ table: game.points, side, status, result, forfeit }),
      ...conditions,
      ...{ start, result, metrics, run, forfeit, served_model, upstreams, own_sampling, error },
      points_table: isKnown ? undefined : (game.points ?? undefined),
      record: id === game.id ? undefined : game.id,
      started_at: startedAt.toISOString(),
      ended_at: new Date().toISOString(),
    };
  });
}

/** Every game with points is adjusted, DNFs and forfeits too: leaving any out would add a bias. */
async function withLuck(result: GameResult, { game, record }: EndedGame): Promise<GameResult> {
  if (result.points === null) return result;
  const luck = await measureLuck({ record, side: result.side, points: game.points });
  return {
    ...result,
    versions: { ...result.versions, luck: LUCK_VERSION },
    luck_adjusted_points: Number((result.points - luck).toFixed(6)),
  };
}

/** One result for each of the game's sides. */
export function resultsOf(played: EndedGame): Promise<GameResult[]> {
  return Promise.all(gradedResults(played).map((result) => withLuck(result, played)));
}
