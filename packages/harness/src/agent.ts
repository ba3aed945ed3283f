/** What an agent implements, and what it is given for each turn. */

import type { State } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";

export interface Agent {
  /**
   * Plays one turn, which should finish with an `end_turn` call. If it returns before that, the
   * turn is ended for it. If it throws, the game stops unscored and can be continued.
   */
  playTurn(turn: Turn): Promise<void>;
  /** Called once when `playGame` is done with the agent, however the game went. */
  leave?(state: State | undefined): void | Promise<void>;
}

export interface Turn {
  readonly side: string;
  /** 0 is the deployment turn. */
  readonly number: number;
  /** The system prompt. It is the same in every turn. */
  readonly prompt: string;
  /** The side's view, kept current as calls are played. */
  readonly state: State;
  /** Whether the turn has ended, by `end_turn`, by a limit or with the game. */
  readonly over: boolean;
  /** Aborted when the agent must stop at once: its time is up, or the game is interrupted. */
  readonly signal: AbortSignal;
  /** The message that opens a conversation: the agent's notes, the news and the state. */
  opening(): string;
  /** Calls `get_state`, `act` or `end_turn`. A bad call is answered, not thrown. */
  call(name: string, args?: unknown): Promise<ToolReply>;
}

export interface ToolReply {
  text: string;
  refused: boolean;
}

/** Thrown by an agent whose model could not answer. The game's status is then `api_error`. */
export class ModelUnavailable extends CodedError {
  override readonly name = "ModelUnavailable";
}
