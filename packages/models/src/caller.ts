/** One model's calls: each is tried until the model has answered or the server's fault is certain. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, AssistantMessage, Context, Message, Model, Usage } from "@earendil-works/pi-ai";
import { estimateContextTokens } from "@earendil-works/pi-ai/utils/estimate";
import { getCurrentTools, normalizeContext } from "@earendil-works/pi-ai/utils/transcript";
import type { AttemptOptions, RequestAttempt } from "./attempt.js";
import { cutFault, hasRambled } from "./cut-reply.js";
import { type FaultCode, formatFault, type ModelFault, modelFault } from "./fault.js";
import type { CallReport, ModelCallOptions, ModelHandle, ModelReply, Patience } from "./handle.js";
import { meteredAttempt } from "./metered-attempt.js";
import { recoverCalls, textOf } from "./recover.js";
import type { Route } from "./route.js";
import { isExpected, type Naming } from "./same-model.js";
import type { CallingMode, ModelSpec } from "./spec.js";
import { asTextConversation } from "./text-tools.js";
import { promptTokens, repliesIn, sumUsage } from "./tokens.js";
import { TruncationGuard } from "./truncation.js";

/** The waits add up to just over a minute, the period of most rate limits. */
const PATIENCE: Patience = { retries: 6, retry_seconds: 1, no_progress_seconds: 300 };
/** A hosted model may keep its reasoning to itself, and be silent for as long as that takes. */
const HIDDEN_REASONING_SECONDS = 900;
/** A longer wait is the scheduler's business: it can give the place to another game. */
const LONGEST_WAIT_MS = 120_000;
const SILENT_ATTEMPTS = 3;
const PROBE_TOKENS = 16;
const CUTTING: FaultCode[] = ["output_cap", "context_full", "context_too_small"];

export class Caller implements ModelHandle {
  readonly model: Model<Api>;
  readonly login: ModelHandle["login"];
  private readonly patience: Patience;
  private readonly truncation = new TruncationGuard();
  private mode: CallingMode;

  constructor(
    readonly spec: ModelSpec,
    private readonly route: Route,
    patience: Partial<Patience> = {},
  ) {
    this.model = route.model;
    this.login = route.login;
    this.mode = spec.tool_mode === "auto" ? "native" : (spec.tool_mode ?? "native");
    const silence = route.model.reasoning ? HIDDEN_REASONING_SECONDS : PATIENCE.no_progress_seconds;
    this.patience = {
      retries: patience.retries ?? PATIENCE.retries,
      retry_seconds: patience.retry_seconds ?? PATIENCE.retry_seconds,
      no_progress_seconds: patience.no_progress_seconds ?? silence,
    };
  }

  async reply(context: Context, options: ModelCallOptions = {}): Promise<ModelReply> {
    const { messages } = normalizeContext(context);
    const started = performance.now();
    const billed: Usage[] = [];
    const attemptOptions = {
      ...options,
      timeLeftMs: options.timeLeftMs?.(),
      noProgressMs: this.patience.no_progress_seconds * 1000,
    };
    let silent = 0;
    for (let attempts = 1; ; attempts++) {
      const result = await this.checkedAttempt(messages, attemptOptions, billed);
      const { fault } = result;
      if (fault?.code === "tools_unsupported" && this.fallBackToText()) continue;
      if (fault?.code === "no_progress") silent++;
      const ms = fault && silent < SILENT_ATTEMPTS ? this.waitAfter(fault, attempts) : undefined;
      if (!fault || ms === undefined) {
        return this.finish(result, messages, { attempts, billed, ms: performance.now() - started });
      }
      options.onWait?.({ fault, ms, attempt: attempts });
      // An abort ends the wait, and the next attempt reports it without sending anything.
      await sleep(ms, undefined, { signal: options.signal }).catch(() => {});
    }
  }

  private fallBackToText(): boolean {
    if (this.spec.tool_mode !== "auto" || this.mode === "text") return false;
    this.mode = "text";
    return true;
  }

  /** How long to wait before the next attempt; undefined if there is to be none. */
  private waitAfter(fault: ModelFault, attempts: number): number | undefined {
    if (fault.action !== "back_off" || attempts > this.patience.retries) return undefined;
    const doubled = this.patience.retry_seconds * 1000 * 2 ** (attempts - 1);
    const ms = fault.retry_after_ms || Math.min(doubled, LONGEST_WAIT_MS);
    // The jitter keeps games that failed together from returning together.
    return ms <= LONGEST_WAIT_MS ? Math.round(ms * (1 + Math.random() / 4)) : undefined;
  }

  /** An attempt, with an answer that cannot be trusted turned into its fault. */
  private async checkedAttempt(
    conversation: Message[],
    options: AttemptOptions,
    billed: Usage[],
  ): Promise<RequestAttempt> {
    const send = (messages: Message[], given: AttemptOptions): Promise<RequestAttempt> =>
      meteredAttempt(this.route, messages, given, ({ message }) => {
        if (message) billed.push(message.usage);
      });
    const isFresh = repliesIn(conversation).length === 0;
    const tooLong = isFresh
      ? undefined
      : this.overLimit(estimateContextTokens(conversation).tokens);
    if (tooLong) return { outcome: "fault", fault: tooLong, ms: 0 };

    const sent = this.asSent(conversation);
    const result = await send(sent, {
      ...options,
      callsOnly: this.mode === "schema" ? getCurrentTools(conversation) : undefined,
    });
    let fault = result.fault ?? this.wrongModel(result.naming);
    if (!fault && result.outcome === "answered" && result.message) {
      const { noProgressMs, signal, meter } = options;
      const probe = (messages: Message[]): Promise<RequestAttempt> =>
        send(messages, { noProgressMs, signal, meter, maxTokens: PROBE_TOKENS });
      fault = await this.faultOfAnswer(result.message, sent, probe);
    }
    return fault ? { ...result, outcome: "fault", fault: inContext(fault, isFresh) } : result;
  }

