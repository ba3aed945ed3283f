/** What `playGame` is given, what it tells as it goes, and what it returns. */
import type { Result } from "@lgeneral-bench/client";
import type { Variant } from "@lgeneral-bench/env";
import type { Match, Pool } from "@lgeneral-bench/launcher";
import type { ModelFault } from "@lgeneral-bench/models";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { Facts, TurnMetrics } from "@lgeneral-bench/scorer";
import type { GameMetrics, Status } from "@lgeneral-bench/scorer/internal";
import type { Agent, AgentEvent } from "./agent.js";
import type { TranscriptEntry } from "./transcript.js";

/** `human` is any outside client, which gets its address and token from the `engine` event. */
export type Player = Agent | `bot/${string}` | "human";

export interface PlayOptions {
  scenario: Scenario;
  /** The default is 1. */
  seed?: number;
  /** By side. A side that is left out is played by `bot/cpu`. */
  players: Readonly<Record<string, Player>>;
  /** Holds the record and the transcript. A game that is already there is continued. */
  folder: string;
  /** By side, for those whose agent is told the game in another way than the plain one. */
  variants?: Readonly<Record<string, Variant | undefined>>;
  limits?: PlayLimits;
  /** Stops the game at once: `playGame` rejects with the reason, and the game can be continued. */
  signal?: AbortSignal;
  /**
   * Awaited, off the clock, before each turn of an agent and before each model call. If it throws,
   * `playGame` rejects with that error, and the game can be continued.
   */
  gate?(at: GatePoint): void | Promise<void>;
  onEvent?(event: PlayEvent): void;
  /** An engine that the caller launched on the folder's record, and will stop itself. */
  engine?: { match: Match };
  /** Where the game is played otherwise. The default is the pool that the whole process shares. */
  pool?: Pick<Pool, "start">;
  /** Serves the game over REST, as is always done for a `human`. The `engine` event says where. */
  serve?: boolean;
}

export interface PlayLimits {
  /** Of an agent's own time. The default is 1,800; null is no limit. */
  turnSeconds?: number | null;
  /** Turns running with no accepted order that make a DNF. The default is 3; null is never. */
  idleTurns?: number | null;
}

export interface GatePoint {
  before: "turn" | "model_call";
  side: string;
  turn: number;
}

/** Each transcript entry, once it is stored, and what is told but not stored. */
export type PlayEvent =
  | TranscriptEntry
  /** The game is served over REST. */
  | { type: "engine"; url: string; tokens: Record<string, string> }
  /** Every `model_start` has its `model_end`, which comes after the `reply` if there was one. */
  | { type: "model_start" | "model_end"; side: string; turn: number }
  | (AgentEvent & { side: string; turn: number });

export interface GameReport {
  /** Null unless the game was played to its result. */
  result: Result | null;
  /** Each side before the first order; null if the game never started. */
  start: Facts | null;
  /** For every side of the scenario. Those of bots and humans have no turns. */
  sides: Record<string, SideReport>;
}

export interface SideReport {
  status: Status;
  /** Why the status is not `finished`. */
  error?: { code: string; message: string };
  /** With `api_error` from the pi agent: what the server did, and who must act on it. */
  fault?: ModelFault;
  /** Another side did not finish, which stopped the game. */
  forfeit?: true;
  /** The turns played to an ending, over all attempts. */
  turns: TurnMetrics[];
  /** Their sum, with the tokens of an unfinished turn. */
  metrics: GameMetrics;
  served_model?: string;
  /** The providers behind a gateway that served its replies. */
  upstreams?: string[];
  /** The model's own sampling settings, where they had to be sent. */
  own_sampling?: Record<string, number>;
}
