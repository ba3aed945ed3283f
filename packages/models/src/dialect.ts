/** Where "OpenAI-compatible" servers depart from OpenAI's stream, put right before pi reads it. */
import { isRecord, tryParse } from "@lgeneral-bench/core";

interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
}

interface Choice {
  finish_reason?: string | null;
  delta?: { content?: unknown; refusal?: unknown; tool_calls?: CallDelta[] | null };
}

/** pi takes a reason that it does not know for an error. */
const FINISH_REASONS = new Map([
  ...["eos", "eos_token", "stop_sequence", "end_turn"].map((name) => [name, "stop"] as const),
  ...["max_tokens", "model_length"].map((name) => [name, "length"] as const),
  ...["tool_call", "tool_use"].map((name) => [name, "tool_calls"] as const),
]);

/** A whole completion as a stream of one event. Any other text comes back as it is. */
export function completionAsStream(text: string): string {
  const body = tryParse(text);
  const choice = isRecord(body) && Array.isArray(body.choices) && body.choices[0];
  if (!isRecord(choice) || !isRecord(choice.message)) return text;
  const { message, finish_reason } = choice;
  const choices = [{ delta: message, finish_reason: finish_reason ?? "stop" }];
  return `data: ${JSON.stringify({ ...(body as object), choices })}\n\ndata: [DONE]\n\n`;
}

/** Corrects the chunks of one reply, in place. */
export class ChunkMender {
  /** Whether the model wrote in the `refusal` field, which pi does not read. */
  refused = false;
  private calls = 0;
  private readonly open = new Map<number | undefined, { index: number; id?: string | null }>();

  mend(chunk: unknown): void {
    const choice = (chunk as { choices?: Choice[] } | null)?.choices?.[0];
    if (!choice) return;
    const reason = FINISH_REASONS.get(choice.finish_reason ?? "");
    if (reason) choice.finish_reason = reason;
    const { delta } = choice;
    if (!delta) return;
    if (typeof delta.refusal === "string" && delta.refusal) {
      this.refused = true;
      delta.content ||= delta.refusal;
    }
    for (const call of delta.tool_calls ?? []) this.mendCall(call);
  }

  /** Ollama gives every call of a reply index 0, or none; a named call with a new id is a new one. */
  private mendCall(call: CallDelta): void {
    const earlier = this.open.get(call.index);
    const isAnother = call.id ? call.id !== earlier?.id : call.index === undefined;
    const current =
      !earlier || (call.function?.name && isAnother)
        ? { index: this.calls++, id: call.id }
        : earlier;
    this.open.set(call.index, current);
    call.index = current.index;
    // pi joins calls that share an id, as those of some proxies do.
    const shared = [...this.open.values()].some(
      (other) => other !== current && other.id === call.id,
    );
    if (shared) call.id = undefined;
    if (call.function && isRecord(call.function.arguments)) {
      call.function.arguments = JSON.stringify(call.function.arguments);
    }
  }
}
