/** What `board`, `compare` and `export` read from a results folder. */

import { existsSync } from "node:fs";
import { usageError } from "@lgeneral-bench/core";
import { folderPaths, readResults } from "@lgeneral-bench/runner/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import { PROTOCOL_NAMES } from "@lgeneral-bench/scorer/internal";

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
