/** One request to a server, watched for progress, and what came of it. */
import type { AssistantMessage, Message, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { isContextOverflow } from "@earendil-works/pi-ai/utils/overflow";
import { isRecord, isTooDeep, TOO_DEEP } from "@lgeneral-bench/core";
import { classifyFailure, errorIn } from "./classify.js";
import { ChunkMender } from "./dialect.js";
import { type Exchange, observedFetch } from "./exchange.js";
import { type ModelFault, modelFault } from "./fault.js";
import type { CallOptions } from "./handle.js";
import { type Content, textOf } from "./recover.js";
import { redactAddress, redactSecrets } from "./redact.js";
import type { Route } from "./route.js";

export interface AttemptOptions
  extends Pick<CallOptions, "signal" | "cacheKey" | "onDelta" | "meter"> {
  noProgressMs: number;
  timeLeftMs?: number;
  maxTokens?: number;
  /** Under a budget. A stream that runs far past `limit` tokens is stopped, as `overrun`. */
  bounded?: { limit?: number };
}

export interface Attempt {
  /** `refusal` and `unparsed` are the model's doing, though the server reports them as errors. */
  outcome: "answered" | "refusal" | "unparsed" | "time_limit" | "overrun" | "aborted" | "fault";
  /** Absent if nothing was sent. */
  message?: AssistantMessage;
  fault?: ModelFault;
  servedModel?: string;
  /** It is known not to have reached the server. */
  unsent?: boolean;
  ms: number;
}

const REFUSED =
  /^(incomplete\.)?(content_filter(ed)?|refusal|sensitive|guardrail_intervened|SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII)$/;
/** A call that the server could not parse: Gemini's reasons, then Ollama, llama.cpp and Groq. */
const UNPARSED =
  /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL|malformed_(tool_use|model_output)|error parsing tool call|XML syntax error on line|expected element type|Failed to parse (input at pos|tool call arguments)|output that does not match the expected|tool_use_failed/;
const UNPARSED_OUTPUT = /raw='(.*)', err=|at pos \d+: (.*)/s;

/** The SDKs' own limit would end a slow request that is making progress. */
const DAY_MS = 86_400_000;
/** Only a key this long is looked for in a model's own words, which must otherwise stay as they are. */
const REAL_KEY_LENGTH = 12;
/** More than prose averages, so a server that keeps to its limit is not stopped. */
const CHARACTERS_PER_TOKEN = 6;

export async function attempt(
  route: Route,
  messages: Message[],
  options: AttemptOptions,
): Promise<Attempt> {
  const access = await route.authorize(options.signal);
  if (options.signal?.aborted) return { outcome: "aborted", ms: 0 };
  if ("fault" in access) return { outcome: "fault", fault: access.fault, ms: 0 };

  const watch = new Watch(route, options);
  const message = await watch.run(messages);
  const servedModel = watch.servedModel && redactSecrets(watch.servedModel, access.secrets);
  const seen = { message, servedModel, unsent: watch.exchange.unsent, ms: watch.elapsedMs() };
  if (typeof watch.stopped === "string") return { ...seen, outcome: watch.stopped };
  if (watch.stopped) return { ...seen, outcome: "fault", fault: watch.stopped };
  message.content = withoutKeys(message.content.map(notTooDeep), access.secrets);
  if (watch.mender.refused || REFUSED.test(message.rawStopReason ?? "")) {
    return { ...seen, outcome: "refusal" };
  }
  if (message.stopReason !== "error") return { ...seen, outcome: "answered" };

  const words = redactSecrets(failureText(message, watch.exchange), access.secrets);
  if (UNPARSED.test(words)) {
    message.content = unparsedContent(message, words);
    return { ...seen, outcome: "unparsed" };
  }
  const text = redactAddress(words, route.model.baseUrl);
  const overflow = isContextOverflow({ ...message, errorMessage: text });
  const fault = classifyFailure({ ...watch.exchange, text, overflow });
  if (fault.code === "auth") fault.remedy = route.keyRemedy;
  return { ...seen, outcome: "fault", fault };
}

/** Follows one stream, and stops it when it stalls, outlasts the model's time or is called off. */
class Watch {
  readonly exchange: Exchange = { tail: [] };
  readonly mender = new ChunkMender();
  servedModel?: string;
  stopped?: "aborted" | "time_limit" | "overrun" | ModelFault;
  private readonly controller = new AbortController();
  private readonly started = performance.now();

  constructor(
    private readonly route: Route,
    private readonly options: AttemptOptions,
  ) {}

  elapsedMs(): number {
    return performance.now() - this.started;
  }

  async run(messages: Message[]): Promise<AssistantMessage> {
    const { signal, noProgressMs, timeLeftMs = Infinity, onDelta } = this.options;
    let room = (this.options.bounded?.limit ?? Infinity) * CHARACTERS_PER_TOKEN;
    const abort = (): void => this.stop("aborted");
    const stalled = (): void =>
      this.stop(
        modelFault("no_progress", `The server sent no token for ${noProgressMs / 1000} s.`),
      );
    const timer = setTimeout(stalled, noProgressMs);
    signal?.addEventListener("abort", abort);
    try {
      const stream = this.route.stream(messages, this.requestOptions());
      for await (const event of stream) {
        if (!("contentIndex" in event) || ("delta" in event && !event.delta)) continue;
        timer.refresh();
        if ("delta" in event) room -= event.delta.length;
        if (room < 0) this.stop("overrun");
        // Only a token can run out the model's time: a server that is silent may be dead.
        if (this.elapsedMs() > timeLeftMs && !event.type.endsWith("_end")) this.stop("time_limit");
        if (event.type === "text_delta") onDelta?.("text", event.delta);
        if (event.type === "thinking_delta") onDelta?.("thinking", event.delta);
      }
      return await stream.result();
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  private stop(reason: NonNullable<Watch["stopped"]>): void {
    this.stopped ??= reason;
    this.controller.abort();
  }

  private requestOptions(): SimpleStreamOptions {
    const { model, options, headers } = this.route;
    const completions = model.api === "openai-completions";
    const once = this.options.bounded !== undefined;
    return {
      ...options,
      // Amazon's SDK has its own HTTP client.
      ...(model.api === "bedrock-converse-stream"
        ? { onResponse: (response) => void Object.assign(this.exchange, response) }
        : { fetch: observedFetch(this.exchange, { headers, completions, once }) }),
      maxTokens: this.options.maxTokens ?? options.maxTokens,
      signal: this.controller.signal,
      sessionId: this.options.cacheKey,
      maxRetries: 0,
      timeoutMs: DAY_MS,
      onPayload: (payload) => this.requireTemperature(payload),
      onProviderStreamEvent: (event) => {
        this.servedModel ??= modelNameIn(event);
        if (completions) this.mender.mend(event);
      },
    };
  }

  /** pi drops a temperature that the model does not take, and the entry would still claim it. */
  private requireTemperature(payload: unknown): void {
    if (this.route.options.temperature === undefined || !isRecord(payload)) return;
    const places = [payload, ...Object.values(payload)].filter(isRecord);
    if (places.some((place) => place.temperature !== undefined)) return;
    const message = "This model takes no temperature at this thinking level.";
    this.stop(modelFault("bad_request", message, { remedy: "Leave the temperature out." }));
  }
}

/** Where chat completions, Gemini, Anthropic and OpenAI's Responses each put the name. */
function modelNameIn(event: unknown): string | undefined {
  if (!isRecord(event)) return undefined;
  const nested = [event.message, event.response].find(isRecord);
  const name = event.model ?? event.modelVersion ?? nested?.model;
  // llama.cpp gives the path of its file.
  const short = typeof name === "string" ? name.replace(/^([/~.]|\w:\\).*[/\\]/, "") : "";
  return short.replace(/\p{Cc}/gu, "").slice(0, 200) || undefined;
}

/** The server's own error where there is one, since the SDKs drop some and reword the rest. */
function failureText(message: AssistantMessage, { status, tail }: Exchange): string {
  const body = Buffer.concat(tail).toString().trim();
  if (status !== 200 && body) return body;
  const inStream = /^(?:error: ?(\{.*)|data: ?(\{.{0,200}"error[ "].*))$/m.exec(body);
  const isEvents = /^(data:|event:|:)/m.test(body);
  return inStream?.[1] ?? inStream?.[2] ?? ((!isEvents && body) || message.errorMessage || "");
}

/** What the model wrote, if the error quotes it. Any half of a call that was streamed is dropped. */
function unparsedContent(message: AssistantMessage, words: string): Content {
  const error = errorIn(words);
  const quoted = UNPARSED_OUTPUT.exec(String(error.message));
  const output = error.failed_generation ?? quoted?.[1] ?? quoted?.[2];
  const text = typeof output === "string" ? output : textOf(message.content);
  const thinking = message.content.filter((block) => block.type === "thinking");
  return [...thinking, { type: "text", text: text || "(a tool call that could not be read)" }];
}

function notTooDeep(block: Content[number]): Content[number] {
  const isDeep = block.type === "toolCall" && isTooDeep(block.arguments);
  return isDeep ? { ...block, arguments: {}, argumentsError: TOO_DEEP } : block;
}

function withoutKeys<T>(content: T, secrets: string[]): T {
  const keys = secrets.filter((secret) => secret.length >= REAL_KEY_LENGTH);
  if (keys.length === 0) return content;
  return JSON.parse(JSON.stringify(content), (_, value) =>
    typeof value === "string" ? redactSecrets(value, keys) : value,
  );
}
