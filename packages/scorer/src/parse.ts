/** Reads the text of results.jsonl and usage.jsonl. No line is ever dropped without a word. */
import { readLines } from "@lgeneral-bench/core";
import type { z } from "zod";
import { type GameResult, gameResultSchema, isScored, RESULT_FORMAT } from "./result.js";
import { USAGE_FORMAT, type Usage, usageSchema } from "./usage.js";

export interface LineProblem {
  /** Counted from 1. */
  line: number;
  code: "torn_line" | "bad_json" | "later_format" | "bad_field";
  /** Names the file, the line and the cause. */
  message: string;
}

export interface LineProblems {
  /** Lines that could not be read, other than the last torn one. */
  problems: LineProblem[];
  /** A line that stops short, as when a write is cut off or still under way. */
  torn: LineProblem | null;
}

type Fault = Omit<LineProblem, "line">;

function describeIssue({ issues: [issue] }: z.ZodError, value: unknown): string {
  if (!issue || issue.path.length === 0) return "it is not a JSON object";
  const found = issue.path.reduce<unknown>((parent, key) => Object(parent)[key], value);
  const field = `"${issue.path.join(".")}"`;
  if (found === undefined) return `${field} is missing`;
  return `${field} is ${JSON.stringify(found).slice(0, 60)} (${issue.message})`;
}

function checkLine<T>(value: unknown, schema: z.ZodType<T>, format: number): { value: T } | Fault {
  if (value === undefined)
    return { code: "bad_json", message: "it is not JSON; each line must be one whole object" };
  const parsed = schema.safeParse(value);
  if (parsed.success) return { value: parsed.data };
  const found: unknown = Object(value).format;
  if (typeof found !== "number" || found <= format) {
    return { code: "bad_field", message: describeIssue(parsed.error, value) };
  }
  const message = `it has format ${found} and this version reads ${format}; update lgeneral-bench`;
  return { code: "later_format", message };
}

function parseLines<T>(
  text: string,
  file: string,
  schema: z.ZodType<T>,
  format: number,
): LineProblems & { values: T[] } {
  const values: T[] = [];
  const problems: LineProblem[] = [];
  let torn: LineProblem | null = null;
  for (const { number: line, value, torn: isTorn } of readLines(text)) {
    const place = `${file}, line ${line}`;
    if (isTorn) {
      if (torn) problems.push(torn);
      torn = { line, code: "torn_line", message: `${place}: it stops short, and is set aside` };
      continue;
    }
    const parsed = checkLine(value, schema, format);
    if ("value" in parsed) values.push(parsed.value);
    else problems.push({ line, code: parsed.code, message: `${place}: ${parsed.message}` });
  }
  return { values, problems, torn };
}

/** Every attempt in the text of a results.jsonl, in order. `file` is its name in messages. */
export function parseResults(
  text: string,
  file = "results.jsonl",
): LineProblems & { results: GameResult[] } {
  const { values, ...problems } = parseLines(text, file, gameResultSchema, RESULT_FORMAT);
  return { results: values, ...problems };
}

export function parseUsage(text: string, file = "usage.jsonl"): LineProblems & { usage: Usage[] } {
  const { values, ...problems } = parseLines(text, file, usageSchema, USAGE_FORMAT);
  return { usage: values, ...problems };
}

/** One result a game: its first scored attempt, so that none can be rolled again, or else its last. */
export function latestResults(
  attempts: Iterable<GameResult>,
  gameOf: (attempt: GameResult) => string = ({ id }) => id,
): GameResult[] {
  const byGame = new Map<string, GameResult>();
  for (const attempt of attempts) {
    const game = gameOf(attempt);
    const earlier = byGame.get(game);
    if (!earlier || !isScored(earlier.status)) byGame.set(game, attempt);
  }
  return [...byGame.values()];
}
