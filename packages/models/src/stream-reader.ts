/** Reads each event of a reply before pi does: it mends what pi would misread, and keeps what pi drops. */
import type { AssistantMessage } from "@earendil-works/pi-ai";
import { isRecord } from "@lgeneral-bench/core";
import { findCalls } from "@lgeneral-bench/env/internal/reply";
import { ChunkMender, type ExtendedCall } from "./dialect.js";
import { textOf } from "./recover.js";
import { chargeIn, mendUsage } from "./usage.js";

type Fields = Record<string, unknown>;

const NAME_LENGTH = 200;
/** What is left of a written call that was cut. */
const OPEN_CALL = /\{\s*"|<[^<>/]{0,20}(?:invoke|function=|tool_call>)/;

export class StreamReader {
  /** The name that the reply carries. */
  model?: string;
  /** Who served it behind a gateway. */
  upstream?: string;
  /** In dollars. */
  charge?: number;
  private readonly mender = new ChunkMender();
  /** Whether the latest event was one that comes only after the model has stopped. */
  private closed = false;

  constructor(private readonly api: string) {}

  get refused(): boolean {
    return this.mender.refused;
  }

  get finished(): boolean {
    return this.mender.finished;
  }

  read(event: unknown): void {
    if (!isRecord(event)) return;
    // Anthropic and OpenAI's Responses nest what chat completions and Gemini have at the top.
    const body = [event.message, event.response].find(isRecord) ?? event;
    this.model ??= nameIn(body.model ?? body.modelVersion);
    this.upstream ??= nameIn(body.provider);
    if (this.api === "openai-completions") this.readChunk(event);
    else if (this.api === "anthropic-messages") this.readAnthropic(event, body);
    else if (this.api.endsWith("responses") && isRecord(body.usage))
      mendUsage(body.usage, "responses");
    if (isRecord(body.usage)) this.charge = chargeIn(body.usage) ?? this.charge;
  }

  private readChunk(chunk: Fields): void {
    this.mender.mend(chunk);
    const [choice] = Array.isArray(chunk.choices) ? chunk.choices : [];
    const usage = [chunk, choice, chunk.x_groq].map((place) => place?.usage).find(isRecord);
    // Zeros in a late chunk must not replace the true counts.
    chunk.usage = usage && mendUsage(usage, "completions") ? usage : undefined;
    if (isRecord(choice)) choice.usage = undefined;
    if (usage) this.charge = chargeIn(usage) ?? this.charge;
    this.closed = chunk.usage !== undefined && !Object.values(choice?.delta ?? {}).some(Boolean);
  }

  private readAnthropic(event: Fields, body: Fields): void {
    if (event.type === "message_start") body.usage ??= {};
    this.closed ||= event.type === "message_stop" || Boolean(Object(event.delta).stop_reason);
  }

  /** Gives the message what pi has not read. */
  complete({ content }: AssistantMessage): void {
    const calls: ExtendedCall[] = content.filter((block) => block.type === "toolCall");
    for (const [place, call] of calls.entries()) {
      if (this.mender.extras[place]) call.extras = this.mender.extras[place];
    }
    if (!this.mender.hadReasoningPart) return;
    for (const block of content) if (block.type === "thinking") delete block.thinkingSignature;
  }

  /**
   * For a stream that lacks the end which its protocol asks for. A proxy may add `[DONE]` to a stream
   * that was cut, so that mark counts only after a whole call, and no mark counts after half of one.
   */
  acceptIfWhole(message: AssistantMessage, sawEndMark: boolean, limit = Infinity): void {
    const text = textOf(message.content).trim();
    const native = message.content.filter((block) => block.type === "toolCall");
    const written = findCalls(text, []);
    const isAtLimit =
      /max_tokens/.test(message.rawStopReason ?? "") || message.usage.output >= limit;
    const isBroken =
      native.some((call) => call.argumentsError || !call.name) ||
      OPEN_CALL.test(text.slice(written.at(-1)?.end));
    // A call that was cut before its arguments began looks like one that has none.
    const last = native.at(-1);
    const endsInCall = last ? this.mender.endsWithArguments : written.at(-1)?.end === text.length;
    const isWhole =
      !isBroken && message.content.length > 0 && (this.closed || (sawEndMark && endsInCall));
    if (!isWhole && !(this.closed && isAtLimit)) return;
    message.stopReason = isAtLimit ? "length" : "stop";
    message.errorMessage = undefined;
  }
}

function nameIn(value: unknown): string | undefined {
  // llama.cpp gives the path of its file.
  const short = typeof value === "string" ? value.replace(/^([/~.]|\w:\\).*[/\\]/, "") : "";
  return short.replace(/\p{Cc}/gu, "").slice(0, NAME_LENGTH) || undefined;
}
