/** Reads a game record: JSON Lines, a header and then one step for each order. */
import { CodedError } from "@lgeneral-bench/core";
import type { RecordHeader, RecordStep, Result } from "./types.js";

const RECORD_FORMAT = 1;

export interface GameRecord {
  header: RecordHeader;
  steps: RecordStep[];
  /** Null while the game is unfinished. */
  result: Result | null;
  /** Whether an unfinished last line was left out, as after a crash or during a write. */
  torn: boolean;
}

/** `name` stands for the record in error messages. */
export function parseRecord(text: string, name = "the record"): GameRecord {
  const lines = text.split("\n");
  const last = lines.at(-1)?.trim() ?? "";
  const torn = last !== "" && parseJson(last) === undefined;
  const [first, ...rest] = lines
    .slice(0, torn ? -1 : undefined)
    .map((line, index) => ({ line, place: `${name}, line ${index + 1}` }))
    .filter(({ line }) => line.trim() !== "");
  if (!first) throw new CodedError("bad_record", `${name}: there is no complete line.`);
  const header = parseRecordHeader(first.line, first.place);
  const steps = rest.map(({ line, place }) => parseRecordStep(line, place));
  return { header, steps, result: steps.at(-1)?.result ?? null, torn };
}

/** Reads a record's first line. */
export function parseRecordHeader(line: string, place = "the record, line 1"): RecordHeader {
  const header = parseLine<RecordHeader>(line, place, ["format"]);
  const { format } = header;
  if (format !== RECORD_FORMAT) {
    const formats = `has format ${JSON.stringify(format)}, and this version reads ${RECORD_FORMAT}`;
    throw new CodedError("record_format", `${place}: it ${formats}. Upgrade LGeneral-bench.`);
  }
  return withFields(header, place, ["seed", "controls", "scenario", "hash", "progress", "views"]);
}

/** Reads any later line, for following a record as it grows. */
export function parseRecordStep(line: string, place = "the record"): RecordStep {
  return parseLine(line, place, ["side", "action", "hash", "progress", "views"]);
}

function parseLine<T>(line: string, place: string, fields: readonly (keyof T & string)[]): T {
  const value = parseJson(line.trim());
  if (typeof value !== "object" || value === null) {
    throw new CodedError("bad_record", `${place}: this is not a JSON object.`);
  }
  return withFields(value as T, place, fields);
}

function withFields<T>(value: T, place: string, fields: readonly (keyof T & string)[]): T {
  const missing = fields.find((field) => value[field] == null);
  if (missing) throw new CodedError("bad_record", `${place}: "${missing}" is missing.`);
  return value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
