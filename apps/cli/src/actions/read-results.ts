/** What the commands that report on games read from a results folder. */

import { existsSync } from "node:fs";
import { usageError } from "@lgeneral-bench/core";
import { folderPaths, readResults } from "@lgeneral-bench/runner/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import { countedResults } from "@lgeneral-bench/scorer";
import { gamesOfEntry, PROTOCOL_NAMES } from "@lgeneral-bench/scorer/internal";

/** A folder without results is empty rather than an error, but a mistyped one should show. */
export function noteMissingResults(dir: string): void {
  const path = folderPaths(dir).results;
  if (!existsSync(path)) console.error(`There is no ${path}. --dir names another folder.`);
}

export function readAttempts(dir: string): GameResult[] {
  noteMissingResults(dir);
  return readResults(dir, { warn: console.error });
}

export function ofProtocol(attempts: GameResult[], protocol: string | undefined): GameResult[] {
  if (protocol === undefined) return attempts;
  const matching = attempts.filter((attempt) => attempt.protocol === protocol);
  if (matching.length > 0) return matching;
  const played = PROTOCOL_NAMES.filter((name) => attempts.some((each) => each.protocol === name));
  const message = `No game of protocol "${protocol}" is here. There are: ${played.join(", ") || "none"}.`;
  throw usageError("unknown_protocol", message);
}

/** The games that count, of `--protocol` if it is given; and those of them that are the entry's, if one is named. */
export function chosenGames(
  { dir, protocol }: { dir: string; protocol?: string },
  entry: string | undefined,
): { all: GameResult[]; games: GameResult[] } {
  const all = countedResults(ofProtocol(readAttempts(dir), protocol));
  return { all, games: entry === undefined ? all : gamesOfEntry(all, entry) };
}
