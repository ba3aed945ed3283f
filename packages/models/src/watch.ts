/** Follows one stream, and stops it when it stalls, outlasts the model's time or is called off. */
import type { AssistantMessage, Message, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { awakeNow, isRecord, setAwakeTimeout } from "@lgeneral-bench/core";
import { type HttpExchange, observedFetch } from "./exchange.js";
import { type ModelFault, modelFault } from "./fault.js";
import type { ModelCallOptions } from "./handle.js";
import { StreamRedactor } from "./redact.js";
import { completeRequest, type RequestOptions } from "./request.js";
import type { Payload, Route } from "./route.js";
import { StreamReader } from "./stream-reader.js";

export interface RequestWatchOptions
  extends RequestOptions,
    Pick<ModelCallOptions, "signal" | "cacheKey" | "onDelta"> {
  noProgressMs: number;
  timeLeftMs?: number;
  maxTokens?: number;
  /** Under a budget. A stream that runs far past `limit` tokens is stopped, as `overrun`. */
  bounded?: { limit?: number };
}

/** The SDKs' own limit would end a slow request, or one that was suspended. It is the longest timer. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** More than prose averages, so a server that keeps to its limit is not stopped. */
const CHARACTERS_PER_TOKEN = 6;

export class Watch {
  readonly exchange: HttpExchange = { tail: [] };
  readonly reader: StreamReader;
  /** The request as it was sent. */
  payload?: Payload;
  stopped?: "aborted" | "time_limit" | "overrun" | ModelFault;
  private readonly controller = new AbortController();
  private readonly started = awakeNow();

  /** `keys` are kept out of the text that is shown as it arrives. */
  constructor(
    private readonly route: Route,
    private readonly options: RequestWatchOptions,
    private readonly keys: string[],
  ) {
    this.reader = new StreamReader(route.model.api);
  }

  elapsedMs(): number {
    return awakeNow() - this.started;
  }

  async run(messages: Message[]): Promise<AssistantMessage> {
    const { signal, noProgressMs, timeLeftMs = Infinity, onDelta } = this.options;
    let room = (this.options.bounded?.limit ?? Infinity) * CHARACTERS_PER_TOKEN;
    const shown = onDelta && {
      text: new StreamRedactor(this.keys, (text) => onDelta("text", text)),
      thinking: new StreamRedactor(this.keys, (text) => onDelta("thinking", text)),
    };
    const abort = (): void => this.stop("aborted");
    const stalled = (): void =>
      this.stop(
        modelFault("no_progress", `The server sent no token for ${noProgressMs / 1000} s.`),
      );
    const timer = setAwakeTimeout(stalled, noProgressMs);
    signal?.addEventListener("abort", abort);
    try {
      const stream = this.route.stream(messages, this.requestOptions(messages));
      for await (const event of stream) {
        if (!("contentIndex" in event) || ("delta" in event && !event.delta)) continue;
        timer.refresh();
        if ("delta" in event) room -= event.delta.length;
        if (room < 0) this.stop("overrun");
        // Only a token can run out the model's time: a server that is silent may be dead.
        if (this.elapsedMs() > timeLeftMs && !event.type.endsWith("_end")) this.stop("time_limit");
        if (event.type === "text_delta") shown?.text.write(event.delta);
        if (event.type === "thinking_delta") shown?.thinking.write(event.delta);
      }
      shown?.thinking.end();
      shown?.text.end();
      return await stream.result();
    } finally {
      timer.clear();
      signal?.removeEventListener("abort", abort);
    }
  }

  private stop(reason: NonNullable<Watch["stopped"]>): void {
    this.stopped ??= reason;
    this.controller.abort();
  }

  private requestOptions(messages: Message[]): SimpleStreamOptions {
    const { model, options, headers } = this.route;
    const wire = {
      headers,
      completions: model.api === "openai-completions",
      once: this.options.bounded !== undefined,
      isFinished: () => this.reader.finished,
    };
    return {
      ...options,
      // Amazon's SDK has its own HTTP client.
      ...(model.api === "bedrock-converse-stream"
        ? { onResponse: (response) => void Object.assign(this.exchange, response) }
        : { fetch: observedFetch(this.exchange, wire) }),
      maxTokens: this.options.maxTokens ?? options.maxTokens,
      signal: this.controller.signal,
      sessionId: this.options.cacheKey,
      maxRetries: 0,
      timeoutMs: NO_TIMEOUT_MS,
      onPayload: (payload) => {
        this.payload = payload as Payload;
        this.requireTemperature(this.payload);
        completeRequest(this.payload, this.route, messages, this.options);
      },
      onProviderStreamEvent: (event) => this.reader.read(event),
    };
  }

  /** pi drops a temperature that the model does not take, and the entry would still claim it. */
  private requireTemperature(payload: Payload): void {
    if (this.route.options.temperature === undefined) return;
    const places = [payload, ...Object.values(payload)].filter(isRecord);
    if (places.some((place) => place.temperature !== undefined)) return;
    const message = "This model takes no temperature at this thinking level.";
    this.stop(modelFault("bad_request", message, { remedy: "Leave the temperature out." }));
  }
}
