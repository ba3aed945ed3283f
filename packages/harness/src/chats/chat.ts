/** A conversation in the form that Hugging Face's chat templates and trainers take. */
import type { ToolSpec } from "@lgeneral-bench/env";

export interface ChatCall {
  id: string;
  type: "function";
  function: { name: string; arguments: unknown };
}

export type ChatMessage =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; reasoning_content?: string; tool_calls?: ChatCall[] }
  | { role: "tool"; tool_call_id: string; name: string; content: string };

export interface Chat {
  /** 0 is the deployment turn. */
  turn: number;
  messages: ChatMessage[];
  tools: { type: "function"; function: ToolSpec }[];
}

/** Some templates take only ids of nine letters and digits. */
export function chatCall(number: number, name: string, args: unknown): ChatCall {
  const id = `call${String(number).padStart(5, "0")}`;
  return { id, type: "function", function: { name, arguments: args ?? {} } };
}

export function toolMessage({ id, function: { name } }: ChatCall, content: string): ChatMessage {
  return { role: "tool", tool_call_id: id, name, content };
}

/** It ends with the last reply, since what followed that was never read. */
export function chatOf(
  turn: number,
  { prompt, tools }: { prompt: string; tools: readonly ToolSpec[] },
  messages: readonly ChatMessage[],
): Chat {
  const read = messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return {
    turn,
    messages: [{ role: "system", content: prompt }, ...read],
    tools: tools.map((tool) => ({ type: "function", function: tool })),
  };
}
