/** The ways in which a server fails to give a model's answer. None of them may become a score. */
import { CodedError } from "@lgeneral-bench/core";

/**
 * Who must act on a fault:
 * - `fresh_conversation`: the harness; the turn goes on with a new conversation.
 * - `back_off`: the scheduler; the server may recover, so it gets fewer games, later.
 * - `stop_model`: the user; no game of this model can go on until a setting changes.
 * - `stop_server`: the user; the same for every model of this server.
 */
export type FaultAction = "fresh_conversation" | "back_off" | "stop_model" | "stop_server";

export const FAULT_ACTIONS = {
  context_full: "fresh_conversation",
  rate_limit: "back_off",
  outage: "back_off",
  no_progress: "back_off",
  auth: "stop_server",
  quota: "stop_server",
  bad_address: "stop_server",
  model_not_found: "stop_model",
  wrong_model: "stop_model",
  tools_unsupported: "stop_model",
  context_too_small: "stop_model",
  prompt_truncated: "stop_model",
  output_cap: "stop_model",
  request_too_large: "stop_model",
  load_failed: "stop_model",
  prompt_refused: "stop_model",
  bad_request: "stop_model",
} as const satisfies Record<string, FaultAction>;

export type FaultCode = keyof typeof FAULT_ACTIONS;

/** Plain JSON, safe to store and print: it holds no key, address or control character. */
export interface ModelFault {
  code: FaultCode;
  action: FaultAction;
  /** What happened, with the server's own words. */
  message: string;
  /** What the user can do about it. */
  remedy: string;
  /** The HTTP status, or the one that the body of a 200 named. */
  status?: number;
  /** How long the server asked to be left alone. */
  retry_after_ms?: number;
}

const REMEDIES: Record<FaultCode, string> = {
  context_full: "Give the model a longer context.",
  rate_limit: "Try again later, or with fewer games at once (--parallel).",
  outage: "Check that the server is running.",
  no_progress: "Check the server, or allow a slow one more time (--silence-seconds).",
  auth: "Check the key.",
  quota: "Add credit, or wait for the quota to renew.",
  bad_address: "Check the server's address: it usually ends in /v1.",
  model_not_found: "Check the model's id, and that this server and key offer it.",
  wrong_model: "Load the model that was asked for, or name the one that answers.",
  tools_unsupported:
    "Set the tool mode to text (--tool-mode text), or to schema for a small model, or turn on tool calling in the server.",
  context_too_small:
    "Raise the context length: llama.cpp -c, OLLAMA_CONTEXT_LENGTH, vLLM --max-model-len, or LM Studio's load profile (--load-context).",
  prompt_truncated:
    "Raise the context length: OLLAMA_CONTEXT_LENGTH, llama.cpp -c, or LM Studio's load profile (--load-context).",
  output_cap:
    "Raise the server's output limit (llama.cpp -n, Ollama num_predict, vLLM max_new_tokens) or its context length, or make the limit part of the entry by setting the most tokens a reply (--sampling max_tokens=N).",
  request_too_large:
    "Waiting will not help. Providers count the output limit too, so lower the most tokens a reply (--sampling max_tokens=N), or raise the account's limit.",
  load_failed: "Lower the load profile's context length or GPU offload, or free some memory.",
  prompt_refused:
    "The model never saw the prompt. Try again, or relax the provider's filter: the game is about war.",
  bad_request: "Check the thinking level and sampling settings against the server's documentation.",
};

export function modelFault(
  code: FaultCode,
  message: string,
  details: Partial<Pick<ModelFault, "remedy" | "status" | "retry_after_ms">> = {},
): ModelFault {
  return { code, action: FAULT_ACTIONS[code], message, remedy: REMEDIES[code], ...details };
}

export function formatFault(fault: ModelFault): string {
  return `${fault.message} ${fault.remedy}`;
}

/** A fault of a call that is not a reply, such as listing or loading models. */
export class FaultError extends CodedError {
  declare readonly code: FaultCode;

  constructor(readonly fault: ModelFault) {
    super(fault.code, formatFault(fault));
  }
}
