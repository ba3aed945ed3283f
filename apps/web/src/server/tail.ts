/** Follows a file of lines as it grows. */
import { createReadStream, statSync } from "node:fs";
import type { Tail } from "../contract.js";

const NEWLINE = 0x0a;
const CHUNK_BYTES = 1 << 20;

/**
 * The whole lines from byte `from` on, or as many as make about `enough` bytes. A file that is not
 * there yet is empty.
 */
export async function tail(path: string, from: number, enough = Infinity): Promise<Tail<string>> {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size === 0) return { lines: [], next: 0, restarted: from > 0, more: false };
  const start = Math.max(0, from - 1);
  const stream = createReadStream(path, { start, highWaterMark: CHUNK_BYTES });
  const chunks: Buffer[] = [];
  let more = false;
  for await (const chunk of stream) {
    chunks.push(chunk);
    more = chunks.length * CHUNK_BYTES >= enough && chunk.includes(NEWLINE, 1);
    if (more) break;
  }
  const bytes = Buffer.concat(chunks);
  // A power cut can shorten a file, which then grows anew.
  if (from > 0 && bytes[0] !== NEWLINE)
    return { ...(await tail(path, 0, enough)), restarted: true };
  const whole = bytes.subarray(from - start, bytes.lastIndexOf(NEWLINE) + 1);
  const lines = whole
    .toString()
    .split("\n")
    .filter((line) => line.trim() !== "");
  const next = from + whole.length;
  return { lines, next, restarted: false, more: more && next < size };
}
