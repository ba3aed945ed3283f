/** Makes a folder for a public board: whole tables, their records, who sent them, and no more. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { CodedError, usageError } from "@lgeneral-bench/core";
import { plainText, Redactor } from "@lgeneral-bench/leaderboard/internal";
import { readReplay } from "@lgeneral-bench/leaderboard/internal/replay";
import { loadStatedPrices } from "@lgeneral-bench/models/internal";
import { gameId } from "@lgeneral-bench/runner";
import { folderPaths, gamePaths, readResults } from "@lgeneral-bench/runner/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import { buildBoard } from "@lgeneral-bench/scorer";
import {
  entryKey,
  gamesOfEntry,
  groupsOf,
  isReferenceModel,
  type Submission,
  submissionSchema,
} from "@lgeneral-bench/scorer/internal";
import { type CheckedSubmission, checkSubmission, tableProblems } from "./check.js";
import { isSigned, submissionId } from "./signature.js";

export interface SubmitOptions {
  /** The results folder. It is left as it is. */
  dir: string;
  /** A new or empty folder. */
  out: string;
  by: string;
  /** A web address that says more about the sender or the run. */
  link?: string;
  /** Only this entry, or this protocol. */
  model?: string;
  protocol?: string;
}

type Sender = Pick<Submission, "by" | "link" | "date">;

const PROBLEMS_NAMED = 10;

function senderOf({ by, link }: SubmitOptions): Sender {
  const sender = { by: plainText(by).trim(), link, date: new Date().toISOString().slice(0, 10) };
  if (!submissionSchema.shape.by.safeParse(sender.by).success)
    throw usageError("bad_name", "The sender's name must have 1 to 80 characters.");
  if (!submissionSchema.shape.link.safeParse(link).success) {
    const message = `The link must start with https:// or http://, and have at most 500 characters.`;
    throw usageError("bad_link", message);
  }
  return sender;
}

function refusal(problems: readonly string[], remedy: string): CodedError {
  const named = problems.slice(0, PROBLEMS_NAMED).map((problem) => `  ${plainText(problem)}`);
  return new CodedError("not_submitted", ["Nothing was written.", ...named, remedy].join("\n"));
}

/** Every attempt goes, so that a game which was scored twice cannot pass for one that was not. */
function chooseGames({ dir, model, protocol }: SubmitOptions): GameResult[] {
  const ranked = readResults(dir).filter(
    (game) =>
      !game.dry_run &&
      !game.entry.submission &&
      game.protocol !== null &&
      game.protocol === (protocol ?? game.protocol) &&
      game.limits.turns === null &&
      isReferenceModel(game.opponent.model),
  );
  if (ranked.length === 0) {
    const message = `${dir} has no games of your own that count for a table${protocol ? ` of protocol ${protocol}` : ""}. Dry runs, shortened games, chosen scenarios and games between models do not.`;
    throw usageError("no_games", message);
  }
  const chosen = model === undefined ? ranked : gamesOfEntry(ranked, model);
  const players = groupsOf(chosen, (game) => entryKey(game) + game.protocol);
  const optional = (games: GameResult[]): boolean => chosen.some(isSigned) && !games.some(isSigned);
  return players
    .filter((games) => !optional(games) || tableProblems(buildBoard(games)).length === 0)
    .flat();
}

/** Each game as it is sent, beside the game as it is stored. A wrong id stays wrong. */
async function sign(
  dir: string,
  games: readonly GameResult[],
  sender: Sender,
): Promise<{ stored: GameResult; sent: GameResult }[]> {
  const redactor = new Redactor(false);
  const redacted = games.map((game) => ({ ...redactor.result(game), run: undefined }));
  const id = submissionId(redacted);
  const prices = await loadStatedPrices(
    games.map(({ model }) => model),
    { dir },
  );
  return games.map((stored, index) => {
    const game = redacted[index] as GameResult;
    if (!isSigned(game)) return { stored, sent: game };
    const submission = { id, ...sender, price: prices[stored.model] };
    const sent = { ...game, entry: { ...game.entry, submission } };
    return { stored, sent: gameId(stored) === stored.id ? { ...sent, id: gameId(sent) } : sent };
  });
}

function writeFolder(from: string, to: string, games: Awaited<ReturnType<typeof sign>>): void {
  mkdirSync(to, { recursive: true });
  for (const { stored, sent } of games.filter(({ stored }) => stored.points !== null)) {
    const replay = readReplay(stored, (game) => gamePaths(from, game).record);
    if ("withheld" in replay) {
      const problem = `The record of game ${stored.id} cannot be published: ${replay.withheld}.`;
      throw refusal([problem], "Choose other games, by their entry or their protocol.");
    }
    const { folder, record } = gamePaths(to, sent);
    mkdirSync(folder, { recursive: true });
    writeFileSync(record, replay.record);
  }
  const lines = games.map(({ sent }) => `${JSON.stringify(sent)}\n`);
  writeFileSync(folderPaths(to).results, lines.join(""));
}

/** The folder appears only once it has passed the check that a board will make. */
export async function writeSubmission(options: SubmitOptions): Promise<CheckedSubmission> {
  const { dir, out } = options;
  const sender = senderOf(options);
  if (existsSync(out) && readdirSync(out).length > 0)
    throw usageError("folder_in_use", `${out} is not empty. Name a new folder for the submission.`);
  const games = chooseGames(options);
  const unfinished = tableProblems(buildBoard(games));
  if (unfinished.length > 0)
    throw refusal(
      unfinished,
      "Finish the table, or choose one entry or protocol that is complete.",
    );

  const draft = `${resolve(out)}.${process.pid}.new`;
  try {
    writeFolder(dir, draft, await sign(dir, games, sender));
    const checked = await checkSubmission(draft);
    if (!checked.ok) throw refusal(checked.problems, `Verify ${dir} to see which games these are.`);
    renameSync(draft, out);
    return { ...checked, folder: out };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
