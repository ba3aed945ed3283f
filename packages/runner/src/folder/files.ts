/** Reads the whole files and the listings of a results folder. What is not there yet is no error. */
import { readdirSync, readFileSync } from "node:fs";
import {
  CodedError,
  checkLine,
  errorCode,
  type LineSchema,
  parseJsonLine,
} from "@lgeneral-bench/core";
import { folderPaths, isId } from "./paths.js";

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  return unlessMissing(() => readFileSync(path, "utf8"));
}

/** The names in a folder, without hidden ones such as `.DS_Store`. A missing folder is empty. */
export function namesIn(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => !name.startsWith("."));
}

/** The games that have begun in a results folder, or its runs. */
export function idsIn(dir: string, kind: "games" | "runs"): string[] {
  return namesIn(folderPaths(dir)[kind]).filter(isId);
}

/** Checks a line or a file that this program wrote. `place` opens the message of an error. */
export function checkStored<T>(value: unknown, schema: LineSchema<T>, place: string): T {
  const checked = checkLine(value, schema, place);
  if ("value" in checked) return checked.value;
  if (checked.code === "later_format") throw new CodedError("unknown_format", checked.message);
  throw new CodedError(
    "bad_line",
    `${checked.message} Nothing was changed. Repair it or remove it.`,
  );
}

/** A JSON file that this program wrote. */
export function readStored<T>(path: string, schema: LineSchema<T>): T | undefined {
  const text = readText(path);
  return text === undefined ? undefined : checkStored(parseJsonLine(text), schema, path);
}
