/** The conversations that a transcript holds: what a model was told, and what it said. */
import type { ToolSpec } from "@lgeneral-bench/env";
import { TURN_OVER } from "@lgeneral-bench/env/internal";
import { Ledger, lastConversation } from "../ledger.js";
import type { EntryOf, TranscriptEntry } from "../transcript.js";
import {
  type Chat,
  type ChatCall,
  type ChatMessage,
  chatCall,
  chatOf,
  toolMessage,
} from "./chat.js";

/** `entries` are those of one side, and `history` is its variant's. */
export function toldChats(
  entries: readonly TranscriptEntry[],
  tools: readonly ToolSpec[],
  history?: number,
): Chat[] {
  const ledger = new Ledger(history);
  const chats: Chat[] = [];
  let earlier: TranscriptEntry[][] = [];
  const keepLast = (): void => {
    const last = lastConversation(ledger.open);
    const said = last.find(({ type }) => type === "reply" || type === "call");
    if (!said || ledger.prompt === undefined) return;
    const messages = messagesOf([...earlier.flat(), ...last]);
    chats.push(chatOf(said.turn, { prompt: ledger.prompt, tools }, messages));
  };
  for (const entry of entries) {
    const opens = entry.type === "message" && entry.kind === "opening";
    if (opens || entry.type === "turn_end") keepLast();
    if (opens) earlier = ledger.history;
    ledger.add(entry);
  }
  keepLast();
  return chats;
}

function messagesOf(entries: readonly TranscriptEntry[]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  const unanswered: ChatCall[] = [];
  let count = 0;
  const say = (content: Parts): void => {
    const calls = content.flatMap((part) =>
      part.type === "toolCall" ? chatCall(++count, part.name, part.arguments) : [],
    );
    unanswered.push(...calls);
    messages.push(assistantMessage(content, calls));
  };
  for (const entry of entries) {
    if (entry.type === "message" || entry.type === "reply")
      messages.push(...unanswered.splice(0).map((call) => toolMessage(call, TURN_OVER.text)));
    if (entry.type === "message") messages.push({ role: "user", content: entry.text });
    if (entry.type === "reply") say(entry.content);
    // An agent whose replies the harness cannot see has only its calls.
    if (entry.type === "call" && unanswered.length === 0)
      say([{ type: "toolCall", id: "", name: entry.name, arguments: entry.arguments }]);
    if (entry.type === "result")
      messages.push(...unanswered.splice(0, 1).map((call) => toolMessage(call, entry.text)));
  }
  return messages;
}

type Parts = EntryOf<"reply">["content"];

function assistantMessage(parts: Parts, calls: ChatCall[]): ChatMessage {
  const thinking = parts.flatMap((part) => (part.type === "thinking" ? part.thinking : []));
  return {
    role: "assistant",
    content: parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n"),
    ...(thinking.length > 0 && { reasoning_content: thinking.join("\n") }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}
