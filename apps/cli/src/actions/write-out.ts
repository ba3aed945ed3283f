/** Writes a long output as it is made, so that it is never in memory whole. */
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { errorCode } from "@lgeneral-bench/core";

/** To the file, or else to stdout, whose reader may stop early, as `head` does. */
export async function writeOut(
  out: string | undefined,
  pieces: AsyncIterable<string>,
): Promise<void> {
  try {
    if (out) await pipeline(pieces, createWriteStream(out));
    else await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if (errorCode(error) !== "EPIPE") throw error;
  }
}
