/** Writes what is published from a results folder: LEADERBOARD.md and the site. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { tryParse } from "@lgeneral-bench/core";
import writeFileAtomic from "write-file-atomic";
import { type Publication, SETTINGS_FILE, type Settings, settingsSchema } from "./publication.js";
import { formatMarkdown } from "./report.js";

/** The folder's board.json, or the defaults if it has none. */
export async function readSettings(dir: string): Promise<Settings> {
  const path = join(dir, SETTINGS_FILE);
  const text = existsSync(path) ? await readFile(path, "utf8") : undefined;
  // In a site's data, the file of that name is the leaderboard itself.
  if (text === undefined || "divisions" in Object(tryParse(text)))
    return settingsSchema.parse({ format: 1 });
  const { parseJsonFile } = await import("@lgeneral-bench/scenarios");
  return parseJsonFile(text, settingsSchema, path);
}

/** A reader never sees half of it, even when two commands write it at once. */
export async function writeLeaderboard(path: string, publication: Publication): Promise<void> {
  await writeFileAtomic(path, formatMarkdown(publication.board, publication), { fsync: false });
}
