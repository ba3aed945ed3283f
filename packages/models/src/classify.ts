/** Names the fault behind a server's error, from its status, headers and words. */
import type { IncomingHttpHeaders } from "node:http";
import { isRecord, tryParse } from "@lgeneral-bench/core";
import { type FaultCode, type ModelFault, modelFault } from "./fault.js";

export interface Failure {
  /** Absent if the server was never reached. */
  status?: number;
  headers?: IncomingHttpHeaders;
  /** The error's body, or the client's message if there was none. */
  text: string;
  /** Whether pi knows the words as those of a full context. */
  overflow?: boolean;
}

const SHOWN_LENGTH = 300;

const NO_CREDIT =
  /insufficient[_ ](quota|credits?|balance|funds)|credit balance|out of (budget|credits)|budget (has been )?exceeded|spend(ing)? limit|PerDay/i;
/** Also said of limits per minute, so it counts only without a word of waiting. */
const USED_UP = /quota|billing|usage.?limit|allowance|available balance/i;
const SLOW_DOWN = /rate.?limit|too many requests|throttl|slow.down|per.?minute|e\.g\. check quota/i;
const BAD_KEY =
  /api.?key (is )?(not valid|invalid|expired)|(invalid|incorrect)[_ ](x-)?api.?key|authentication[_ ]error|unauthorized|security token|could not load credentials/i;
const CONTEXT_FULL =
  /exceed_context_size|context size has been exceeded|context (length|window) of only|context the overflows|exceeds? (the )?context (length|size)|longer than the maximum model length|max_tokens must be at least 1|n_keep.{0,40}n_ctx/i;
const NO_TOOLS =
  /(not|n't) support.{0,30}\b(tools?|function)|\b(tools?|tool_choice|function.calling)\b.{0,60}(not (currently )?(supported|enabled|allowed|permitted)|unsupported|requires? --)|(unsupported|unknown|unrecognized).{0,40}\btools\b|support tool use/i;
const NO_MODEL =
  /model_not_found|\bmodel\b.{0,120}(not found|does not exist)|(invalid|unknown|no such) model|not a valid model|no models? (is )?loaded|no endpoints found|"not_found_error".{0,40}model|models\/\S+ is not found/i;
const NO_MEMORY = /failed to load model|requires more system memory|insufficient system resources/i;
/** Sent with a 400, though the request is sound: LM Studio's lost model, and vLLM's gpt-oss parser. */
const PASSING =
  /model (has crashed|(is )?(un|re)loaded)|while expecting start token|remaining in message header/i;
/** A filter on the input: OpenAI's, OpenRouter's, Azure's and Google's. */
const FILTERED = /(prompt|input) was flagged|content management policy|prompt blocked:/i;
const NOT_TLS = /SSL routines.*(wrong version number|packet length too long)/;
const BAD_CERTIFICATE = /self.signed|certificate|wrong version number|EPROTO\b/i;

const HEADLINES: Partial<Record<FaultCode, string>> = {
  context_full: "The conversation does not fit the model's context",
  rate_limit: "The server limits the rate of requests",
  outage: "The server failed",
  auth: "The server refused the key",
  quota: "The account's quota or credit is used up",
  bad_address: "No model server answers at this address",
  model_not_found: "The server does not offer this model",
  tools_unsupported: "The server does not take tools for this model",
  load_failed: "The server could not load the model",
  prompt_refused: "The provider's filter refused the prompt",
  bad_request: "The server refused the request",
};

export function classifyFailure(failure: Failure): ModelFault {
  const error = errorIn(failure.text);
  const status = failure.status === 200 ? statusIn(error) : failure.status;
  const wait = retryAfterMs(failure);
  const code = codeOf(failure, status, wait !== undefined);
  const headline =
    failure.status || code !== "outage" ? HEADLINES[code] : "No reply from the server";
  const redirect = status && status < 400 && "it redirects, and a key is never sent on";
  const plain = NOT_TLS.test(failure.text) && "it speaks http, and the address says https";
  const words = redirect || plain || wordsOf(error, failure.text);
  const message = `${headline}${status ? ` (HTTP ${status})` : ""}${words && `: ${words}`}`;
  return modelFault(code, /[.!?]$/.test(message) ? message : `${message}.`, {
    ...(status && { status }),
    ...(wait !== undefined && { retry_after_ms: wait }),
  });
}

function codeOf(failure: Failure, status: number | undefined, namesWait: boolean): FaultCode {
  const { text } = failure;
  if (status === 402 || NO_CREDIT.test(text)) return "quota";
  if (status === 401) return "auth";
  if (USED_UP.test(text) && !namesWait && !SLOW_DOWN.test(text)) return "quota";
  if (status === 429 || SLOW_DOWN.test(text)) return "rate_limit";
  if (failure.overflow || status === 413 || CONTEXT_FULL.test(text)) return "context_full";
  if (NO_TOOLS.test(text)) return "tools_unsupported";
  if (NO_MEMORY.test(text)) return "load_failed";
  if (FILTERED.test(text)) return "prompt_refused";
  if (PASSING.test(text)) return "outage";
  if (status && (status >= 500 || [408, 409, 425, 499].includes(status))) return "outage";
  if (NO_MODEL.test(text)) return "model_not_found";
  if (status === 403 || BAD_KEY.test(text)) return "auth";
  if (status)
    return status < 400 || status === 404 || status === 405 ? "bad_address" : "bad_request";
  const isPage = failure.headers?.["content-type"]?.includes("html");
  return isPage || /unexpected endpoint/i.test(text) || BAD_CERTIFICATE.test(text)
    ? "bad_address"
    : "outage";
}

/** The error in a JSON body, however the server nests it. */
export function errorIn(text: string): Record<string, unknown> {
  const parsed = tryParse(text.slice(Math.max(0, text.search(/[[{]/))));
  const body = Array.isArray(parsed) ? parsed[0] : parsed;
  if (!isRecord(body)) return {};
  if (isRecord(body.error)) return body.error;
  return { ...body, message: body.message ?? body.error ?? body.detail };
}

/** A gateway that has already said 200 puts the true status in the error. */
function statusIn(error: Record<string, unknown>): number | undefined {
  return [error.code, error.status, error.status_code]
    .map(Number)
    .find((code) => code >= 400 && code < 600);
}

function wordsOf(error: Record<string, unknown>, text: string): string {
  const words = typeof error.message === "string" ? error.message : text;
  const line = words
    .slice(0, 10 * SHOWN_LENGTH)
    .replace(/^Connection error\.: /, "")
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, " ")
    .trim();
  if (/^<(!doctype|html)/i.test(line)) return "a web page";
  return line.length > SHOWN_LENGTH ? `${line.slice(0, SHOWN_LENGTH)}…` : line;
}

/** From `Retry-After` in seconds or as a date, OpenAI's `retry-after-ms`, or Google's `retryDelay`. */
function retryAfterMs({ headers = {}, text }: Failure): number | undefined {
  const after = headers["retry-after"] ?? /retryDelay\W+([\d.]+)s/.exec(text)?.[1];
  const ms = [
    Number(headers["retry-after-ms"]),
    Number(after || Number.NaN) * 1000,
    Date.parse(after ?? "") - Date.now(),
  ].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, Math.round(ms));
}
