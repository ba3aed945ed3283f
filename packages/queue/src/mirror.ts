/** Keeps a copy of a game's two files in step with the original, in whole lines. */
import { appendFileSync, closeSync, fstatSync, ftruncateSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { endedLines, endOfLines } from "@lgeneral-bench/core/line-files";
import { GAME_FILES } from "@lgeneral-bench/harness/transcript";
import { GAME_FILE_NAMES, type Patch } from "./protocol.js";

/** Redis drops a subscriber that is 32 MB behind, so a long game travels in pieces of about this size. */
const PIECE_BYTES = 64 << 10;

function withFile<T>(
  folder: string,
  name: Patch["file"],
  use: (file: number, size: number) => T,
): T {
  const file = openSync(join(folder, GAME_FILES[name]), "a+");
  try {
    return use(file, fstatSync(file).size);
  } finally {
    closeSync(file);
  }
}

/** What follows a power cut's zeros is left out. The other end's first patch then overwrites it. */
function soundLines(path: string, offset: number): Buffer {
  const bytes = endedLines(path, offset);
  const zeros = bytes.indexOf(0);
  return zeros < 0 ? bytes : bytes.subarray(0, endOfLines(bytes.subarray(0, zeros)));
}

/** No bytes make one empty patch, which cuts the copy. */
function inPieces(file: Patch["file"], offset: number, bytes: Buffer): Patch[] {
  const pieces: Patch[] = [];
  let start = 0;
  do {
    const end = bytes.indexOf("\n", start + PIECE_BYTES) + 1 || bytes.length;
    pieces.push({ file, offset: offset + start, text: bytes.toString("utf8", start, end) });
    start = end;
  } while (start < bytes.length);
  return pieces;
}

export class Mirror {
  /** How much of each file the other end has. */
  private readonly shared = { transcript: 0, record: 0 };

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  /**
   * What has changed since the last call. The transcript is first: a copy that is cut off between
   * the two has a record that lags, which the harness mends by playing the stored reply again.
   */
  changes(): Patch[] {
    return GAME_FILE_NAMES.flatMap((name) =>
      withFile(this.folder, name, (_file, size) => {
        const offset = Math.min(this.shared[name], size);
        const bytes = soundLines(join(this.folder, GAME_FILES[name]), offset);
        if (bytes.length === 0 && offset === this.shared[name]) return [];
        this.shared[name] = offset + bytes.length;
        return inPieces(name, offset, bytes);
      }),
    );
  }

  apply(patches: readonly Patch[]): void {
    for (const { file: name, offset, text } of patches) {
      withFile(this.folder, name, (file, size) => {
        if (size < offset)
          throw new Error(`The ${name} in ${this.folder} was cut while it was played.`);
        if (size > offset) ftruncateSync(file, offset);
        appendFileSync(file, text);
      });
      this.shared[name] = offset + Buffer.byteLength(text);
    }
  }
}
