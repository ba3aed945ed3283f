/** What a run is given, what it tells as it goes, and what it returns. */
import type { Agent, PlayEvent } from "@lgeneral-bench/harness";
import type { Server } from "@lgeneral-bench/models/servers";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { RunSettings } from "../folder/run-files.js";
import type { RunStatus } from "../folder/status-types.js";
import type { Host } from "../play/host.js";
import type { SuiteInput } from "../suite/schema.js";

/** A player of the caller's own. Its results are ranked apart from pi's. */
export interface OwnAgent {
  /** The name that its results go under. */
  model: string;
  /** What kind of agent it is, such as `mcp`. The default is `custom`. */
  agent?: string;
  /** Part of its entry. Change it with the agent, or the earlier one's games stand for the new one. */
  version?: string;
  /** The same for a hash of its code. */
  hash?: string;
  /** Called once for each game. `log` is a private file, where what it throws is written. */
  createAgent(game: { log: string }): Agent | Promise<Agent>;
  /** The default is 1. */
  gamesAtOnce?: number;
}

/** What belongs to this machine or this process, and is never written to the results folder. */
export interface LocalOptions {
  /** The server named `local`. */
  endpoint?: { baseUrl: string; keyEnv?: string };
  /** A shell command that plays each game, and the name that its results go under. */
  command?: { line: string; model?: string; cwd?: string; version?: string };
  /** An LGeneral data folder. */
  data?: string;
}

export interface DriveOptions extends LocalOptions {
  /** The results folder. */
  dir: string;
  /** They play beside the suite's models. */
  agents?: readonly OwnAgent[];
  /** The default is those of the user's servers file. */
  servers?: readonly Server[];
  /** Where the games are played. The default is this process. The caller closes it. */
  host?: Host;
  /** Stops the run at once. It can be resumed, and `done` resolves with its status. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** The clock that restricted hours are read from. */
  now?(): number;
}

export interface RunOptions extends DriveOptions, RunSettings {
  suite: SuiteInput;
  /**
   * In dollars, for all shards together. The run pauses before its calls could cost more. Without
   * it the run keeps the budget that it has, and null lifts that.
   */
  budget?: number | null;
}

export interface ResumeOptions extends DriveOptions {
  /** The run's id. */
  run: string;
}

/** Enough to tell a game from the others of its run. */
export interface GameLabel {
  id: string;
  model: string;
  opponent: string;
  track: string | null;
  scenario: string;
  side: string;
  seed: number;
  /** Where the protocol adapts, its level or size; null until earlier games have decided it. */
  level?: number | null | undefined;
}

export type RunEvent =
  /** The first event: the games and their estimated cost, before anything is paid for. */
  | { type: "planned"; status: RunStatus }
  | { type: "notice"; level: "info" | "warning" | "error"; message: string }
  | { type: "game_start"; game: GameLabel; continued: boolean }
  | { type: "game_event"; game: GameLabel; event: PlayEvent }
  /** `results` are the lines that were written: none for a game that was interrupted. */
  | { type: "game_end"; game: GameLabel; results: GameResult[] };

export interface RunSummary extends RunStatus {
  /** How many games this call has played to their score. */
  played: number;
  /** The scored results of the run's games, whenever they were played. */
  results: GameResult[];
  /** Every line of the folder's results as the run ended, which saves reading them again. */
  attempts: GameResult[];
  /** With `untilDecided`: what the test has found, in words. */
  verdict?: string;
}

export interface Run {
  id: string;
  status(): RunStatus;
  /** Rejects only if the run cannot go on at all, as on a full disk. */
  done: Promise<RunSummary>;
}
