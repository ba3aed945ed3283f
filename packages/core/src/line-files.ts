/** Files of appended lines on a disk: following one as it grows, and mending what a crash left. */
import {
  appendFileSync,
  closeSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  truncateSync,
  writeSync,
} from "node:fs";
import { readLines, ZEROS } from "./lines.js";

const CHUNK_BYTES = 1 << 20;
const LF = 0x0a;
const CR = 0x0d;

/** Is told, in the user's words, of what was set aside. */
export type Tell = (message: string) => void;

/** A missing file has no bytes. */
export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function readBytes(path: string, start: number, length: number): Buffer {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, start));
  } finally {
    closeSync(file);
  }
}

/** The offset after the last line end. */
export function endOfLines(bytes: Buffer): number {
  const end = bytes.lastIndexOf(LF) + 1;
  return end + bytes.subarray(end).lastIndexOf(CR) + 1;
}

/** A file's lines from byte `start` on, each with its newline if it has one. A missing file has none. */
export function* rawLines(path: string, start = 0): Generator<Buffer> {
  const end = sizeOf(path);
  let rest: Buffer = Buffer.alloc(0);
  for (let at = start; at < end; at += CHUNK_BYTES) {
    rest = Buffer.concat([rest, readBytes(path, at, Math.min(CHUNK_BYTES, end - at))]);
    for (let cut = rest.indexOf(LF); cut >= 0; cut = rest.indexOf(LF)) {
      yield rest.subarray(0, cut + 1);
      rest = rest.subarray(cut + 1);
    }
  }
  if (rest.length > 0) yield rest;
}

/** The lines from byte `start` on that their writer has ended, or as many as make `enough` bytes. */
export function endedLines(path: string, start = 0, enough = Number.POSITIVE_INFINITY): Buffer {
  const lines: Buffer[] = [];
  let size = 0;
  for (const line of rawLines(path, start)) {
    if (size >= enough || line.at(-1) !== LF) break;
    lines.push(line);
    size += line.length;
  }
  return Buffer.concat(lines);
}

/** Whether a line starts at this byte. A file that was cut and has grown anew seldom has one there. */
export function isLineStart(path: string, offset: number): boolean {
  return offset === 0 || (offset <= sizeOf(path) && readBytes(path, offset - 1, 1)[0] === LF);
}

function setAside(path: string, bytes: Buffer, what: string, tell: Tell): void {
  appendFileSync(`${path}.torn`, Buffer.concat([bytes, Buffer.of(LF)]));
  tell(`${what} of ${path} was torn by a crash or a full disk. It is set aside in ${path}.torn.`);
}

/** Makes a file fit to append to: a torn last line goes to PATH.torn, and any other is ended. */
function mendEnd(path: string, tell: Tell): void {
  const size = sizeOf(path);
  let tail: Buffer = Buffer.alloc(0);
  for (let length = 1; tail.length < size && endOfLines(tail) === 0; length *= 64)
    tail = readBytes(path, Math.max(0, size - length), Math.min(length, size));
  const last = tail.subarray(endOfLines(tail));
  if (readLines(last.toString())[0]?.torn) {
    setAside(path, last, "The last line", tell);
    truncateSync(path, size - last.length);
  } else if (last.length > 0) {
    appendFileSync(path, "\n");
  }
}

/** Appends a line for each value, after mending the file's end. The caller must be the only writer. */
export function appendLines(path: string, values: readonly object[], tell: Tell = () => {}): void {
  mendEnd(path, tell);
  appendFileSync(path, values.map((value) => `${JSON.stringify(value)}\n`).join(""));
}

/** For a file in which each line rests on those before it: keeps what `readChain` reads, and gives it. */
export function mendChain(path: string, tell: Tell = () => {}): string {
  if (sizeOf(path) === 0) return "";
  let bytes = readFileSync(path);
  const zeros = bytes.indexOf(ZEROS);
  if (zeros >= 0) {
    const whole = endOfLines(bytes.subarray(0, zeros));
    setAside(path, bytes.subarray(whole), "The end", tell);
    truncateSync(path, whole);
    bytes = bytes.subarray(0, whole);
  }
  mendEnd(path, tell);
  return bytes.toString();
}

function hasZeros(path: string): boolean {
  const size = sizeOf(path);
  for (let at = 0; at < size; at += CHUNK_BYTES)
    if (readBytes(path, at, CHUNK_BYTES).includes(0)) return true;
  return false;
}

/**
 * For a file whose lines stand alone: blanks each line that holds zeros, so that every other keeps
 * its place for those who are reading. The caller must be the only writer.
 */
export function blankDamagedLines(path: string, tell: Tell): void {
  if (!hasZeros(path)) return;
  let [offset, line] = [0, 0];
  for (const bytes of rawLines(path)) {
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
