/** What `status`, the terminal's progress and the web app show. All of it is plain JSON. */
import type { Entry } from "@lgeneral-bench/scorer";
import type { GameMetrics, GradedOutcome, Status } from "@lgeneral-bench/scorer/internal";
import type { Fault, ServerProgress } from "./run-files.js";

export const GAME_STATES = [
  "running",
  /** Its turn has not come, its server is restricted, or no command is playing the run. */
  "queued",
  "paused",
  /** It stopped on a fault that was not the model's, and waits for `retry` or `resume`. */
  "failed",
  "skipped",
  "cancelled",
  "scored",
] as const;
export type GameState = (typeof GAME_STATES)[number];

/** The name under which games that need no server are grouped. */
export const BUILT_IN = "built-in";

export interface GameStatus {
  /** Also the name of its folder under games/. */
  id: string;
  state: GameState;
  model: string;
  entry: Entry;
  server: string;
  opponent: string;
  protocol: string | null;
  track: string | null;
  scenario: string;
  side: string;
  seed: number;
  /** Where the protocol adapts, its level or size; null until earlier games have decided it. */
  level?: number | null | undefined;
  /** 0 before it begins. */
  turn: number;
  turns: number;
  /** The model's share of what both sides have achieved, from 0 to 1. */
  standing: number | null;
  /** The standing at the start of each turn; empty once the game is scored. */
  trend: number[];
  /** Its points or, in an arena, those that it would get if it ended now. */
  points: number | null;
  /** How long the turn in progress has lasted. */
  turn_seconds: number | null;
  /** Turn times, refusals, repeats, turn endings and tokens so far. */
  metrics: GameMetrics | null;
  /** In dollars; null at an unknown price. */
  spend: number | null;
  /** The model's latest words or the latest fault. Anyone may have written it: show it as text. */
  message: string | null;
  /** What it is waiting out or has stopped on, until its model next answers. */
  fault: string | null;
  /** Of its latest result. */
  status: Status | null;
  outcome: GradedOutcome | null;
}

export type GameCounts = Record<GameState | "total", number>;

export interface ServerStatus extends ServerProgress {
  counts: GameCounts;
}

export type RunState =
  | "running"
  | "paused"
  | "cancelled"
  /** Games are owed, and no command is playing them. */
  | "stopped"
  | "done";

export interface RunStatus {
  id: string;
  name: string;
  origin: string | null;
  started_at: string;
  state: RunState;
  /** Why it paused itself. */
  reason: string | null;
  /** What has stopped it or some of its games or, failing that, what it is waiting out. */
  fault: Fault | null;
  /** Whether a living command is playing it, or is waiting for it to be resumed. */
  driven: boolean;
  counts: GameCounts;
  /** In dollars: what its games have cost, and will have when done. Null at an unknown price. */
  spend: number | null;
  estimate: number | null;
  /** The part of `spend` for which no server gave counts. Under a budget it is the worst case. */
  unreported: number;
  /** Of a shard, its own share. */
  budget: number | null;
  /** Null unless it is running, and no server is failing. */
  seconds_left: number | null;
  servers: ServerStatus[];
  games: GameStatus[];
}
