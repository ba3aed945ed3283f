/** A game's folder while it is played: the transcript, kept in step with the engine's record. */
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseRecordHeader, startPosition } from "@lgeneral-bench/client";
import { endedLines, mendChain } from "@lgeneral-bench/core/line-files";
import type { Match } from "@lgeneral-bench/launcher";
import type { Facts } from "@lgeneral-bench/scorer";
import type { StoredSideFacts } from "@lgeneral-bench/scorer/internal";
import { GAME_FILES, parseTranscript, type TranscriptEntry } from "./transcript.js";
import type { PlayEvent } from "./types.js";

type Without<T, K extends PropertyKey> = T extends unknown ? Omit<T, K> : never;
/** An entry before it is given its step and time. */
export type UnstampedLine = Without<TranscriptEntry, "step" | "time">;
export type TurnDraft = Without<UnstampedLine, "side" | "turn">;

const APPEND = { flag: "a" };

export class Journal {
  readonly recordPath: string;
  readonly #transcriptPath: string;
  #transcript: number | undefined;
  #match: Match | undefined;

  constructor(
    folder: string,
    readonly emit: (event: PlayEvent) => void,
  ) {
    mkdirSync(folder, { recursive: true });
    this.recordPath = join(folder, GAME_FILES.record);
    this.#transcriptPath = join(folder, GAME_FILES.transcript);
    this.#transcript = openSync(this.#transcriptPath, "a");
  }

  /** How many steps the record holds now. */
  get steps(): number {
    return this.#match?.steps ?? 0;
  }

  append<T extends UnstampedLine>(draft: T): T & { step: number; time: string } {
    const entry = { ...draft, step: this.steps, time: new Date().toISOString() };
    // An agent that was abandoned may still report a bill, when the descriptor is another file's.
    writeFileSync(this.#transcript ?? this.#transcriptPath, `${JSON.stringify(entry)}\n`, APPEND);
    this.emit(entry);
    return entry;
  }

  /**
   * Has the match started on the record, brings the two files into step after a crash, and gives the
   * entries that stand.
   *
   * An `act` call with no stored result may have been played in whole, in part or not at all. Its
   * steps are taken off the record and the call is made again. Dice are keyed by the position, so
   * the very same steps come back, and with them the answer that the agent was owed.
   */
  async open(
    start: (takeBackTo?: number) => Promise<Match>,
  ): Promise<{ match: Match; entries: TranscriptEntry[] }> {
    const text = mendChain(this.#transcriptPath);
    const { entries } = parseTranscript(text, this.#transcriptPath);
    for (;;) {
      const last = entries.at(-1);
      const match = await start(
        last?.type === "call" && last.name === "act" ? last.step : undefined,
      );
      this.#match = match;
      const keep = entries.findIndex((entry) => entry.step > match.steps);
      const [lost] = keep < 0 ? [] : entries.splice(keep);
      if (!lost) return { match, entries };
      this.append({ type: "rewind", side: lost.side, turn: lost.turn, keep });
    }
  }

  /** Each side before the first order. */
  startFacts(): Facts {
    const header = parseRecordHeader(endedLines(this.recordPath, 0, 1).toString());
    const { units, flags } = startPosition(header);
    const facts = header.scenario.sides.map(({ id }): [string, StoredSideFacts] => {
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
    if (this.#transcript !== undefined) closeSync(this.#transcript);
    this.#transcript = undefined;
  }
}
