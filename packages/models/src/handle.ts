/** A model that is ready to answer, and what each answer reports. */
import type { Api, AssistantMessage, Context, Model } from "@earendil-works/pi-ai";
import type { ModelFault } from "./fault.js";
import type { Meter } from "./meter.js";
import type { CallingMode, ModelSpec, Sampling } from "./spec.js";

/** How long a failing server is given before a call ends with its fault. */
export interface Patience {
  /** Further attempts after a rate limit, an outage or a broken stream. */
  retries: number;
  /** The first wait between attempts. It doubles each time, unless the server names its own. */
  retry_seconds: number;
  /** How long a server may send no token. Keep-alive comments and empty chunks do not count. */
  no_progress_seconds: number;
}

export interface OpenOptions {
  patience?: Partial<Patience>;
  /** Where keys and the folder of the user's pi install are looked up. Default `process.env`. */
  env?: NodeJS.ProcessEnv;
}

/** A pause before the next attempt. It is off the model's clock, as the failed attempt is. */
export interface Wait {
  fault: ModelFault;
  ms: number;
  /** The number of the attempt that failed, from 1. */
  attempt: number;
}

export interface ModelCallOptions {
  signal?: AbortSignal;
  /** The model's own time that is left, asked at the start of each call. */
  timeLeftMs?: () => number;
  /** Calls that share a prefix should share this, so that they reach the same prompt cache. */
  cacheKey?: string;
  /** Is asked before each request to the server, and told what it cost. */
  meter?: Meter;
  onWait?: (wait: Wait) => void;
  /** Text as it arrives, for display only: a failed attempt may have sent some too. */
  onDelta?: (kind: "text" | "thinking", text: string) => void;
}

export interface CallReport {
  /** The model's own time: that of the attempt that gave the answer. */
  model_ms: number;
  /** Failed attempts, and the pauses between them. */
  wait_ms: number;
  attempts: number;
  /** Calls that were found in the text or the reasoning, or whose JSON had to be repaired. */
  recovered: number;
  /** The name that the server answered under, if it gave one. */
  served_model?: string;
  /** False if the server gave no token counts, so that `usage` is unknown rather than zero. */
  usage_reported: boolean;
  /** The model or its provider's filter declined to answer. `stopReason` is `stop`. */
  refusal?: true;
  /** The server could not parse the model's call, and said so as an error. It counts as a reply. */
  unparsed?: true;
  /** The model was still writing when `timeLeftMs` ran out. `stopReason` is `aborted`. */
  time_limit?: true;
  /** With a `fault` of the output limit or the context: the model wrote at length, and made no call. */
  rambled?: true;
  /** Set exactly when `stopReason` is `error`. The reply then has no content. */
  fault?: ModelFault;
}

export interface ServedMessage extends AssistantMessage {
  /** Who served the reply behind a gateway such as OpenRouter. */
  upstream?: string;
  /** The model's own sampling settings, where they had to be sent for the server to use them. */
  own_sampling?: Sampling;
}

/**
 * A whole reply, as plain JSON that can be stored and sent back later. `usage` covers every attempt.
 * With `stopReason: "length"` the model used up its own output limit: tell it, and go on.
 */
export interface ModelReply extends ServedMessage {
  report: CallReport;
}

export interface ModelHandle {
  spec: ModelSpec;
  /** Set for an Anthropic subscription, with which pi puts a line of its own before the prompt. */
  login?: "subscription";
  /** For the `model` of pi's agent loop. */
  model: Model<Api>;
  /** One reply, with retries, tool mode and call recovery applied. Never rejects for a fault. */
  reply(context: Context, options?: ModelCallOptions): Promise<ModelReply>;
}

/** The outcome of one small real tool call. */
export type ModelCheck = {
  /** Facts that the user should know, such as that the model made no call. They stop nothing. */
  warnings: string[];
  /** The replies that were paid for. */
  replies: ModelReply[];
} & (
  | {
      ok: true;
      /** The spec to play and record: tool mode `auto` is settled. */
      spec: ModelSpec & { tool_mode: CallingMode };
    }
  | { ok: false; fault: ModelFault }
);
