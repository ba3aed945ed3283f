/** Checks submissions as a board's maintainer would: each by itself, and then merged. */
import { existsSync, lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { CodedError } from "@lgeneral-bench/core";
import { tableTitle } from "@lgeneral-bench/leaderboard";
import { folderPaths, mergeFolders } from "@lgeneral-bench/runner/folder";
import { verifyResults } from "@lgeneral-bench/runner/internal";
import { buildBoard, type GameResult, type Leaderboard } from "@lgeneral-bench/scorer";
import { groupsOf, type Submission } from "@lgeneral-bench/scorer/internal";
import { pricesOf } from "./prices.js";
import { isSigned, submissionId } from "./signature.js";

export interface SubmissionCheckOptions {
  /** The board's own results, which the submissions must merge with. It is left as it is. */
  dir?: string;
}

export interface CheckedSubmission {
  folder: string;
  ok: boolean;
  /** Null if it holds only reference players, or cannot be read. */
  submission: Omit<Submission, "price"> | null;
  /** Its own games as a board; null unless it passes. */
  board: Leaderboard | null;
  problems: string[];
}

/** Anything else, such as prices or runs, would be merged into the board without being checked. */
const ALLOWED_FILE = /^(results\.jsonl|games\/[\w-]+\/record\.jsonl|[^/]+\.md|(.*\/)?\.[^/]*)$/;
const REMEDY = "Make the folder with: lgeneral-bench submit --by NAME --out FOLDER";

function fileProblem(folder: string): string | undefined {
  const stats = lstatSync(folder.replace(/(?<=.)\/+$/, ""), { throwIfNoEntry: false });
  if (!stats) return "There is no such folder.";
  if (!stats.isDirectory()) return "It must be a folder, and not a file or a link.";
  for (const found of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = relative(folder, join(found.parentPath, found.name));
    if (found.isSymbolicLink()) return `${path} is a symbolic link, which could lead anywhere.`;
    if (!found.isDirectory() && !(found.isFile() && ALLOWED_FILE.test(path)))
      return `${path} does not belong in a submission. ${REMEDY}`;
  }
  return undefined;
}

function signatureProblem(games: readonly GameResult[]): string | undefined {
  const signatures = games.filter(isSigned).map(({ entry }) => entry.submission);
  if (signatures.includes(undefined)) return `Its games do not say who sent them. ${REMEDY}`;
  const id = submissionId(games);
  const senders = groupsOf(signatures, (each) => [each?.by, each?.link, each?.date].join("\n"));
  if (senders.length > 1 || signatures.some((each) => each?.id !== id))
    return `Games were added, removed or changed after it was made. ${REMEDY}`;
  return undefined;
}

/** A table that was begun must be finished, or a sender could stop while ahead. */
export function tableProblems({ divisions }: Leaderboard): string[] {
  return divisions.flatMap((division) => {
    const { tables, details, opponent_is_model } = division;
    if (tables.length === 0 || opponent_is_model)
      return details.map(({ name }) => `${name} has games that belong to no table.`);
    return tables.flatMap((table) =>
      table.rows
        .filter((row) => row.provisional && !row.shipped)
        .map(
          ({ name, owed, protocol }) =>
            `${name} has not finished its table on protocol ${protocol} (${tableTitle(table, division)}): ${owed} still to play.`,
        ),
    );
  });
}

function refused(
  checked: Pick<CheckedSubmission, "folder">,
  problems: string[],
): CheckedSubmission {
  return { submission: null, ...checked, ok: false, board: null, problems };
}

export async function checkSubmission(folder: string): Promise<CheckedSubmission> {
  const misplaced = fileProblem(folder);
  if (misplaced) return refused({ folder }, [misplaced]);
  const { verification, results: games } = await verifyResults({ dir: folder });
  const { failures } = verification;
  const messages = failures.map(({ game, message }) =>
    game ? `Game ${game}: ${message}` : message,
  );
  if (failures.some(({ code }) => code === "bad_line" || code === "no_games"))
    return refused({ folder }, messages);
  const board = buildBoard(games, { prices: await pricesOf(folder, games) });
  const dryRun = games.some(({ dry_run }) => dry_run) && "It holds a dry run, which has no score.";
  const found = [dryRun, signatureProblem(games), ...tableProblems(board), ...messages];
  const problems = found.filter((problem) => typeof problem === "string");
  if (problems.length > 0) return refused({ folder }, problems);
  const signed = games.find(isSigned)?.entry.submission;
  const submission = signed
    ? { id: signed.id, by: signed.by, link: signed.link, date: signed.date }
    : null;
  return { folder, ok: true, submission, board, problems };
}

async function tryMerge(trial: string, checked: CheckedSubmission): Promise<CheckedSubmission> {
  try {
    await mergeFolders(trial, [checked.folder]);
    return checked;
  } catch (error) {
    if (!(error instanceof CodedError)) throw error;
    return refused(checked, [error.message.replaceAll(trial, "the board")]);
  }
}

/** One answer for each folder, in order. Of two that clash, the later is refused. */
export async function checkSubmissions(
  folders: readonly string[],
  { dir }: SubmissionCheckOptions = {},
): Promise<CheckedSubmission[]> {
  const trial = mkdtempSync(join(tmpdir(), "lgeneral-bench-"));
  try {
    if (dir !== undefined && existsSync(folderPaths(dir).results)) await mergeFolders(trial, [dir]);
    const answers: CheckedSubmission[] = [];
    for (const folder of folders) {
      const checked = await checkSubmission(folder);
      const id = checked.submission?.id;
      const twin = id && answers.find(({ submission }) => submission?.id === id);
      if (twin) answers.push(refused(checked, [`It holds the same games as ${twin.folder}.`]));
      else answers.push(checked.ok ? await tryMerge(trial, checked) : checked);
    }
    return answers;
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}
