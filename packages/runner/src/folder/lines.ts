/** Append-only JSON Lines files, which a crash or a full disk may leave with a torn last line. */

import {
  appendFileSync,
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  statSync,
} from "node:fs";
import { CodedError } from "@lgeneral-bench/core";
import { parseJsonLine } from "@lgeneral-bench/harness/transcript";
import type { z } from "zod";

const CHUNK_BYTES = 1 << 20;
export const NEWLINE = 0x0a;
/** Left by a power cut. No text holds so many in a row, in any encoding. */
export const ZEROS = "\0\0\0\0";

export type Tell = (message: string) => void;

/** Parses a line or file that this program wrote. `place` opens the message of an error. */
export function parseStored<T>(text: string, schema: z.ZodType<T>, place: string): T {
  const value = parseJsonLine(text);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const field = issue?.path.join(".");
  const { format } = (value ?? {}) as { format?: unknown };
  if (field === "format" && typeof format === "number") {
    const message = `${place} has format ${format}, which this version cannot read. Upgrade LGeneral-bench.`;
    throw new CodedError("unknown_format", message);
  }
  const cause = value === undefined ? "it is not JSON" : `${field || "value"}: ${issue?.message}`;
  throw new CodedError(
    "bad_line",
    `${place}: ${cause}. Nothing was changed. Repair it or remove it.`,
  );
}

function readBytes(file: number, start: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(file, buffer, 0, length, start));
}

/** Reads a file's lines, and on each later call only those that were added. */
export class LineReader<T> {
  /** The numbers of the lines that the last read left out, as torn by a crash. */
  torn: number[] = [];
  /** The number of the line that was read last, from 1. */
  line = 0;
  private newlines = 0;
  private offset = 0;
  private inode: number | undefined;

  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
    /** Called when the file was replaced or cut, before it is read again from its start. */
    private readonly onRestart: () => void = () => {},
  ) {}

  /** A bad line throws, on every call. */
  *read(): Generator<T> {
    const { size = 0, ino } = statSync(this.path, { throwIfNoEntry: false }) ?? {};
    if (size < this.offset || (this.offset > 0 && ino !== this.inode)) {
      this.offset = this.newlines = 0;
      this.onRestart();
    }
    this.inode = ino;
    this.torn = [];
    if (size === this.offset) return;
    for (const bytes of rawLines(this.path, this.offset, size)) {
      const text = bytes.toString();
      const ended = bytes.at(-1) === NEWLINE;
      this.line = this.newlines + 1;
      const torn = ended ? bytes.includes(ZEROS) : isTorn(text);
      if (torn) this.torn.push(this.line);
      if (torn && !ended) return;
      const skip = torn || text.trim() === "";
      const value = skip
        ? undefined
        : parseStored(text, this.schema, `${this.path}, line ${this.line}`);
      this.offset += bytes.length;
      if (ended) this.newlines++;
      if (value !== undefined) yield value;
    }
  }
}

/** Several lines with only CR between them are a bad file, and none of them may be set aside. */
function isTorn(lastLine: string): boolean {
  const text = lastLine.trim();
  return text !== "" && !text.includes("\r") && parseJsonLine(text) === undefined;
}

/** The lines between two offsets, each with its newline if it has one. */
export function* rawLines(path: string, start: number, end: number): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    let rest: Buffer = Buffer.alloc(0);
    for (let at = start; at < end; at += CHUNK_BYTES) {
      rest = Buffer.concat([rest, readBytes(file, at, Math.min(CHUNK_BYTES, end - at))]);
      for (let cut = rest.indexOf(NEWLINE); cut >= 0; cut = rest.indexOf(NEWLINE)) {
        yield rest.subarray(0, cut + 1);
        rest = rest.subarray(cut + 1);
      }
    }
    if (rest.length > 0) yield rest;
  } finally {
    closeSync(file);
  }
}

/** What follows a file's last newline. */
function unendedTail(file: number, size: number): Buffer {
  for (let length = 1; ; length *= 64) {
    const bytes = readBytes(file, Math.max(0, size - length), Math.min(length, size));
    const cut = bytes.lastIndexOf(NEWLINE);
    if (cut >= 0 || length >= size) return bytes.subarray(cut + 1);
  }
}

/** Keeps `bytes` in PATH.torn. `what` names them in the message. */
export function setAside(path: string, bytes: Buffer, what: string, tell: Tell): void {
  appendFileSync(`${path}.torn`, Buffer.concat([bytes, Buffer.of(NEWLINE)]));
  tell(`${what} of ${path} was torn by a crash or a full disk. It is set aside in ${path}.torn.`);
}

/**
 * Appends a line for each value. A torn last line is first moved to PATH.torn, and `tell` is told.
 * The caller must be the only writer: see `Presence.exclusively`.
 */
export function appendLines(path: string, values: readonly object[], tell: Tell = () => {}): void {
  const file = openSync(path, "a+");
  try {
    const { size } = fstatSync(file);
    const tail = unendedTail(file, size);
    if (isTorn(tail.toString())) {
      setAside(path, tail, "The last line", tell);
      ftruncateSync(file, size - tail.length);
    } else if (tail.length > 0) {
      appendFileSync(file, "\n");
    }
    appendFileSync(file, values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  } finally {
    closeSync(file);
  }
}
