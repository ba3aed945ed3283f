/** `board`: prints the leaderboard, publishes it, and holds an entry to a least score. */

import { usageError } from "@lgeneral-bench/core";
import {
  checkThreshold,
  formatTerminal,
  owedByLatestRun,
  type ThresholdCheck,
} from "@lgeneral-bench/leaderboard";
import { type FolderBoard, publishFolder } from "@lgeneral-bench/publish";
import { readStatus } from "@lgeneral-bench/runner/folder";
import { buildBoard, type GameResult, type Leaderboard } from "@lgeneral-bench/scorer";
import type { TableName } from "@lgeneral-bench/scorer/internal";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { noteMissingResults, ofProtocol } from "./read-results.js";

export interface BoardFlags extends CommonOptions {
  brief?: boolean;
  protocol?: string;
  weights?: Record<string, number>;
  trackWeights?: Record<string, number>;
  site?: string | true;
  paper?: string | true;
  minScore?: number;
  model?: string;
  table?: TableName;
}

const EXIT_CODES: Record<ThresholdCheck["verdict"], number> = {
  passed: 0,
  owed: EXIT.failed,
  below: 3,
};

/** The flags that narrow or reweight the board apply to what is printed, not to what is published. */
function shownBoard(
  { attempts, options, publication }: FolderBoard,
  flags: BoardFlags,
): Leaderboard {
  const { protocol, trackWeights } = flags;
  if (!publication.redacted && !trackWeights && protocol === undefined) return publication.board;
  return buildBoard(ofProtocol(attempts, protocol), { ...options, trackWeights });
}

/** Scores a folder and writes its LEADERBOARD.md. */
export async function updateBoard(dir: string, attempts?: GameResult[]): Promise<Leaderboard> {
  return shownBoard(await publishFolder(dir, { attempts, log: console.error }), { dir });
}

async function holdToScore(
  shown: Leaderboard,
  flags: BoardFlags,
): Promise<ThresholdCheck | undefined> {
  const { dir, model, minScore, table, protocol } = flags;
  if (model === undefined || minScore === undefined) return undefined;
  const runs = await readStatus(dir);
  const owed = table || protocol ? undefined : owedByLatestRun(runs, model);
  return owed ?? checkThreshold(shown, { model, minScore, table, runs });
}

export async function board(flags: BoardFlags): Promise<void> {
  const { model, minScore, table } = flags;
  if (
    (model ?? minScore ?? table) !== undefined &&
    (model === undefined || minScore === undefined)
  ) {
    throw usageError("bad_flags", "A threshold needs both --min-score and --model.");
  }
  noteMissingResults(flags.dir);
  const published = await publishFolder(flags.dir, { ...flags, log: console.error });
  const shown = shownBoard(published, flags);
  const { dryRuns } = published.publication;
  const threshold = await holdToScore(shown, flags);
  print(flags, { ...shown, threshold }, () => formatTerminal(shown, { ...flags, dryRuns }));
  if (!threshold) return;
  console.error(threshold.message);
  process.exitCode = EXIT_CODES[threshold.verdict];
}
