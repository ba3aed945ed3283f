/** Follows a file of lines as it grows. */
import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Tail } from "../contract.js";

const NEWLINE = 0x0a;

/** The whole lines from byte `from` on. A file that is not there yet is empty. */
export async function tail(path: string, from: number): Promise<Tail<string>> {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size === 0) return { lines: [], next: 0, restarted: from > 0 };
  const bytes = await buffer(createReadStream(path, { start: Math.max(0, from - 1) }));
  // A power cut can shorten a file, which then grows anew.
  if (from > 0 && bytes[0] !== NEWLINE) return { ...(await tail(path, 0)), restarted: true };
  const whole = bytes.subarray(from > 0 ? 1 : 0, bytes.lastIndexOf(NEWLINE) + 1);
  const lines = whole
    .toString()
    .split("\n")
    .filter((line) => line.trim() !== "");
  return { lines, next: from + whole.length, restarted: false };
}
