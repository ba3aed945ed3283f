/** A game's folder while it is played: appends to the transcript, and keeps count of the record. */
import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { parseRecordHeader, parseRecordStep, startPosition } from "@lgeneral-bench/client";
import type { Facts, SideFacts } from "@lgeneral-bench/scorer";
import { GAME_FILES, parseTranscript, type TranscriptEntry } from "./transcript.js";
import type { PlayEvent } from "./types.js";

type Without<T, K extends PropertyKey> = T extends unknown ? Omit<T, K> : never;
/** An entry before it is given its step and time. */
export type Draft = Without<TranscriptEntry, "step" | "time">;
export type TurnDraft = Without<Draft, "side" | "turn">;

const NEWLINE = 0x0a;
const chunk = Buffer.allocUnsafe(1 << 16);

export class Journal {
  readonly recordPath: string;
  readonly #transcriptPath: string;
  readonly #transcript: number;
  readonly #record: number;
  #recordBytes = 0;
  #recordLines = 0;

  constructor(
    folder: string,
    readonly emit: (event: PlayEvent) => void,
  ) {
    mkdirSync(folder, { recursive: true });
    this.recordPath = join(folder, GAME_FILES.record);
    this.#transcriptPath = join(folder, GAME_FILES.transcript);
    this.#transcript = openSync(this.#transcriptPath, "a");
    this.#record = openSync(this.recordPath, "a+");
  }

  /** How many steps the record holds now. */
  get steps(): number {
    for (;;) {
      const size = readSync(this.#record, chunk, 0, chunk.length, this.#recordBytes);
      if (size === 0) return Math.max(0, this.#recordLines - 1);
      const ends = lineEnds(chunk.subarray(0, size));
      this.#recordLines += ends.length;
      this.#recordBytes += size;
    }
  }

  append<T extends Draft>(draft: T): T & { step: number; time: string } {
    const entry = { ...draft, step: this.steps, time: new Date().toISOString() };
    writeFileSync(this.#transcript, `${JSON.stringify(entry)}\n`);
    this.emit(entry);
    return entry;
  }

  /**
   * Brings the two files into step after a crash, and returns the entries that stand. Unless
   * `engineRuns`, this must come before the engine is started.
   */
  recover(engineRuns: boolean): TranscriptEntry[] {
    const text = dropTornLine(this.#transcriptPath).toString();
    const { entries } = parseTranscript(text, this.#transcriptPath);
    if (engineRuns) return entries;

    const record = dropTornLine(this.recordPath);
    const ends = lineEnds(record);
    const keep = entries.findIndex((entry) => entry.step >= Math.max(1, ends.length));
    const [lost] = keep < 0 ? [] : entries.splice(keep);
    if (lost) this.append({ type: "rewind", side: lost.side, turn: lost.turn, keep });
    this.#takeBackUnansweredOrders(entries.at(-1), record, ends);
    this.#recordBytes = this.#recordLines = 0;
    return entries;
  }

  /**
   * An `act` call with no stored result may have been played in whole, in part or not at all. Its
   * steps are taken off the record and the call is made again. Dice are keyed by the position, so
   * the very same steps come back, and with them the reply that the agent was owed.
   */
  #takeBackUnansweredOrders(
    last: TranscriptEntry | undefined,
    record: Buffer,
    ends: number[],
  ): void {
    if (last?.type !== "call" || last.name !== "act") return;
    const size = ends[last.step];
    if (size === undefined) return;
    const lines = record.subarray(size).toString().split("\n").slice(0, -1);
    const steps = lines.map((line) => parseRecordStep(line, this.recordPath));
    if (steps.every(({ side, action }) => side === last.side && action.type !== "end_turn")) {
      truncateSync(this.recordPath, size);
    }
  }

  /** Each side before the first order. */
  startFacts(): Facts {
    const record = readFileSync(this.recordPath);
    const header = parseRecordHeader(record.subarray(0, record.indexOf(NEWLINE)).toString());
    const { units, flags } = startPosition(header);
    const facts = header.scenario.sides.map(({ id }): [string, SideFacts] => {
      const own = units.filter((unit) => unit.side === id);
      const strength = own.reduce((sum, unit) => sum + unit.strength, 0);
      const objectives = flags.filter((flag) => flag.objective && flag.owner === id).length;
      const prestige = header.views[id]?.prestige ?? 0;
      const unhurt = { units_lost: 0, strength_lost: 0, units_destroyed: 0, strength_destroyed: 0 };
      return [id, { units: own.length, strength, objectives, prestige, ...unhurt }];
    });
    return Object.fromEntries(facts);
  }

  close(): void {
    closeSync(this.#transcript);
    closeSync(this.#record);
  }
}

/** The offset after each newline. */
function lineEnds(bytes: Buffer): number[] {
  const ends: number[] = [];
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
    ends.push(at + 1);
  }
  return ends;
}

/** Cuts off a last line that was never finished, and returns the rest. */
function dropTornLine(path: string): Buffer {
  const bytes = readFileSync(path);
  const whole = bytes.lastIndexOf(NEWLINE) + 1;
  if (whole < bytes.length) truncateSync(path, whole);
  return bytes.subarray(0, whole);
}
