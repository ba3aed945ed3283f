/** Follows a file of lines as it grows. */
import { endedLines, isLineStart } from "@lgeneral-bench/core/line-files";
import type { Tail } from "../contract.js";

/**
 * The whole lines from byte `from` on, or as many as make about `enough` bytes. A file that is not
 * there yet is empty.
 */
export function tail(path: string, from: number, enough = Infinity): Tail<string> {
  const start = isLineStart(path, from) ? from : 0;
  const bytes = endedLines(path, start, enough);
  const next = start + bytes.length;
  const lines = bytes
    .toString()
    .split("\n")
    .filter((line) => line.trim() !== "");
  return { lines, next, restarted: start !== from, more: endedLines(path, next, 1).length > 0 };
}
