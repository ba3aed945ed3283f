/** Writes a results folder's LEADERBOARD.md, its site, and its files for a paper. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { CodedError, errorCode, plural } from "@lgeneral-bench/core";
import { type Publication, preparePublication, type Settings } from "@lgeneral-bench/leaderboard";
import { storedGames } from "@lgeneral-bench/leaderboard/internal";
import { readSettings, writeLeaderboard } from "@lgeneral-bench/leaderboard/node";
import { folderPaths, gamePaths, readResults } from "@lgeneral-bench/runner/folder";
import type { BoardOptions, GameResult, PracticalWeights } from "@lgeneral-bench/scorer";
import { countedResults } from "@lgeneral-bench/scorer";
import { pricesOf } from "./prices.js";

export interface PublishOptions {
  /** The lines of its results.jsonl, if they have been read already. */
  attempts?: GameResult[];
  /** Of the practical score. Parts that are left out keep theirs. */
  weights?: Partial<PracticalWeights>;
  /** Where to write the site; `true` is site/ in the results folder. */
  site?: string | true;
  /** Where to write tables, figures and a method for a paper; `true` is paper/ in the results folder. */
  paper?: string | true;
  /** Is told what was written, and what was left out. */
  log?: (message: string) => void;
}

export interface FolderBoard {
  /** The lines of results.jsonl, as they are. */
  attempts: GameResult[];
  /** What they were scored with. */
  options: BoardOptions;
  publication: Publication;
}

const READ_ONLY = new Set<string | undefined>(["EACCES", "EPERM", "EROFS"]);

/** A line that only claims the id of one of the maintainer's games is not one of them. */
function maintainerCheck(dir: string, settings: Settings): BoardOptions["isMaintainerRun"] {
  if (settings.maintainer_dir === undefined) return undefined;
  const folder = resolve(dir, settings.maintainer_dir);
  if (!existsSync(folder)) {
    const message = `The maintainer_dir of board.json, ${folder}, does not exist. Correct or remove it.`;
    throw new CodedError("missing_folder", message);
  }
  const own = new Map(countedResults(readResults(folder)).map((game) => [game.id, game]));
  return (game) => JSON.stringify(own.get(game.id)) === JSON.stringify(game);
}

/** A folder that cannot be written to can still be read and scored. */
async function saveLeaderboard(
  dir: string,
  publication: Publication,
  { log }: PublishOptions,
): Promise<void> {
  try {
    await writeLeaderboard(folderPaths(dir).leaderboard, publication);
  } catch (error) {
    if (!READ_ONLY.has(errorCode(error))) throw error;
    log?.(`${dir} is read-only, so its LEADERBOARD.md stays as it was.`);
  }
}

async function saveSite(
  dir: string,
  { attempts, publication }: FolderBoard,
  { site, log }: PublishOptions,
): Promise<void> {
  const { writeSite } = await import("@lgeneral-bench/leaderboard/site");
  const { readSkills } = await import("@lgeneral-bench/runner/internal/orders");
  const skills = await readSkills(dir, storedGames(publication), {
    among: publication.results,
    quick: true,
  });
  const folder = typeof site === "string" ? resolve(site) : folderPaths(dir).site;
  const recordPath = (game: GameResult): string => gamePaths(dir, game).record;
  const { findMistakes } = await import("./mistakes.js");
  const mistakes = await findMistakes(storedGames(publication), recordPath);
  const { replays, withheld } = writeSite(folder, publication, recordPath, skills, mistakes);
  const { writeFinishedRuns } = await import("@lgeneral-bench/runner/internal");
  const data = { dir: resolve(folder, "data"), results: publication.results };
  writeFinishedRuns({ dir, results: attempts }, data);
  log?.(`Wrote the site, with ${plural(replays, "replay")}: ${resolve(folder, "index.html")}`);
  for (const [reason, count] of withheld) log?.(`No replay for ${count}: ${reason}.`);
}

async function savePaper(
  dir: string,
  publication: Publication,
  { paper, log }: PublishOptions,
): Promise<void> {
  const { paperFiles } = await import("@lgeneral-bench/leaderboard/paper");
  const folder = typeof paper === "string" ? resolve(paper) : resolve(dir, "paper");
  const files = paperFiles(publication);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(resolve(folder, name), text);
  log?.(`Wrote ${plural(files.size, "file")} for a paper in ${folder}`);
}

/** What is published always shows every protocol, with its own track weights. */
export async function publishFolder(dir: string, how: PublishOptions = {}): Promise<FolderBoard> {
  const attempts = how.attempts ?? readResults(dir, { warn: how.log });
  const settings = await readSettings(dir);
  const options: BoardOptions = {
    prices: await pricesOf(dir, attempts),
    practicalWeights: how.weights,
    isMaintainerRun: maintainerCheck(dir, settings),
  };
  const gameId = how.site ? (await import("@lgeneral-bench/runner")).gameId : undefined;
  const publication = preparePublication(attempts, { ...options, gameId }, settings);
  const scored = { attempts, options, publication };
  if (attempts.length > 0) await saveLeaderboard(dir, publication, how);
  if (how.site) await saveSite(dir, scored, how);
  if (how.paper) await savePaper(dir, publication, how);
  return scored;
}
