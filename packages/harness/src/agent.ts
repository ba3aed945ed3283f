/** What an agent implements, and all that it is given. The benchmark's own agents get no more. */
import type { State } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import type {
  Answer,
  Call,
  Game,
  ImagineOptions,
  Reply,
  ReplyAnswer,
  ToolSpec,
  Variant,
} from "@lgeneral-bench/env";
import type { ModelFault } from "@lgeneral-bench/models";
import type { Tokens } from "@lgeneral-bench/scorer";
import type { TurnEnding } from "@lgeneral-bench/scorer/internal";
import type { EntryOf, TranscriptEntry } from "./transcript.js";

export interface Agent {
  /**
   * Plays one turn, which should finish with an `end_turn` call. If it returns before that, the
   * turn is ended for it. If it throws, the game stops unscored and can be continued.
   */
  playTurn(turn: Turn): Promise<void>;
  /**
   * Called once when `playGame` is done with the agent, however the game went. `closing` tells a
   * model the last news and the result.
   */
  leave?(state: State | undefined, closing: string): void | Promise<void>;
  /**
   * How its time is counted. `wall`, the default, is all the time between its calls. `calls` is the
   * same from the turn's opening on, but only a late call runs the time out. `replies` is what the
   * replies that it stores say they took.
   */
  readonly clock?: "wall" | "calls" | "replies";
}

export interface Turn {
  readonly side: string;
  /** 0 is the deployment turn. */
  readonly number: number;
  /** The system prompt. It is the same in every turn. */
  readonly prompt: string;
  readonly tools: readonly ToolSpec[];
  /** Empty for the plain game. */
  readonly variant: Readonly<Variant>;
  /** The side's view, kept current as calls are played. */
  readonly state: State;
  /** Whether the turn has ended, by `end_turn`, by a limit or with the game. */
  readonly over: boolean;
  /** Why it ended; undefined while it goes on, and if it was interrupted. */
  readonly ending: TurnEnding | undefined;
  /** Aborted when the agent must stop at once: its time is up, or the game is interrupted. */
  readonly signal: AbortSignal;
  /** For an agent that runs a model's tool loop itself. */
  readonly conversation: Conversation;
  /** The message that opens a conversation: the agent's notes, the news and the state. */
  opening(): string;
  /** Calls `get_state`, `act` or `end_turn`. A bad call is answered, not thrown. */
  call(name: string, args?: unknown): Promise<Answer>;
  /** Stores a model's reply, and then plays its calls. */
  reply(reply: string | AgentReply): Promise<ReplyAnswer>;
  /** Adds tokens that no stored reply accounts for. Counts that are left out are 0. */
  reportTokens(tokens: Partial<Tokens>): void;
  /** A game to try orders in, built from the side's view alone. It is closed with the real one. */
  imagine(options: ImagineOptions): Promise<Game>;
  /** One request of the REST API, as this side. Orders count and are stored as a call is. */
  request(method: string, path: string, body?: string): Promise<{ status: number; body: string }>;
  /** Gives the turn up, as a limit would end it. */
  giveUp(ending: "stalled" | "no_tool_calls"): void;
  /** Tells whoever is watching. It is not stored. */
  emit(event: AgentEvent): void;
}

export interface AgentReply extends Reply {
  thinking?: string;
  tokens?: Partial<Tokens>;
  /** Needed only with the clock `replies`. */
  seconds?: number;
  /** The name that the server answered under. */
  served_model?: string;
}

export type AgentEvent =
  | { type: "delta"; kind: "thinking" | "text"; text: string }
  /** The server failed, and the call will be made again after `seconds`, off the clock. */
  | { type: "retry"; fault: ModelFault; seconds: number };

export type StoredReply = Omit<EntryOf<"reply">, "type" | "id" | "side" | "turn" | "step" | "time">;

/** The steps of `Turn.reply` one by one, and what is needed to go on after an interruption. */
export interface Conversation {
  /** Each earlier turn that the variant `history` keeps, from its opening. */
  history(): readonly (readonly TranscriptEntry[])[];
  /** This turn as it is stored, from its last opening. Empty if a fresh opening is needed. */
  entries(): TranscriptEntry[];
  /** Whether the context has been full since the last accepted order. */
  readonly wasFull: boolean;
  /** Whether the game has had a notice with this code. */
  hasMet(code: string): boolean;
  secondsLeft(): number;
  /** Runs a call to the model once the game's gate allows it, and tells watchers of it. */
  ask<T>(work: () => Promise<T>): Promise<T>;
  store(reply: StoredReply): void;
  /** Plays the next call of the reply that was last stored. */
  answer(call: Call): Promise<Answer>;
  /** Applies the limits once a reply's calls are answered. Gives, and stores, any reminder. */
  endReply(): string | undefined;
  /** `context_full` starts a fresh conversation. `time_limit`, twice in a turn, ends it. */
  notice(code: string, message: string, seconds?: number): void;
}

/** Thrown by an agent whose model could not answer. The game's status is then `api_error`. */
export class ModelUnavailable extends CodedError {
  override readonly name = "ModelUnavailable";
}
