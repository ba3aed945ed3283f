import { type GameRecord, parseRecord } from "@lgeneral-bench/client";
import { parseTranscript, type Transcript } from "@lgeneral-bench/harness/transcript";
import {
  type GameResult,
  gameResultSchema,
  type TurnMetrics,
  type Usage,
  usageSchema,
} from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";
import type { z } from "zod";
import { readText } from "./files.js";
import { LineReader } from "./lines.js";
import { folderPaths, gamePaths } from "./paths.js";

export interface ReadOptions {
  /** Told of a line that a crash has torn, which is left out. Any other bad line is an error. */
  warn?(message: string): void;
}

function readAll<T>(path: string, schema: z.ZodType<T>, { warn }: ReadOptions): T[] {
  const reader = new LineReader(path, schema);
  const values = [...reader.read()];
  for (const line of reader.torn) warn?.(`${path}, line ${line} is torn, and is left out.`);
  return values;
}

/** Every line of results.jsonl, attempts that were not scored included. */
export function readResults(dir: string, options: ReadOptions = {}): GameResult[] {
  return readAll(folderPaths(dir).results, gameResultSchema, options);
}

export function readUsage(dir: string, options: ReadOptions = {}): Usage[] {
  return readAll(folderPaths(dir).usage, usageSchema, options);
}

type GameName = Parameters<typeof gamePaths>[1];

/** Undefined if the game has not begun. */
export function readRecord(dir: string, game: GameName): GameRecord | undefined {
  const path = gamePaths(dir, game).record;
  const text = readText(path);
  return text?.includes("\n") ? parseRecord(text, path) : undefined;
}

export function readTranscript(dir: string, game: GameName): Transcript {
  const path = gamePaths(dir, game).transcript;
  return parseTranscript(readText(path) ?? "", path);
}

/** The metrics of each turn that the game's model has played to an ending. */
export function readTurns(
  dir: string,
  game: Pick<GameResult, "id" | "record" | "side">,
): TurnMetrics[] {
  return readTranscript(dir, game).entries.flatMap((entry) =>
    entry.type === "turn_end" && entry.side === game.side ? entry.metrics : [],
  );
}

/** The result that stands for each game: its first scored line, or else its latest. */
export class ResultIndex {
  readonly byId = new Map<string, GameResult>();
  /** Every line, as `readResults` gives them. */
  attempts: GameResult[] = [];
  private readonly reader: LineReader<GameResult>;

  constructor(dir: string) {
    const forget = (): void => {
      this.byId.clear();
      this.attempts = [];
    };
    this.reader = new LineReader(folderPaths(dir).results, gameResultSchema, forget);
  }

  /** Takes in the lines that were added since the last call. */
  refresh(): this {
    for (const result of this.reader.read()) {
      this.attempts.push(result);
      if (!this.isScored(result.id)) this.byId.set(result.id, result);
    }
    return this;
  }

  isScored(id: string): boolean {
    const result = this.byId.get(id);
    return result !== undefined && isScored(result.status);
  }
}
