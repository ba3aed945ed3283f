/** Writes a long output as it is made, so that it is never in memory whole. */
import { createWriteStream, lstatSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { errorCode } from "@lgeneral-bench/core";

/** To the file, or else to stdout, whose reader may stop early, as `head` does. */
export async function writeOut(
  out: string | undefined,
  pieces: AsyncIterable<string>,
): Promise<void> {
  try {
    if (out) await writeWhole(out, pieces);
    else await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if (errorCode(error) !== "EPIPE") throw error;
  }
}

/** An earlier file stays until the new one is whole. A link, pipe or device is never replaced. */
async function writeWhole(path: string, pieces: AsyncIterable<string>): Promise<void> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile())
    return pipeline(pieces, createWriteStream(path));
  const part = `${path}.${process.pid}.part`;
  try {
    await pipeline(pieces, createWriteStream(part));
    await rename(part, path);
  } finally {
    await rm(part, { force: true });
  }
}
