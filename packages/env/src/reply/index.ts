/**
 * Reads a model's raw reply: its reasoning, its prose and the tool calls that it wrote as text, in
 * the notations that vLLM, SGLang and llama.cpp have parsers for.
 */
import { jsonCalls } from "./json-calls.js";
import { pythonCalls } from "./python-calls.js";
import { taggedCalls } from "./tagged-calls.js";
import type { WrittenCall } from "./values.js";

export { isReadable } from "../arguments.js";
export { callingGuide, type WrittenMode } from "./guide.js";
export { replySchema } from "./schema.js";
export { readArguments, type WrittenCall } from "./values.js";

/** Each call's answer goes into the conversation, so a reply that loops must not be played out. */
export const MAX_CALLS = 256;
export const TOO_MANY_CALLS = `A reply may hold ${MAX_CALLS} calls. This one and those after it were not played. Give many orders in one act.`;

export interface WrittenReply {
  /** The text without the calls that are played. */
  prose: string;
  calls: WrittenCall[];
  /** Whether the calls were found in the reasoning, and not in the answer. */
  inReasoning: boolean;
}

/** What models write round a call. */
const WRAPPING =
  /<\/?[\w:|｜ ]{0,20}(?:call|function)[\w:|｜]{0,20}>|<\|(?:open|close)\|>\w+|<\|start\|>assistant(?: to=[\w.]+)?|<[|｜][\w▁:]+[|｜]>|<ctrl\d>|\]<\]minimax\[>\[|\[TOOL_CALLS\]|\bfunctools(?=\[)|>>>|```(?:json|python|tool_call|tool_code)?/gi;
/** A call in the reasoning counts only if it is marked as one: bare JSON there is a draft. */
const CALL_MARK = /<[^<>/]{0,20}(?:tool|function|invoke)|\[TOOL_CALLS\]|to=functions\./i;

/** Where reasoning ends. Its opening is often part of the prompt, and so not in the reply. */
const REASONING_END =
  /<\/(?:\w+[:|])?think[\w:]{0,20}>|\[\/THINK\]|◁\/think▷|<channel\|>|<ctrl2>|<\|(?:END_THINKING|inner_suffix|plamo:end_think:plamo|close\|>think<\|sep)\|>/g;
const REASONING_START =
  /^\s*(?:<(?:\w+[:|])?think[\w:]{0,20}>|\[THINK\]|◁think▷|<\|channel>thought|<\|START_THINKING\|>)/;
/** Families that reason in a message of its own, which ends as any other does. */
const REASONING_MESSAGE =
  /^[^{]{0,40}?(?:<\|channel\|>analysis<\|message\|>|to=self<\|message\|>|<\|content_thinking\|>).*?(?:<\|(?:end|eom|end_message)\|>|$)/s;

/**
 * `tools` are the names on offer; a call may name any other too. `thinking` is reasoning that the
 * server gave apart from the text.
 */
export function readReply(text: string, tools: readonly string[], thinking = ""): WrittenReply {
  const answerStart = endOfReasoning(text, tools);
  const [inline, answer] = [text.slice(0, answerStart), text.slice(answerStart)];
  const calls = findCalls(answer, tools);
  if (calls.length > 0) {
    return { prose: (inline + withoutCalls(answer, calls)).trim(), calls, inReasoning: false };
  }
  const reasoning = `${thinking}\n${inline.replace(REASONING_END, "")}`;
  return {
    prose: text,
    calls: lastMarkedCalls(reasoning, tools, answer.trim() === ""),
    inReasoning: true,
  };
}

/** Every call in `text`, in order. */
export function findCalls(text: string, tools: readonly string[]): WrittenCall[] {
  const found = [taggedCalls, pythonCalls, jsonCalls].flatMap((find) => [...find(text, tools)]);
  const calls: WrittenCall[] = [];
  for (const call of found.sort((a, b) => a.start - b.start)) {
    const last = calls.at(-1);
    // A call that is quoted inside another is only text. Those of one list share their place.
    const inSameList = call.start === last?.start && call.end === last.end;
    if (!last || call.start >= last.end || inSameList) calls.push(call);
  }
  return calls;
}

/** A server without a reasoning parser leaves the reasoning in the text. */
function endOfReasoning(text: string, tools: readonly string[]): number {
  const message = REASONING_MESSAGE.exec(text);
  if (message) return message[0].length;
  let calls: WrittenCall[] | undefined;
  for (const { 0: mark, index } of text.matchAll(REASONING_END)) {
    calls ??= findCalls(text, tools).filter((call) => !call.error);
    if (!calls.some(({ start, end }) => start < index && index < end)) return index + mark.length;
  }
  return REASONING_START.test(text) ? text.length : 0;
}

function isOnlyWrapping(text: string): boolean {
  return /^[\s,;[\]()]*$/.test(text.replace(WRAPPING, ""));
}

function withoutCalls(text: string, calls: WrittenCall[]): string {
  // A broken call stays, so that the model and the transcript show what was wrong with it.
  const played = calls.filter((call) => !call.error);
  const gaps = [...played, { start: text.length }].map(({ start }, index) =>
    text.slice(played[index - 1]?.end ?? 0, start),
  );
  const isBroken = (index: number): boolean =>
    index === played.length && played.length < calls.length;
  return gaps
    .flatMap((gap, index) =>
      isBroken(index) ? gap : isOnlyWrapping(gap) ? [] : gap.replace(WRAPPING, ""),
    )
    .map((gap) => gap.trim())
    .join("\n");
}

/** The last run of calls in the reasoning. Earlier ones were drafts, as is one that an answer overrules. */
function lastMarkedCalls(
  reasoning: string,
  tools: readonly string[],
  silent: boolean,
): WrittenCall[] {
  if (!CALL_MARK.test(reasoning)) return [];
  const calls = findCalls(reasoning, tools);
  const gapBefore = (index: number): string =>
    reasoning.slice(calls[index - 1]?.end ?? 0, calls[index]?.start);
  const first = calls.findLastIndex((_, index) => index === 0 || !isOnlyWrapping(gapBefore(index)));
  const start = calls[first]?.start;
  if (start === undefined || !(silent || isOnlyWrapping(gapBefore(calls.length)))) return [];
  const marked = CALL_MARK.test(reasoning.slice(Math.max(0, start - 40), start + 40));
  return marked ? calls.slice(first) : [];
}
