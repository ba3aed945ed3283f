/** Where an agent's own output is kept for its author. It may hold keys, so nobody else may read it. */
import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** Past this, the file becomes PATH.old and starts again. */
const MOST_BYTES = 4 << 20;

/** A log that cannot be written stops no game. */
export function openAgentLog(path: string): { write(text: string): void } {
  let size: number | undefined;
  return {
    write(text) {
      try {
        if (size === undefined) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        size ??= statSync(path, { throwIfNoEntry: false })?.size ?? 0;
        if (size > MOST_BYTES) renameSync(path, `${path}.old`);
        size = (size > MOST_BYTES ? 0 : size) + Buffer.byteLength(text);
        appendFileSync(path, text, { mode: 0o600 });
      } catch {}
    },
  };
}
