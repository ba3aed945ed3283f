/** Where everything lies in a results folder. It loads next to nothing. */

import { join, resolve } from "node:path";
import { CodedError } from "@lgeneral-bench/core";
import { GAME_FILES } from "@lgeneral-bench/harness/paths";

const FOLDER_FILES = {
  results: "results.jsonl",
  usage: "usage.jsonl",
  prices: "prices.json",
  games: "games",
  runs: "runs",
  suites: "suites",
  /** What running commands have claimed. It means nothing once they have ended. */
  live: "live",
  toolModes: "tool-modes.jsonl",
  leaderboard: "LEADERBOARD.md",
  site: "site",
} as const;

export type FolderPaths = Record<"dir" | keyof typeof FOLDER_FILES, string>;

export function folderPaths(dir: string): FolderPaths {
  const files = Object.entries(FOLDER_FILES).map(([key, name]) => [key, resolve(dir, name)]);
  return { dir: resolve(dir), ...Object.fromEntries(files) };
}

/** Whether a name under games/ or runs/ can be an id. */
export function isId(name: string): boolean {
  return /^[\w-]{1,128}$/.test(name);
}

/** Ids come from files and requests, so one must never lead out of the folder. */
function checkedId(id: string): string {
  if (isId(id)) return id;
  const message = `${JSON.stringify(id)} is not the id of a game or run.`;
  throw new CodedError("bad_id", message);
}

export interface GamePaths {
  folder: string;
  record: string;
  transcript: string;
}

/** `game` is an id, or a result: two models that met have a result each, and share their files. */
export function gamePaths(dir: string, game: string | { id: string; record?: string }): GamePaths {
  const id = typeof game === "string" ? game : (game.record ?? game.id);
  const folder = resolve(dir, FOLDER_FILES.games, checkedId(id));
  const { record, transcript } = GAME_FILES;
  return { folder, record: join(folder, record), transcript: join(folder, transcript) };
}

export interface RunPaths {
  folder: string;
  plan: string;
  control: string;
  charges: string;
  /** Holds one file for each command that has played the run. */
  progress: string;
}

export function runPaths(dir: string, id: string): RunPaths {
  const folder = resolve(dir, FOLDER_FILES.runs, checkedId(id));
  return {
    folder,
    plan: join(folder, "run.json"),
    control: join(folder, "control.jsonl"),
    charges: join(folder, "charges.jsonl"),
    progress: join(folder, "progress"),
  };
}
