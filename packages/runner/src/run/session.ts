/** What all parts of one command's work on one run share. */
import type { Holds } from "../folder/holds.js";
import type { Presence } from "../folder/presence.js";
import type { ResultIndex } from "../folder/read.js";
import type { RunSettings } from "../folder/run-files.js";
import type { Host } from "../play/host.js";
import type { RunEvent } from "./types.js";

type NoticeLevel = Extract<RunEvent, { type: "notice" }>["level"];

export interface Session {
  dir: string;
  run: string;
  settings: RunSettings;
  sequential: boolean;
  /** How long a server that gives no answer is tried again. */
  outageMinutes: number;
  /** It is going on from its files, so nobody may be watching. */
  resumed: boolean;
  host: Host;
  presence: Presence;
  holds: Holds;
  results: ResultIndex;
  /** Aborted by the caller, or by a fault that no game can outlive. */
  signal: AbortSignal;
  emit(event: RunEvent): void;
  notice(level: NoticeLevel, message: string): void;
  /** Appends to a file that other commands append to as well. */
  append(path: string, lines: readonly object[]): Promise<void>;
  /** The clock of restricted hours. */
  now(): number;
}

/** Stops a game or a check for now. It is nobody's fault, and nothing is recorded. */
export class Interrupted extends Error {}

/** Lets many wait for the next time that something has changed. */
export class Pulse {
  private waiting: (() => void)[] = [];

  next(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  beat(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}
