/** The text and schema tool modes: the conversation rewritten for a server that knows nothing of tools. */
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { getCurrentSystemPrompt, getCurrentTools } from "@earendil-works/pi-ai/utils/transcript";
import { callingGuide, type WrittenMode } from "@lgeneral-bench/env/internal/reply";
import { textOf } from "./recover.js";

const FIRST_STEP =
  'Choose moves and attacks from the lists above, and reply: {"calls":[{"name":"act","arguments":{"actions":[...]}}]}';
const NEXT_STEP =
  'If you have no more orders, reply: {"calls":[{"name":"end_turn","arguments":{"notes":"..."}}]}';

export function asTextConversation(messages: Message[], mode: WrittenMode): Message[] {
  const tools = getCurrentTools(messages);
  const system = [
    getCurrentSystemPrompt(messages),
    tools.length > 0 ? callingGuide(tools, mode) : "",
  ];
  const rewritten: Message[] = [
    { role: "system", content: system.filter(Boolean).join("\n\n"), timestamp: 0 },
  ];
  for (const message of messages) {
    if (message.role === "system") continue;
    if (message.role === "assistant") {
      rewritten.push(withWrittenCalls(message, mode));
      continue;
    }
    const said = typeof message.content === "string" ? message.content : textOf(message.content);
    const text = message.role === "user" ? said : `Result of ${message.toolName}:\n${said}`;
    const last = rewritten.at(-1);
    // The templates of Gemma and Mistral refuse two user messages in a row.
    if (last?.role === "user") last.content = `${last.content}\n\n${text}`;
    else rewritten.push({ role: "user", content: text, timestamp: message.timestamp });
  }
  return mode === "schema" && tools.some(({ name }) => name === "act")
    ? rewritten.map(withNextStep)
    : rewritten;
}

/** A model that needs this mode has lost the prompt by the end of the state, and repeats its last call. */
function withNextStep(message: Message, index: number): Message {
  if (message.role !== "user") return message;
  return { ...message, content: `${message.content}\n\n${index === 1 ? FIRST_STEP : NEXT_STEP}` };
}

function withWrittenCalls(message: AssistantMessage, mode: WrittenMode): AssistantMessage {
  const calls = message.content.flatMap((block) =>
    block.type === "toolCall" && !block.argumentsError
      ? { name: block.name, arguments: block.arguments }
      : [],
  );
  const written = mode === "schema" && calls.length > 0 ? [{ calls }] : calls;
  const text = [textOf(message.content), ...written.map((call) => JSON.stringify(call))]
    .filter(Boolean)
    .join("\n");
  const thinking = message.content.filter((block) => block.type === "thinking");
  return { ...message, content: [...thinking, { type: "text", text }] };
}
