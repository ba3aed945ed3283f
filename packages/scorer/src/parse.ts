/** Reads the text of results.jsonl and usage.jsonl. No line is ever dropped without a word. */
import { checkLine, readLines } from "@lgeneral-bench/core";
import type { z } from "zod";
import { type GameResult, gameResultSchema, isScored } from "./result.js";
import { type Usage, usageSchema } from "./usage.js";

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

function parseLines<T>(
  text: string,
  file: string,
  schema: z.ZodType<T>,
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
    const parsed = checkLine(value, schema, place);
    if ("value" in parsed) values.push(parsed.value);
    else problems.push({ line, ...parsed });
  }
  return { values, problems, torn };
}

/** Every attempt in the text of a results.jsonl, in order. `file` is its name in messages. */
export function parseResults(
  text: string,
  file = "results.jsonl",
): LineProblems & { results: GameResult[] } {
  const { values, ...problems } = parseLines(text, file, gameResultSchema);
  return { results: values, ...problems };
}

export function parseUsage(text: string, file = "usage.jsonl"): LineProblems & { usage: Usage[] } {
  const { values, ...problems } = parseLines(text, file, usageSchema);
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
