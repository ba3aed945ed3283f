/** Reviews the lost operations of a site, whose replays show the fatal order and a winning line. */
import { reviewRecord } from "@lgeneral-bench/launcher";
import { readReplay } from "@lgeneral-bench/leaderboard/internal/replay";
import type { Mistakes, RecordFinder } from "@lgeneral-bench/leaderboard/site";
import type { GameResult } from "@lgeneral-bench/scorer";

export async function findMistakes(
  games: readonly GameResult[],
  findRecord: RecordFinder,
): Promise<Mistakes> {
  const mistakes = new Map();
  for (const game of games) {
    if (game.outcome === "win" || !game.scenario.startsWith("operations")) continue;
    if ("withheld" in readReplay(game, findRecord)) continue;
    const record = findRecord(game);
    // A record that does not replay is for `verify` to report, and must not stop the site.
    const review = await reviewRecord({ record, side: game.side }).catch(() => undefined);
    if (review && "mistake" in review && review.mistake) mistakes.set(record, review.mistake);
  }
  return mistakes;
}
