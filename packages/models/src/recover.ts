/** Turns a reply into well-formed tool calls, wherever the server or the model put them. */
import { randomBytes } from "node:crypto";
import type { AssistantMessage, ToolCall } from "@earendil-works/pi-ai";
import { findCalls, readArguments, type WrittenCall } from "./written-calls.js";

export type Content = AssistantMessage["content"];

export interface Recovery {
  content: Content;
  /** Calls that were not where, or not as, the tool mode expects them. */
  recovered: number;
}

/** What models write round a call. */
const WRAPPING =
  /<\/?(?:tool_call|tool_calls|function|function_calls|\w+:tool_call)>|<[|｜][\w▁]+[|｜]>|\[TOOL_CALLS\]|```(?:json|tool_call)?/g;
/** A call in the reasoning counts only if it is marked as one: bare JSON there is a draft. */
const CALL_MARK = /<tool_call>|<function=|<invoke |\[TOOL_CALLS\]|to=functions\.|<[|｜]tool/;
const THINK_END = "</think>";
const RAW_ARGUMENTS = "\n\nReceived arguments:\n";
/** Each call's answer goes into the conversation, so a reply that loops must not be played out. */
export const MAX_CALLS = 256;
const TOO_MANY = `A reply may hold ${MAX_CALLS} calls. This one and those after it were not played. Give many orders in one act.`;

export function recoverCalls(
  content: Content,
  tools: readonly string[],
  mode: "native" | "text",
): Recovery {
  const all = readCalls(content, tools, mode);
  const extra = all.content.filter((block) => block.type === "toolCall")[MAX_CALLS];
  if (!extra) return all;
  const refused = { ...extra, arguments: {}, argumentsError: TOO_MANY };
  return {
    content: [...all.content.slice(0, all.content.indexOf(extra)), refused],
    recovered: Math.min(all.recovered, MAX_CALLS),
  };
}

function readCalls(content: Content, tools: readonly string[], mode: "native" | "text"): Recovery {
  if (content.some((block) => block.type === "toolCall")) return mendCalls(content, tools);
  const text = textOf(content);
  const answerStart = endOfReasoning(text, tools);
  const answer = text.startsWith("<think>") && answerStart === 0 ? "" : text.slice(answerStart);
  const thinking = content.filter((block) => block.type === "thinking");
  const written = findCalls(answer, tools);
  if (written.length > 0) {
    const rest = (text.slice(0, answerStart) + withoutCalls(answer, written)).trim();
    const prose: Content = rest ? [{ type: "text", text: rest }] : [];
    const recovered = mode === "text" ? 0 : countReadable(written);
    return { content: [...thinking, ...prose, ...written.map(toolCallOf)], recovered };
  }
  const inline = text.slice(0, text.length - answer.length).replace(/<\/?think>/g, "");
  const reasoning = [...thinking.map((block) => block.thinking), inline].join("\n");
  const thought = lastMarkedCalls(reasoning, tools, answer.trim() === "");
  return { content: [...content, ...thought.map(toolCallOf)], recovered: countReadable(thought) };
}

/** A server without a reasoning parser leaves the reasoning in the text, up to a `</think>`. */
function endOfReasoning(text: string, tools: readonly string[]): number {
  if (!text.includes(THINK_END)) return 0;
  const calls = findCalls(text, tools).filter((call) => !call.error);
  for (let at = text.indexOf(THINK_END); at >= 0; ) {
    const quoting = calls.find(({ start, end }) => start < at && at < end);
    if (!quoting) return at + THINK_END.length;
    at = text.indexOf(THINK_END, quoting.end);
  }
  return 0;
}

export function textOf(content: readonly { type: string; text?: string }[]): string {
  return content.map((block) => block.text ?? "").join("");
}

function countReadable(calls: WrittenCall[]): number {
  return calls.filter((call) => !call.error).length;
}

function isOnlyWrapping(text: string): boolean {
  return /^[\s,[\]()]*$/.test(text.replace(WRAPPING, ""));
}

function withoutCalls(text: string, calls: WrittenCall[]): string {
  // A broken call stays, so that the model and the transcript show what was wrong with it.
  const played = calls.filter((call) => !call.error);
  const gaps = [...played, { start: text.length }].map(({ start }, index) =>
    text.slice(played[index - 1]?.end ?? 0, start),
  );
  return gaps
    .filter((gap) => !isOnlyWrapping(gap))
    .map((gap) => gap.replace(WRAPPING, "").trim())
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

/** Nine letters and digits: the one form that every chat template accepts, Mistral's too. */
function newCallId(): string {
  return randomBytes(5).toString("hex").slice(1);
}

/** Providers refuse a conversation that holds any other form of name, and the game could not go on. */
function cleanName(name: string): string {
  const bare = name.replace(/^functions[./]|<\|.*$/gs, "").trim();
  return bare.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

function toolCallOf(call: WrittenCall): ToolCall {
  return {
    type: "toolCall",
    id: newCallId(),
    name: cleanName(call.name),
    arguments: call.arguments as ToolCall["arguments"],
    ...(call.error && { argumentsError: call.error }),
  };
}

/** Native calls come without an id, with a marker stuck to the name, or with near-JSON arguments. */
function mendCalls(content: Content, tools: readonly string[]): Recovery {
  const ids = new Set([""]);
  let recovered = 0;
  const mended = content.map((block) => {
    if (block.type !== "toolCall") return block;
    const id = ids.has(block.id) ? newCallId() : block.id;
    const call = { ...block, id, name: cleanName(block.name) };
    ids.add(id);
    const rawStart = call.argumentsError?.indexOf(RAW_ARGUMENTS) ?? -1;
    const repaired =
      rawStart >= 0 &&
      readArguments(call.argumentsError?.slice(rawStart + RAW_ARGUMENTS.length) ?? "");
    if (repaired) {
      call.arguments = repaired as ToolCall["arguments"];
      delete call.argumentsError;
    }
    if (repaired || (call.name !== block.name && tools.includes(call.name))) recovered++;
    return call;
  });
  return { content: mended, recovered };
}
