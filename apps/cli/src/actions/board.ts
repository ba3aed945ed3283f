/** `board`: prints the leaderboard, publishes it, and holds an entry to a least score. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CodedError, usageError } from "@lgeneral-bench/core";
import {
  checkThreshold,
  formatTerminal,
  owedByLatestRun,
  type Publication,
  plural,
  preparePublication,
  type Settings,
  type ThresholdCheck,
} from "@lgeneral-bench/leaderboard";
import { readSettings, writeLeaderboard } from "@lgeneral-bench/leaderboard/node";
import { folderPaths, gamePaths, readResults, readStatus } from "@lgeneral-bench/runner/folder";
import {
  type Board,
  type BoardOptions,
  buildBoard,
  type GameResult,
  latestResults,
  PRACTICAL_WEIGHTS,
  type TableName,
} from "@lgeneral-bench/scorer";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { ofProtocol, readAttempts, readPrices } from "./read-results.js";

export interface BoardFlags extends CommonOptions {
  brief?: boolean;
  protocol?: string;
  weights?: Record<string, number>;
  trackWeights?: Record<string, number>;
  site?: string | true;
  minScore?: number;
  model?: string;
  table?: TableName;
}

const EXIT_CODES: Record<ThresholdCheck["verdict"], number> = {
  passed: 0,
  owed: EXIT.failed,
  below: 3,
};

/** A line that only claims the id of one of the maintainer's games is not one of them. */
function maintainerCheck(dir: string, settings: Settings): BoardOptions["isMaintainerRun"] {
  if (settings.maintainer_dir === undefined) return undefined;
  const folder = resolve(dir, settings.maintainer_dir);
  if (!existsSync(folder)) {
    const message = `The maintainer_dir of board.json, ${folder}, does not exist. Correct or remove it.`;
    throw new CodedError("missing_folder", message);
  }
  const own = new Map(latestResults(readResults(folder)).map((game) => [game.id, game]));
  return (game) => JSON.stringify(own.get(game.id)) === JSON.stringify(game);
}

async function publishSite(
  dir: string,
  site: string | true,
  publication: Publication,
): Promise<void> {
  const { writeSite } = await import("@lgeneral-bench/leaderboard/site");
  const folder = site === true ? folderPaths(dir).site : resolve(site);
  const recordPath = (game: GameResult): string => gamePaths(dir, game).record;
  const { replays, withheld } = writeSite(folder, publication, recordPath);
  console.error(
    `Wrote the site, with ${plural(replays, "replay")}: ${resolve(folder, "index.html")}`,
  );
  for (const [reason, count] of withheld) console.error(`No replay for ${count}: ${reason}.`);
}

/**
 * Scores a folder and writes its LEADERBOARD.md. That and the site always show every protocol
 * with its own track weights; the flags that narrow or reweight the board apply to what is returned.
 */
export async function updateBoard(flags: BoardFlags): Promise<Board> {
  const { dir, site, trackWeights } = flags;
  const attempts = readAttempts(dir);
  const settings = await readSettings(dir);
  const options: BoardOptions = {
    prices: await readPrices(dir, attempts),
    practicalWeights: { ...PRACTICAL_WEIGHTS, ...flags.weights },
    isMaintainerRun: maintainerCheck(dir, settings),
  };
  const gameId = site ? (await import("@lgeneral-bench/runner")).gameId : undefined;
  const publication = preparePublication(attempts, { ...options, gameId }, settings);
  const same = !publication.redacted && !trackWeights && flags.protocol === undefined;
  const shown = same
    ? publication.board
    : buildBoard(ofProtocol(attempts, flags.protocol), { ...options, trackWeights });
  if (attempts.length > 0) await writeLeaderboard(folderPaths(dir).leaderboard, publication);
  if (site) await publishSite(dir, site, publication);
  return shown;
}

async function holdToScore(shown: Board, flags: BoardFlags): Promise<ThresholdCheck | undefined> {
  const { dir, model, minScore, table, protocol } = flags;
  if (model === undefined || minScore === undefined) return undefined;
  const owed = table || protocol ? undefined : owedByLatestRun(await readStatus(dir), model);
  return owed ?? checkThreshold(shown, { model, minScore, table });
}

export async function board(flags: BoardFlags): Promise<void> {
  const { model, minScore, table } = flags;
  if (
    (model ?? minScore ?? table) !== undefined &&
    (model === undefined || minScore === undefined)
  ) {
    throw usageError("bad_flags", "A threshold needs both --min-score and --model.");
  }
  const shown = await updateBoard(flags);
  const threshold = await holdToScore(shown, flags);
  print(flags, { ...shown, threshold }, () => formatTerminal(shown, flags));
  if (!threshold) return;
  console.error(threshold.message);
  process.exitCode = EXIT_CODES[threshold.verdict];
}
