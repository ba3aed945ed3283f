/**
 * Where games are played. A run decides what is played and when; a host has the servers and their
 * keys. All that passes between them is plain JSON, so a host can be on other machines.
 */

import { CodedError } from "@lgeneral-bench/core";
import type { Variant } from "@lgeneral-bench/env";
import type { Agent, GameReport, GatePoint, PlayEvent } from "@lgeneral-bench/harness";
import type { ModelFault } from "@lgeneral-bench/models";
import type {
  CallingMode,
  Meter,
  Patience,
  RestrictedHours,
  Sampling,
  ThinkingLevel,
  ToolMode,
} from "@lgeneral-bench/models/internal";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { Entry, Tokens } from "@lgeneral-bench/scorer";

/** A model on a server, with its settings. It holds no address or key. */
export interface ModelChoice {
  server: string;
  id: string;
  thinking?: ThinkingLevel;
  tool_mode?: ToolMode;
  context_length?: number;
  sampling?: Sampling;
  load_profile?: string;
  load_context?: number;
  patience?: Partial<Patience>;
  /** These are all of its settings: the catalogue and the load profile fill in none. */
  exact?: boolean;
}

export type OfferedModel = Pick<ModelChoice, "id" | "tool_mode">;

export interface ServerInfo {
  name: string;
  /** Whether `games_at_once` was stated by the user, rather than being the default of its kind. */
  limit_stated: boolean;
  /** It may change during a run, as workers come and go. */
  games_at_once: number;
  /** It holds one model at a time, which must be loaded first. */
  loads_models: boolean;
  restricted_hours?: RestrictedHours;
}

/** All that is known of a model without calling it. */
export interface ModelInfo {
  /** `provider/id` */
  model: string;
  entry: Entry;
  dry_run: boolean;
  server: ServerInfo;
}

export interface CheckOutcome {
  /** Absent if the model can play. */
  fault?: ModelFault;
  tool_mode?: CallingMode;
  warnings: string[];
  /** Of each reply that was paid for. */
  tokens: Tokens[];
}

export type PlayerSpec =
  | { kind: "bot"; name: `bot/${string}` }
  | { kind: "dummy" }
  | { kind: "model"; choice: ModelChoice; entry: Entry }
  /** Only a host in the same process can play this one. */
  | { kind: "own"; createAgent(game: { log: string }): Agent | Promise<Agent> };

/** One attempt at a game. */
export interface Job {
  scenario: Scenario;
  seed: number;
  /** By side. */
  players: Record<string, PlayerSpec>;
  /** By side, for those that play one. */
  variants?: Record<string, Variant>;
  turn_seconds: number | null;
}

/** A job's tie to its run. These mean what they mean to the harness's `playGame`. */
export interface JobLink {
  /** Holds the game so far, and must hold all of it when `play` settles. */
  folder: string;
  signal: AbortSignal;
  gate(at: GatePoint): Promise<void>;
  onEvent(event: PlayEvent): void;
  /** That of the model which plays a side. */
  meter?(side: string): Meter;
}

/** The host failed, and neither the model nor the game did. The same call can simply be made again. */
export class HostLost extends CodedError {
  constructor(message: string) {
    super("host_lost", message);
  }
}

export interface ServerNews {
  /** `moved`: it has another address or key. */
  changes: { server: ServerInfo; moved: boolean }[];
  /** Why a changed servers file was not taken in. */
  problem?: string;
}

export interface Host {
  /** What has changed in the servers since the last call. Their models' settings stay as they were. */
  serverNews?(): Promise<ServerNews>;
  /** Stands for a server in the games that need none. */
  builtInServer(): ServerInfo;
  /** Calls no model. Throws for a name or setting that does not exist. */
  describe(choice: ModelChoice): Promise<ModelInfo>;
  /** Throws, with the nearest names, if the server lists its models and this is not among them. */
  confirm(choice: ModelChoice): Promise<void>;
  /** A server's chat models. A tool mode is given where the server tells it and the user has not. */
  listModels(server: string): Promise<OfferedModel[]>;
  /** For a server that loads models: loads this one, and checks what was loaded. */
  load(choice: ModelChoice, signal: AbortSignal): Promise<{ fault?: ModelFault }>;
  unload(server: string, ids: string[]): Promise<void>;
  /** Makes one small real tool call. */
  check(choice: ModelChoice, signal: AbortSignal, meter?: Meter): Promise<CheckOutcome>;
  play(job: Job, link: JobLink): Promise<GameReport>;
}
