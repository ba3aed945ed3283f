/**
 * The one reader of appended JSON lines. A killed process or a full disk leaves a last line that
 * stops short, and a power cut can leave zeros wherever a page had not reached the disk. Such a line
 * is torn. Any other line that is not JSON is a fault of the file, which its reader must report.
 */

/** No text holds so many in a row, in any encoding. */
export const ZEROS = "\0\0\0\0";

export interface Line {
  /** Counted from 1. */
  number: number;
  /** Without its line end, a byte order mark or the space round it. */
  text: string;
  /** Undefined if the text is not JSON. */
  value: unknown;
  torn: boolean;
}

/** The lines of a text, other than blank ones. They may end in LF, CRLF or CR. */
export function readLines(text: string): Line[] {
  const all = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
  const lines: Line[] = [];
  for (const [index, raw] of all.entries()) {
    const text = raw.trim();
    if (text === "") continue;
    const value = parseJsonLine(text);
    const stopsShort = index === all.length - 1 && /^[{\0]/.test(text);
    const torn = value === undefined && (stopsShort || text.includes(ZEROS));
    lines.push({ number: index + 1, text, value, torn });
  }
  return lines;
}

/** For a file in which each line rests on those before it: the lines up to the first torn one. */
export function readChain(text: string): { lines: Line[]; torn: boolean } {
  const lines = readLines(text);
  const first = lines.findIndex(({ torn }) => torn);
  return first < 0 ? { lines, torn: false } : { lines: lines.slice(0, first), torn: true };
}

/** Undefined if the line is not JSON. Trimming also drops a byte order mark. */
export function parseJsonLine(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}
