/**
 * A request that is bounded before it is sent and charged afterwards. A budget may lower the limit
 * on its output, but that never decides a reply: one that reaches it is asked for again with more.
 */
import type { Message } from "@earendil-works/pi-ai";
import { thinkingBudgetForLevel } from "@earendil-works/pi-ai/api/simple-options";
import { noTokens } from "@lgeneral-bench/scorer/internal";
import { type AttemptOptions, attempt, type RequestAttempt } from "./attempt.js";
import type { Bound, Charge } from "./meter.js";
import type { Route } from "./route.js";
import { promptTokens, tokensOf } from "./tokens.js";

const LEAST_OUTPUT = 1024;
/** For what a chat template adds, and the instructions that some providers put before tools. */
const TEMPLATE_TOKENS = 1024;
const BYTES_PER_TOKEN = 3;
/** Servers count a few tokens fewer than they were allowed. */
const NEARLY = 0.9;
/** A gateway has given up on a request that its model may have finished. */
const TIMED_OUT = [408, 499, 504, 524];
/** A server that fails this late may have had its model at work. */
const LATE_FAILURE_MS = 10_000;
const NEVER_CONNECTED = /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)\b/;

/** `onSent` is given each request's outcome, those that were made again included. */
export async function meteredAttempt(
  route: Route,
  messages: Message[],
  options: AttemptOptions,
  onSent: (result: RequestAttempt) => void,
): Promise<RequestAttempt> {
  const { meter, signal } = options;
  const thinking = thinkingBeside(route);
  const own = options.maxTokens ?? route.options.maxTokens;
  const input = meter ? mostInput(messages) : 0;
  const output = own === undefined ? route.model.maxTokens || null : own + thinking;
  /** The highest limit of ours that has cut the reply, and the lowest that the server has refused. */
  let [cutAt, refusedAt] = [0, Number.POSITIVE_INFINITY];
  for (;;) {
    const ceiling = Math.floor((cutAt + refusedAt) / 2);
    const most = ceiling < (output ?? Infinity) ? ceiling : output;
    const least = Math.min(thinking + Math.max(LEAST_OUTPUT, 2 * cutAt), most ?? Infinity);
    let allowed: number | null | undefined;
    try {
      allowed = await meter?.allow({ input, output: most, least } satisfies Bound);
    } catch (error) {
      if (!signal?.aborted) throw error;
      return { outcome: "aborted", ms: 0 };
    }
    const limit = allowed && allowed < (output ?? Infinity) ? allowed - thinking : undefined;
    const bounded = allowed ? { bounded: { limit }, maxTokens: limit ?? options.maxTokens } : {};
    const result = await attempt(route, messages, { ...options, ...bounded });
    onSent(result);
    // Close under what the server refuses, the limit is the server's own.
    const isWorthRaising = (limit ?? 0) < refusedAt * 0.75;
    const isCut = limit !== undefined && reached(result, limit) && isWorthRaising;
    const isAskedAgain = isCut || result.outcome === "overrun";
    meter?.charge(chargeOf(result, messages, isAskedAgain));
    if (result.mended) continue;
    if (limit === undefined) return result;
    if (isAskedAgain) cutAt = limit;
    else if (output === null && limit > LEAST_OUTPUT + cutAt && refuses(result)) refusedAt = limit;
    else return result;
  }
}

/** Where Claude thinks by a budget, pi adds that to the limit which it is given. */
function thinkingBeside({ model, options: { reasoning } }: Route): number {
  const adds =
    model.api === "anthropic-messages"
      ? !Object(model.compat).forceAdaptiveThinking
      : model.api === "bedrock-converse-stream";
  return adds && reasoning ? thinkingBudgetForLevel(reasoning) : 0;
}

function bytesOf(messages: readonly Message[]): number {
  const sent = messages.map((message) => (message.role === "system" ? message : message.content));
  return Buffer.byteLength(JSON.stringify(sent));
}

/** No token is shorter than a byte. Up to the last reply, the server has given its own count. */
function mostInput(messages: readonly Message[]): number {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const last = messages[at];
  const known = last?.role === "assistant" && promptTokens(last.usage) > 0;
  const before = known ? last.usage.totalTokens : 0;
  return TEMPLATE_TOKENS + before + bytesOf(before > 0 ? messages.slice(at) : messages);
}

/** Without the server's count, the limit is taken to have been ours. */
function reached({ outcome, message }: RequestAttempt, limit: number): boolean {
  if (outcome !== "answered" || message?.stopReason !== "length") return false;
  return (message.usage.output || limit) >= limit * NEARLY;
}

/** A server whose own limit is unknown may refuse ours, as more than its model or context allows. */
function refuses({ fault }: RequestAttempt): boolean {
  return ["bad_request", "context_full", "context_too_small"].includes(fault?.code ?? "");
}

function chargeOf(result: RequestAttempt, messages: readonly Message[], isCut: boolean): Charge {
  const { outcome, message } = result;
  const whole = outcome === "answered" || outcome === "refusal" || outcome === "unparsed";
  const ending = isCut ? "cut" : whole ? "whole" : "failed";
  if (!message) return { tokens: noTokens(), ending };
  const { usage, content } = message;
  const hasCounts = promptTokens(usage) > 0 && (usage.output > 0 || content.length === 0);
  if (whole ? hasCounts : isFree(result)) return { tokens: tokensOf(usage), ending };
  const counted = {
    input: promptTokens(usage) || Math.ceil(bytesOf(messages) / BYTES_PER_TOKEN),
    output: Math.max(usage.output, Math.ceil(bytesOf([message]) / BYTES_PER_TOKEN)),
  };
  return { tokens: tokensOf(usage), counted, ending };
}

/** A request that never left, or that the server turned away before it wrote anything. */
function isFree({ unsent, fault, message, ms }: RequestAttempt): boolean {
  if (unsent) return true;
  if (!fault || message?.content.length) return false;
  if (fault.status)
    return !TIMED_OUT.includes(fault.status) && (fault.status < 500 || ms < LATE_FAILURE_MS);
  return fault.code === "outage"
    ? NEVER_CONNECTED.test(fault.message)
    : fault.code !== "no_progress";
}
