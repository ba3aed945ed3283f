/** Reads the text files that scenarios come in. */
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { CodedError } from "@lgeneral-bench/core";
import type { TextFile } from "../lgeneral/section.js";
import { LIMITS } from "../limits.js";

/** LGeneral writes Latin-1, and an editor may have saved the file again as UTF-8. */
export function readTextFile(path: string): TextFile {
  try {
    if (statSync(path).size > LIMITS.fileBytes) {
      throw new Error(`it is larger than ${LIMITS.fileBytes} bytes`);
    }
    const bytes = readFileSync(path);
    return { name: path, text: bytes.toString(isUtf8(bytes) ? "utf8" : "latin1") };
  } catch (cause) {
    const message = `cannot read ${path}: ${(cause as Error).message}`;
    throw new CodedError("unreadable_file", message, { cause });
  }
}

/** What a path holds; `undefined` if nothing can be reached there. */
export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return "folder";
    return stats.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}
