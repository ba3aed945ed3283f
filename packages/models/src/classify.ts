/** Names the fault behind a server's error, from its status, headers and words. */
import type { IncomingHttpHeaders } from "node:http";
import { isRecord, tryParse } from "@lgeneral-bench/core";
import { type FaultCode, type ModelFault, modelFault } from "./fault.js";

export interface RequestFailure {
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
  /insufficient[_ ](quota|credits?|balance|funds)|credit balance|out of (budget|credits)|budget (has been )?exceeded|spend(ing)? limit|PerDay|per-day|key limit exceeded|account.{0,40}(suspended|not active|in arrears)|arrearage/i;
/** Also said of limits per minute, so it counts only without a word of waiting. */
const USED_UP = /quota|billing|usage.?limit|allowance|available balance/i;
const SLOW_DOWN = /rate.?limit|too many requests|throttl|slow.down|per.?minute|e\.g\. check quota/i;
const BAD_KEY =
  /api.?key (is )?(not valid|invalid|expired)|(invalid|incorrect)[_ ](x-)?api.?key|authentication[_ ]error|unauthorized|security token|could not load credentials/i;
const CONTEXT_FULL =
  /exceed_context_size|context size has been exceeded|context (length|window) of only|context the overflows|exceeds? (the )?context (length|size)|longer than the maximum model length|max_tokens must be at least 1|n_keep.{0,40}n_ctx|context (length|window|size) is only|exceeds? .{0,30}(context|maximum (allowed )?(input |sequence )?length|max_seq_len)|context (length|window|size|limit).{0,20}(exceeded|overflow)|input is too long|`inputs`.{0,60}must (be <=|have less than)/i;
const NO_TOOLS =
  /(not|n't) support.{0,30}\b(tools?|function)|\b(tools?|tool_choice|function.calling)\b.{0,60}(not (currently )?(supported|enabled|allowed|permitted)|unsupported|requires? --)|(unsupported|unknown|unrecognized).{0,40}\btools\b|support tool use/i;
const NO_MODEL =
  /model_not_found|\bmodel\b.{0,120}(not found|does not exist)|(invalid|unknown|no such) model|not a valid model|no models? (is )?loaded|no endpoints found|model.{0,80}(decommissioned|has been (deprecated|retired)|end of (its )?life)|"not_found_error".{0,40}model|models\/\S+ is not found/i;
const NO_MEMORY = /failed to load model|requires more system memory|insufficient system resources/i;
/** Sent with a 400, though the request is sound: by LM Studio, vLLM's gpt-oss parser and gateways. */
const PASSING =
  /model (has crashed|(is )?(un|re)loaded)|while expecting start token|remaining in message header|no models provided|no deployments available/i;
/** A filter on the input: OpenAI's, OpenRouter's, Azure's and Google's. */
const FILTERED = /(prompt|input) was flagged|content management policy|prompt blocked:/i;
/** Sent with a 500, though the same request will always fail: a chat template has refused it. */
const TEMPLATE_ERROR = /jinja|raise_exception|roles must alternate|template ?error/i;
const NOT_TLS = /SSL routines.*(wrong version number|packet length too long)/;
const BAD_CERTIFICATE = /self.signed|certificate|wrong version number|EPROTO\b/i;

/** Refusals that look like a wait or a lack of credit, but that only something else can cure. */
const INCURABLE: [words: RegExp, code: FaultCode, remedy?: string][] = [
  [
    /request too large.{0,300}(per min|TPM|per day)|exceeds? .{0,40}(per.minute|TPM) .{0,40}single request/is,
    "request_too_large",
  ],
  [
    /fewer max_tokens|can only afford/i,
    "quota",
    "Add credit, or lower the most tokens a reply (--sampling max_tokens=N): the provider sets aside the price of the longest reply.",
  ],
  [
    /quota.{0,300}\blimit: 0\b/is,
    "quota",
    "This account has no quota at all for this model. Turn on billing for it, or choose another model.",
  ],
  [
    /(country|region|territory|location).{0,30}(is )?not supported|not available in your (region|country)/i,
    "bad_request",
    "Use a provider that offers this model where you are.",
  ],
  [/organization must be verified/i, "bad_request", "Verify your organisation with the provider."],
  [
    /no endpoints (found|available).{0,80}(data policy|guardrail)/i,
    "model_not_found",
    "Allow more upstreams in the gateway's privacy settings.",
  ],
  [
    /no endpoints found that can handle the requested param|no allowed providers/i,
    "bad_request",
    "No upstream takes all of these settings. Leave out a sampling setting, or pin another upstream.",
  ],
];
/** OpenRouter's 402 while the credit is only set aside for other calls. */
const CREDIT_HELD = /in.flight/i;
/** What an upstream says of the request itself, which any other would say too. */
const OF_THE_REQUEST: FaultCode[] = ["context_full", "prompt_refused", "rate_limit"];

const HEADLINES: Partial<Record<FaultCode, string>> = {
  context_full: "The conversation does not fit the model's context",
  rate_limit: "The server limits the rate of requests",
  outage: "The server failed",
  auth: "The server refused the key",
  quota: "The account's quota or credit is used up",
  bad_address: "No model server answers at this address",
  model_not_found: "The server does not offer this model",
  tools_unsupported: "The server does not take tools for this model",
  request_too_large: "One request is more than the account may send in a minute",
  load_failed: "The server could not load the model",
  prompt_refused: "The provider's filter refused the prompt",
  bad_request: "The server refused the request",
};

export function classifyFailure(failure: RequestFailure): ModelFault {
  const error = errorIn(failure.text);
  const status = failure.status === 200 ? statusIn(error) : failure.status;
  const wait = retryAfterMs(failure);
  const relayed = relayedError(error);
  const [, fixed, remedy] =
    (!relayed &&
      !CREDIT_HELD.test(failure.text) &&
      INCURABLE.find(([words]) => words.test(failure.text))) ||
    [];
  const own = fixed ?? codeOf(failure, status, wait !== undefined);
  // The next attempt may go to another upstream, unless the user's own key chose this one.
  const mayPass = relayed && !relayed.isOwnKey && !OF_THE_REQUEST.includes(own);
  const code = mayPass || (relayed && own === "bad_request") ? "outage" : own;
  const headline =
    failure.status || code !== "outage" ? HEADLINES[code] : "No reply from the server";
  const redirect = status && status < 400 && "it redirects, and a key is never sent on";
  const plain = NOT_TLS.test(failure.text) && "it speaks http, and the address says https";
  const words = redirect || plain || relayed?.words || wordsOf(error, failure.text);
  const message = `${headline}${status ? ` (HTTP ${status})` : ""}${words && `: ${words}`}`;
  return modelFault(code, /[.!?]$/.test(message) ? message : `${message}.`, {
    ...(remedy && { remedy }),
    ...(status && { status }),
    ...(wait !== undefined && { retry_after_ms: wait }),
  });
}

function codeOf(
  failure: RequestFailure,
  status: number | undefined,
  namesWait: boolean,
): FaultCode {
  const { text } = failure;
  if (status === 402 && CREDIT_HELD.test(text)) return "rate_limit";
  if (isOverLimit(text)) return "request_too_large";
  if (status === 402 || NO_CREDIT.test(text)) return "quota";
  if (status === 401) return "auth";
  if (USED_UP.test(text) && !namesWait && !SLOW_DOWN.test(text)) return "quota";
  if (status === 429 || SLOW_DOWN.test(text)) return "rate_limit";
  if (failure.overflow || status === 413 || CONTEXT_FULL.test(text)) return "context_full";
  if (NO_TOOLS.test(text)) return "tools_unsupported";
  if (NO_MEMORY.test(text)) return "load_failed";
  if (FILTERED.test(text)) return "prompt_refused";
  if (PASSING.test(text)) return "outage";
  if (status === 501 || TEMPLATE_ERROR.test(text)) return "bad_request";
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

/** As in "Limit 6000, Requested 14368", where the request alone is over the limit. */
function isOverLimit(text: string): boolean {
  const [, limit, requested] = /\bLimit:? (\d+).{0,40}Requested:? ~?(\d+)/i.exec(text) ?? [];
  return Number(requested) > Number(limit);
}

/** OpenRouter passes on an upstream's error under its status, with the upstream's words inside. */
function relayedError(
  error: Record<string, unknown>,
): { words: string; isOwnKey: boolean } | undefined {
  const { provider_name: name, raw, is_byok } = Object(error.metadata);
  if (!/provider returned error/i.test(String(error.message)) && !(name && raw)) return undefined;
  const said = typeof raw === "string" ? raw : JSON.stringify(raw ?? error.message);
  const upstream = wordsOf({}, String(name ?? "an upstream")).slice(0, 60);
  return { words: `${upstream} said: ${wordsOf(errorIn(said), said)}`, isOwnKey: is_byok === true };
}

/** The error in a JSON body, however the server nests it. */
export function errorIn(text: string): Record<string, unknown> {
  const parsed = tryParse(text.slice(Math.max(0, text.search(/[[{]/))));
  const body = Array.isArray(parsed) ? parsed[0] : parsed;
  if (!isRecord(body)) return {};
  if (isRecord(body.error)) return body.error;
  // MiniMax has its own envelope.
  const message = body.message ?? body.error ?? body.detail ?? Object(body.base_resp).status_msg;
  return { ...body, message };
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
function retryAfterMs({ headers = {}, text }: RequestFailure): number | undefined {
  const after = headers["retry-after"] ?? /retryDelay\W+([\d.]+)s/.exec(text)?.[1];
  const ms = [
    Number(headers["retry-after-ms"]),
    Number(after || Number.NaN) * 1000,
    Date.parse(after ?? "") - Date.now(),
  ].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, Math.round(ms));
}
