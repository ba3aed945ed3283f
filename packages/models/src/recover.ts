/** Turns a reply into well-formed tool calls, wherever the server or the model put them. */
import { randomBytes } from "node:crypto";
import type { AssistantMessage, ToolCall } from "@earendil-works/pi-ai";
import {
  MAX_CALLS,
  readArguments,
  readReply,
  TOO_MANY_CALLS,
  type WrittenCall,
} from "@lgeneral-bench/env/internal/reply";
import type { CallingMode } from "./spec.js";

export type Content = AssistantMessage["content"];

export interface Recovery {
  content: Content;
  /** Calls that were not where, or not as, the tool mode expects them. */
  recovered: number;
}

const RAW_ARGUMENTS = "\n\nReceived arguments:\n";

export function recoverCalls(
  content: Content,
  tools: readonly string[],
  mode: CallingMode,
): Recovery {
  const all = readCalls(content, tools, mode);
  const extra = all.content.filter((block) => block.type === "toolCall")[MAX_CALLS];
  if (!extra) return all;
  const refused = { ...extra, arguments: {}, argumentsError: TOO_MANY_CALLS };
  return {
    content: [...all.content.slice(0, all.content.indexOf(extra)), refused],
    recovered: Math.min(all.recovered, MAX_CALLS),
  };
}

function readCalls(content: Content, tools: readonly string[], mode: CallingMode): Recovery {
  if (content.some((block) => block.type === "toolCall")) return mendCalls(content, tools);
  const thinking = content.filter((block) => block.type === "thinking");
  const reasoning = thinking.map((block) => block.thinking).join("\n");
  const { prose, calls, inReasoning } = readReply(textOf(content), tools, reasoning);
  const said: Content = prose ? [{ type: "text", text: prose }] : [];
  const kept = inReasoning ? content : [...thinking, ...said];
  const isExpected = mode !== "native" && !inReasoning;
  const recovered = isExpected ? 0 : calls.filter((call) => !call.error).length;
  return { content: [...kept, ...calls.map(toolCallOf)], recovered };
}

export function textOf(content: readonly { type: string; text?: string }[]): string {
  return content.map((block) => block.text ?? "").join("");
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
