/** Some MCP clients cut a tool's result at 10 KiB or 256 lines, so a longer one is given in parts. */
import type { Answer } from "@lgeneral-bench/env";

const MAX_BYTES = 9000;
const MAX_LINES = 240;
/** At most 4 bytes each, so that a piece of a long line always fits a part. */
const PIECE = /[^\n]{0,2000}\n|[^\n]{1,2000}/gu;

export class Pages {
  #parts: string[] = [];
  #given = 0;

  /** The first part of an answer. The others are kept for `next`. */
  first(answer: Answer): Answer {
    this.#parts = split(answer.text);
    this.#given = 0;
    return this.#parts.length > 1 ? { ...answer, text: this.#take() } : answer;
  }

  /** While parts are unread, any call gets the next one, and is not played. */
  next(tool: string): Answer | undefined {
    if (this.#parts.length < 2 || this.#given === this.#parts.length) return undefined;
    if (tool === "get_state") return { text: this.#take(), refused: false };
    return { text: `That call was not played. Read on first.\n\n${this.#take()}`, refused: true };
  }

  #take(): string {
    const part = this.#parts[this.#given++] ?? "";
    const count = this.#parts.length;
    if (this.#given === count) return part;
    return `${part}\n(Part ${this.#given} of ${count}. Call get_state for the next part.)`;
  }
}

function split(text: string): string[] {
  const parts: string[] = [];
  let [part, bytes, lines] = ["", 0, 0];
  for (const [piece] of text.matchAll(PIECE)) {
    const size = Buffer.byteLength(piece);
    if (bytes + size > MAX_BYTES || lines === MAX_LINES) {
      parts.push(part);
      [part, bytes, lines] = ["", 0, 0];
    }
    [part, bytes, lines] = [part + piece, bytes + size, lines + 1];
  }
  return [...parts, part];
}
