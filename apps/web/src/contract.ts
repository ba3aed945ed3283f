/** What the server sends the page. Types only, so that the page takes in none of the server. */
import type { GameEvent, Position, RecordResult, RecordStep, State } from "@lgeneral-bench/client";
import type { TranscriptEntry } from "@lgeneral-bench/harness/transcript";
import type { ThinkingLevel, ToolMode, WEEKDAYS } from "@lgeneral-bench/models/internal";
import type { Server, Suite } from "@lgeneral-bench/runner";
import type { GameStatus, RunStatus } from "@lgeneral-bench/runner/folder";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { ORDER_KINDS } from "@lgeneral-bench/scenarios/internal";
import type { NamedEntry, PracticalWeights, ProtocolName } from "@lgeneral-bench/scorer";
import type {
  BoardDivision,
  GameMetrics,
  GradedOutcome,
  Status,
} from "@lgeneral-bench/scorer/internal";

export interface AppInfo {
  /** Started by `play`, which serves no other page. */
  only_play: boolean;
}

export interface RunHead extends Omit<RunStatus, "games" | "fault"> {
  /** Why the app could not go on playing it. */
  fault: string | null;
}

/** A game as lists show it. */
export interface GameRow
  extends Pick<
    GameStatus,
    | "id"
    | "state"
    | "server"
    | "opponent"
    | "scenario"
    | "side"
    | "seed"
    | "turn"
    | "turns"
    | "standing"
    | "trend"
    | "points"
    | "turn_seconds"
    | "spend"
    | "message"
    | "fault"
    | "status"
    | "outcome"
  > {
  name: string;
  /** Where its protocol adapts, the step of the scale that it is played at, once that is known. */
  step: { unit: string; level: number | null } | null;
  /** Null until a turn has been played. */
  conduct: {
    mean_seconds: number | null;
    refused: number;
    repeats: number;
    clean: number;
    turns: number;
  } | null;
}

/** What the command would have printed while it played the run. */
export interface Notice {
  time: string;
  message: string;
}

export interface RunDetail extends RunHead {
  /** The latest first. Only for a run that this app has played since it started. */
  notices: Notice[];
  games: GameRow[];
}

export interface Note {
  text: string;
  /** Something is wrong; otherwise it is only a reason to wait. */
  fault: boolean;
}

export interface GameInfo extends Pick<GameRow, "step"> {
  /** The run that still owes it. */
  run: string | null;
  /** What holds it up, or why it did not finish. */
  note: Note | null;
  name: string;
  opponent: string;
  scenario: string;
  /** The side that `name` plays. */
  side: string;
  seed: number | null;
  /** Whether more orders may come. */
  live: boolean;
  state: GameStatus["state"];
  status: Status | null;
  outcome: GradedOutcome | null;
  points: number | null;
}

/** The whole lines that a file has gained. */
export interface Tail<Line> {
  lines: Line[];
  /** The byte to ask from next time. */
  next: number;
  /** The file was cut or replaced, so these lines are from its start. */
  restarted: boolean;
  /** The file goes on: ask again at once. */
  more: boolean;
}

export type { TranscriptEntry };

/** An entry over its saved games and those in progress, whatever their protocol. */
export interface ComparisonRow {
  id: NamedEntry["id"];
  name: string;
  saved: number;
  running: number;
  totals: GameMetrics;
}

export interface ModelsView {
  divisions: BoardDivision[];
  practical_weights: PracticalWeights;
  comparison: ComparisonRow[];
}

export interface ModelView {
  named: NamedEntry;
  /** In words. */
  settings: string[];
  games: GameRow[];
}

export interface ListedScenario {
  name: string;
  /** What a suite or a request calls it. */
  ref: string;
  sides: string[];
  summary: string;
}

/** A draft that is a valid file. */
export interface CheckedScenario {
  scenario: Scenario;
  /** Why it cannot be played. */
  problems: string[];
}

export interface Balance {
  games: number;
  outcomes: { winner: string | null; label: string; games: number }[];
}

/** A file of the folder's suites/: its suite, or why it cannot be read. */
export interface SavedSuite {
  file: string;
  suite?: Suite;
  fault?: string;
}

export interface ServersView {
  path: string;
  servers: Server[];
  /** The `key_env` variables that are not set where the app runs. */
  unset: string[];
}

/** The choices that forms offer, which are known to libraries too large for the page. */
export interface Choices {
  protocols: {
    name: ProtocolName;
    summary: string;
    tracks: string[];
    /** The usual length of a run, where the protocol adapts; null for a ladder. */
    games: number | null;
  }[];
  thinking: readonly ThinkingLevel[];
  tool_modes: readonly ToolMode[];
  server_kinds: readonly Server["kind"][];
  weekdays: typeof WEEKDAYS;
  order_kinds: typeof ORDER_KINDS;
  /** The reference players, then `server/id` for each model in a server's catalogue. */
  models: string[];
}

/** A human's game on disk. */
export interface SavedGame {
  id: string;
  scenario: string;
  /** Null for a model whose name was not kept. */
  opponent: string | null;
  /** The human's. */
  side: string;
  turn: number;
  turns: number;
  result: RecordResult | null;
  played_at: string;
}

/** Another side's order, as far as the human saw it. */
export type SeenStep = Pick<RecordStep, "progress" | "views" | "result">;

/** A human's game: only what the human's side may know. */
export interface PlayView {
  id: string;
  opponent: string;
  opponent_side: string;
  state: State;
  /** The latest events that the human saw. */
  log: GameEvent[];
  /** How many of them came with the human's last order, or after it. */
  recent: number;
  /** What the others have done since the human's last order. `round` counts the orders up to it. */
  watch: { round: number; start: Position; steps: SeenStep[] } | null;
  /** In the human's present turn. */
  orders_given: number;
  /** How long the opponent has thought in this turn; null on the human's. */
  thinking_seconds: number | null;
  /** Why the opponent has stopped, or is waiting to try again. */
  fault: { message: string; stopped: boolean } | null;
}
