/** `merge`: joins results folders, and writes the leaderboard of them all. */

import { plural } from "@lgeneral-bench/core";
import { mergeFolders } from "@lgeneral-bench/runner/folder";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { updateBoard } from "./board.js";

export async function merge(folders: string[], flags: CommonOptions): Promise<void> {
  const { dir } = flags;
  const merged = await mergeFolders(dir, folders, { warn: console.error });
  await updateBoard(dir);
  print(
    flags,
    merged,
    ({ games, results, usage, runs }) =>
      `Added to ${dir}: ${plural(games, "game")}, ${plural(results, "result")}, ${plural(usage, "line")} of usage, ${plural(runs, "run")}.`,
  );
}
