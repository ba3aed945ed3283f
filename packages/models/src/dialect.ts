/** Where "OpenAI-compatible" servers depart from OpenAI's stream, put right before pi reads it. */
import type { ToolCall } from "@earendil-works/pi-ai";
import { isRecord, isTooDeep, tryParse } from "@lgeneral-bench/core";

/** A call with the fields that the server added to it, by which it may know the call again. */
export interface ExtendedCall extends ToolCall {
  extras?: Extras;
}

type Extras = { function?: object } & Record<string, unknown>;

interface CallDelta {
  type?: string;
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
}

interface Choice {
  finish_reason?: string | null;
  delta?: Delta;
  message?: Delta;
}

interface Delta {
  content?: unknown;
  reasoning_content?: unknown;
  refusal?: unknown;
  tool_calls?: CallDelta[] | null;
  function_call?: CallDelta["function"] | null;
}

/** pi takes a reason that it does not know for an error. */
const FINISH_REASONS = new Map([
  ...["eos", "eos_token", "stop_sequence", "end_turn", "complete", "completed", "normal"].map(
    (name) => [name, "stop"] as const,
  ),
  ...["max_tokens", "max_output_tokens", "model_length"].map((name) => [name, "length"] as const),
  ...["tool_call", "tool_use"].map((name) => [name, "tool_calls"] as const),
]);

const USUAL_REASONS = ["stop", "length", "tool_calls"];
const REASONING_PARTS = /thinking|reasoning/;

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
  /** Whether the server has said why the reply ended. */
  finished = false;
  /** Whether reasoning came among the parts of the content, and so has no field to go back in. */
  hadReasoningPart = false;
  /** Whether the latest call has been given any arguments. */
  endsWithArguments = false;
  /** By the place of their call in the reply. */
  readonly extras: Extras[] = [];
  private hadDelta = false;
  private calls = 0;
  private readonly open = new Map<number | undefined, { index: number; id?: string | null }>();

  mend(chunk: unknown): void {
    const choice = (chunk as { choices?: Choice[] } | null)?.choices?.[0];
    if (!choice) return;
    if (typeof choice.finish_reason === "string" && choice.finish_reason) {
      const given = choice.finish_reason.toLowerCase();
      const reason =
        FINISH_REASONS.get(given) ?? (USUAL_REASONS.includes(given) ? given : undefined);
      choice.finish_reason = reason ?? choice.finish_reason;
      this.finished = reason !== undefined;
    }
    // Some repeat the whole message in the last chunk, and some send nothing else.
    if (!this.hadDelta) choice.delta ??= choice.message;
    const { delta } = choice;
    if (!delta) return;
    this.hadDelta = true;
    if (delta.content && typeof delta.content === "object") this.joinParts(delta);
    if (delta.function_call) delta.tool_calls ??= [{ index: 0, function: delta.function_call }];
    if (typeof delta.refusal === "string" && delta.refusal) {
      this.refused = true;
      delta.content ||= delta.refusal;
    }
    for (const call of delta.tool_calls ?? []) this.mendCall(call);
  }

  /** Databricks and Mistral send a list of typed parts, with reasoning among them. */
  private joinParts(delta: Delta): void {
    const parts = [delta.content].flat();
    const isReasoning = (part: unknown): boolean =>
      isRecord(part) && REASONING_PARTS.test(String(part.type));
    const reasoning = textIn(parts.filter(isReasoning));
    delta.content = textIn(parts.filter((part) => !isReasoning(part)));
    if (!reasoning) return;
    delta.reasoning_content ||= reasoning;
    this.hadReasoningPart = true;
  }

  private keepExtras(place: number, call: CallDelta): void {
    const outer = fieldsBesides(call, ["index", "id", "type", "function"]);
    const inner = fieldsBesides(call.function ?? {}, ["name", "arguments"]);
    if (!outer && !inner) return;
    const kept = this.extras[place];
    this.extras[place] = {
      ...kept,
      ...outer,
      ...(inner && { function: { ...kept?.function, ...inner } }),
    };
  }

  /** Ollama gives every call of a reply index 0, or none; a named call with a new id is a new one. */
  private mendCall(call: CallDelta): void {
    const earlier = this.open.get(call.index);
    const isAnother = call.id ? call.id !== earlier?.id : call.index === undefined;
    const current =
      !earlier || (call.function?.name && isAnother)
        ? { index: this.calls++, id: call.id }
        : earlier;
    this.endsWithArguments =
      Boolean(call.function?.arguments) || (current === earlier && this.endsWithArguments);
    this.open.set(call.index, current);
    call.index = current.index;
    this.keepExtras(current.index, call);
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

function fieldsBesides(object: object, known: string[]): object | undefined {
  const others = Object.entries(object).filter(
    ([name, value]) => value != null && !known.includes(name),
  );
  return others.length > 0 && !isTooDeep(object) ? Object.fromEntries(others) : undefined;
}

function textIn(part: unknown): string {
  if (Array.isArray(part)) return part.map(textIn).join("");
  if (isRecord(part)) return textIn(part.text ?? part.thinking ?? part.summary ?? part.refusal);
  return typeof part === "string" ? part : "";
}
