/**
 * What a crash leaves in a file, and how to keep it from mattering. A killed process or a full disk
 * leaves a torn last line. A power cut can also leave zeros wherever a page had not reached the disk.
 */

import { closeSync, openSync, readFileSync, truncateSync, writeSync } from "node:fs";
import { open } from "node:fs/promises";
import { errorCode } from "@lgeneral-bench/core";
import { NEWLINE, rawLines, setAside, type Tell, ZEROS } from "./lines.js";
import { sizeOf, unlessMissing } from "./paths.js";

/** Waits until these files and folders are on the disk. A missing one is passed over. */
export async function flushToDisk(paths: readonly string[]): Promise<void> {
  const flush = async (path: string): Promise<void> => {
    try {
      const file = await open(path);
      await file.sync().finally(() => file.close());
    } catch (error) {
      // Some file systems cannot flush a folder.
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "EINVAL") throw error;
    }
  };
  await Promise.all(paths.map(flush));
}

/** For a game's files, where each line rests on those before it: keeps those before any damage. */
export function cutAtDamage(path: string, tell: Tell): void {
  const bytes = unlessMissing(() => readFileSync(path)) ?? Buffer.alloc(0);
  const zeros = bytes.indexOf(ZEROS);
  const whole = bytes.subarray(0, zeros < 0 ? undefined : zeros).lastIndexOf(NEWLINE) + 1;
  if (whole === bytes.length) return;
  setAside(path, bytes.subarray(whole), "The end", tell);
  truncateSync(path, whole);
}

/**
 * For files whose lines stand alone: blanks each line that holds zeros, so that every other keeps
 * its place for those who are reading. The caller must be the only writer.
 */
export function blankDamagedLines(path: string, tell: Tell): void {
  let [offset, line] = [0, 0];
  for (const bytes of rawLines(path, 0, sizeOf(path))) {
    line++;
    if (bytes.includes(ZEROS)) {
      setAside(path, bytes, `Line ${line}`, tell);
      const file = openSync(path, "r+");
      try {
        writeSync(file, "\n".padStart(bytes.length), offset);
      } finally {
        closeSync(file);
      }
    }
    offset += bytes.length;
  }
}
