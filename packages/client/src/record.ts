/** Reads a game record: JSON Lines, a header and then one step for each order. */
import { CodedError, parseJsonLine, readChain } from "@lgeneral-bench/core";
import type { RecordHeader, RecordResult, RecordStep } from "./types.js";

const RECORD_FORMAT = 1;

export interface GameRecord {
  header: RecordHeader;
  steps: RecordStep[];
  /** Null while the game is unfinished. */
  result: RecordResult | null;
  /** Whether an unfinished last line was left out, as after a crash or during a write. */
  torn: boolean;
}

/** `name` stands for the record in error messages. */
export function parseRecord(text: string, name = "the record"): GameRecord {
  const { lines, torn } = readChain(text);
  const [first, ...rest] = lines;
  if (!first) throw new CodedError("bad_record", `${name}: there is no complete line.`);
  const header = checkHeader(first.value, `${name}, line ${first.number}`);
  const steps = rest.map(({ value, number }) => checkStep(value, `${name}, line ${number}`));
  return { header, steps, result: steps.at(-1)?.result ?? null, torn };
}

/** Reads a record's first line. */
export function parseRecordHeader(line: string, place = "the record, line 1"): RecordHeader {
  return checkHeader(parseJsonLine(line), place);
}

function checkHeader(value: unknown, place: string): RecordHeader {
  const header = withFields<RecordHeader>(value, place, ["format"]);
  const { format } = header;
  if (format !== RECORD_FORMAT) {
    const formats = `has format ${JSON.stringify(format)}, and this version reads ${RECORD_FORMAT}`;
    throw new CodedError("record_format", `${place}: it ${formats}. Upgrade LGeneral-bench.`);
  }
  return withFields<RecordHeader>(header, place, [
    "seed",
    "controls",
    "scenario",
    "hash",
    "progress",
    "views",
  ]);
}

/** Reads any later line, for following a record as it grows. */
export function parseRecordStep(line: string, place = "the record"): RecordStep {
  return checkStep(parseJsonLine(line), place);
}

function checkStep(value: unknown, place: string): RecordStep {
  return withFields<RecordStep>(value, place, ["side", "action", "hash", "progress", "views"]);
}

function withFields<T>(value: unknown, place: string, fields: readonly (keyof T & string)[]): T {
  if (typeof value !== "object" || value === null)
    throw new CodedError("bad_record", `${place}: this is not a JSON object.`);
  const missing = fields.find((field) => (value as T)[field] == null);
  if (missing) throw new CodedError("bad_record", `${place}: "${missing}" is missing.`);
  return value as T;
}
