/** Whatever a training loop passes to `step`, as a call or a reply that a game can answer. */
import { isRecord } from "@lgeneral-bench/core";
import type { Call, Reply } from "@lgeneral-bench/env";
import { valueText } from "@lgeneral-bench/env/internal";

/** It never throws, so that one bad action cannot lose the answers of a whole batch. */
export function readAction(given: unknown): Call | Reply {
  if (Array.isArray(given))
    return given.every(isCall) ? { calls: given.map(readCall) } : actOf(given);
  if (!isRecord(given)) return { text: String(given ?? "") };
  if (isCall(given)) return readCall(given);
  if (isMessage(given)) return readMessage(given);
  return "actions" in given ? { name: "act", arguments: given } : actOf([given]);
}

function actOf(orders: unknown[]): Call {
  return { name: "act", arguments: { actions: orders } };
}

function isMessage(given: object): boolean {
  return ["role", "text", "content", "calls", "tool_calls"].some((key) => key in given);
}

function isCall(given: unknown): boolean {
  return isRecord(given) && !isMessage(given) && ("name" in given || "function" in given);
}

/** OpenAI's calls hold their name and arguments under `function`. */
function readCall(given: unknown): Call {
  const outer = isRecord(given) ? given : {};
  const call = isRecord(outer.function) ? outer.function : outer;
  return { name: valueText(call.name), arguments: call.arguments ?? {} };
}

function readMessage(message: Record<string, unknown>): Reply {
  const calls = [message.calls ?? message.tool_calls ?? []].flat().map(readCall);
  const parts = [message.text ?? message.content ?? []].flat();
  return {
    text: parts.map((part) => valueText((isRecord(part) ? part.text : part) ?? "")).join("\n"),
    calls: calls.length > 0 ? calls : undefined,
    stop: message.stop === "length" || message.stop === "refusal" ? message.stop : "done",
  };
}