  private asSent(conversation: Message[]): Message[] {
    const messages =
      this.mode === "native" ? conversation : asTextConversation(conversation, this.mode);
    return messages.map(neverEmpty);
  }

  private async faultOfAnswer(
    answer: AssistantMessage,
    sent: Message[],
    probe: (messages: Message[]) => Promise<RequestAttempt>,
  ): Promise<ModelFault | undefined> {
    const fault = this.overLimit(promptTokens(answer.usage)) ?? cutFault(answer, sent, this.route);
    if (fault || this.model.api !== "openai-completions") return fault;
    // A model that chooses to say nothing still spends a token on stopping.
    if (
      answer.content.length === 0 &&
      answer.usage.output === 0 &&
      answer.stopReason !== "length"
    ) {
      return modelFault("outage", "The server sent an empty reply, with no token generated.");
    }
    return this.route.mayTruncate ? this.truncation.check(sent, answer.usage, probe) : undefined;
  }

  private overLimit(tokens: number): ModelFault | undefined {
    const limit = this.spec.context_length ?? Infinity;
    if (tokens <= limit) return undefined;
    const message = `The conversation takes ${tokens} tokens, and the context length is set to ${limit}.`;
    return modelFault("context_full", message);
  }

  private wrongModel(naming: Naming | undefined): ModelFault | undefined {
    if (!naming || isExpected(naming, this.model.id, this.spec.answers_as)) return undefined;
    const [asked, answering] = [this.model.id, naming.served].map((name) => JSON.stringify(name));
    const remedy = `Load the model that was asked for, or name the one that answers. If they are one model, give it "answers_as": ${answering} in the servers file.`;
    return modelFault("wrong_model", `The server answered as ${answering}, not as ${asked}.`, {
      remedy,
    });
  }

  private finish(
    { outcome, message, fault, naming, ms }: RequestAttempt,
    conversation: Message[],
    call: { attempts: number; billed: Usage[]; ms: number },
  ): ModelReply {
    const rambled = fault && CUTTING.includes(fault.code) && message && hasRambled(message);
    const modelMs = outcome === "fault" && !rambled ? 0 : ms;
    const report: CallReport = {
      model_ms: Math.round(modelMs),
      wait_ms: Math.round(call.ms - modelMs),
      attempts: call.attempts,
      recovered: 0,
      usage_reported: call.billed.some((usage) => usage.totalTokens > 0),
      ...(naming?.served && { served_model: naming.served }),
      ...(outcome === "refusal" && { refusal: true }),
      ...(outcome === "unparsed" && { unparsed: true }),
      ...(outcome === "time_limit" && { time_limit: true }),
      ...(rambled && { rambled }),
      ...(fault && { fault }),
    };
    const { api, provider, id: model } = this.model;
    const base = {
      role: "assistant" as const,
      api,
      provider,
      model,
      timestamp: Date.now(),
      report,
    };
    const usage = sumUsage(call.billed, message?.usage);
    if (fault) {
      return { ...base, usage, content: [], stopReason: "error", errorMessage: formatFault(fault) };
    }
    if (!message || outcome === "aborted" || outcome === "time_limit") {
      return { ...base, usage, content: [], stopReason: "aborted" };
    }
    const reply = { ...message, usage, report, errorMessage: undefined, diagnostics: undefined };
    if (outcome === "refusal") {
      const content = message.content.filter((block) => block.type !== "toolCall");
      return { ...reply, content, stopReason: "stop" };
    }
    const isCut = message.stopReason === "length";
    if (isCut && !hasCall(message.content)) return reply;
    const tools = getCurrentTools(conversation).map((tool) => tool.name);
    const { content, recovered } = recoverCalls(message.content, tools, this.mode);
    report.recovered = isCut ? 0 : recovered;
    return {
      ...reply,
      content,
      stopReason: isCut ? "length" : hasCall(content) ? "toolUse" : "stop",
    };
  }
}

function hasCall(content: AssistantMessage["content"]): boolean {
  return content.some((block) => block.type === "toolCall");
}

/** A context that is too short is cured by a fresh conversation, unless this is one already. */
function inContext(fault: ModelFault, isFresh: boolean): ModelFault {
  if (fault.code === "prompt_truncated" && !isFresh)
    return modelFault("context_full", fault.message);
  if (fault.code !== "context_full" || !isFresh) return fault;
  const message = `The context length is too short even for the start of a turn. ${fault.message}`;
  return modelFault("context_too_small", message);
}

/** pi leaves out an empty reply, and strict chat templates then refuse the two user messages in a row. */
function neverEmpty(message: Message): Message {
  if (message.role !== "assistant") return message;
  if (hasCall(message.content) || textOf(message.content).trim()) return message;
  return { ...message, content: [...message.content, { type: "text", text: "(no answer)" }] };
}
