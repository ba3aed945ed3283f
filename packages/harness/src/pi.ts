/**
 * The ranked agent: pi's agent loop with the three tools, and a fresh conversation each turn. A turn
 * that was cut is taken up from its stored replies, which are not asked for again.
 */

import { createHash } from "node:crypto";
import {
  type AgentEvent,
  type AgentTool,
  runAgentLoopContinue,
} from "@earendil-works/pi-agent-core";
import {
  type AssistantMessage,
  type AssistantMessageEventStream,
  createAssistantMessageEventStream,
  type Message,
  type ToolCall,
  type TranscriptContext,
} from "@earendil-works/pi-ai";
import { TURN_OVER, unknownTool } from "@lgeneral-bench/env/internal";
import type { ModelFault, ModelHandle } from "@lgeneral-bench/models";
import type { ModelReply } from "@lgeneral-bench/models/internal";
import { FaultError, modelFault, piTool, tokensOf } from "@lgeneral-bench/models/internal";
import { totalTokens } from "@lgeneral-bench/scorer/internal";
import type { Agent, Conversation, Turn } from "./agent.js";
import type { EntryOf, TranscriptEntry } from "./transcript.js";

export function piAgent(model: ModelHandle): Agent {
  return {
    clock: "replies",
    async playTurn(turn) {
      while (!turn.over) await new Loop(model, turn).run();
    },
  };
}

/** Runs until the turn is over, or until a call gives no reply to go on from. */
class Loop {
  readonly #prompt: string;
  /** A stored reply that may not have been played in full, and the answers that its calls got. */
  #stored: AssistantMessage | undefined;
  #answers: EntryOf<"result">[] = [];
  /** The calls of the reply in hand, which pi plays one by one. */
  #calls: ToolCall[] = [];
  #index = -1;
  #executed = false;
  #reminder: string | undefined;

  constructor(
    private readonly model: ModelHandle,
    private readonly turn: Turn,
  ) {
    this.#prompt = turn.prompt;
  }

  async run(): Promise<void> {
    const system: Message = {
      role: "system",
      content: this.#prompt,
      toolsAdded: [...this.turn.tools],
      timestamp: 0,
    };
    const tools = this.turn.tools.map((tool) => piTool(tool, () => this.#execute()));
    const earlier = this.turn.conversation.history().flatMap(messagesOf).map(withoutUsage);
    await runAgentLoopContinue(
      { messages: [system, ...earlier, ...this.#history()], tools },
      {
        model: this.model.model,
        toolExecution: "sequential",
        convertToLlm: (messages) => messages,
        missingToolError: ({ name }) => unknownTool(name),
        finishTurn: ({ message }) => this.#finishReply(message),
        getSteeringMessages: async () => this.#takeReminder(),
      },
      (event) => this.#follow(event),
      this.turn.signal,
      async (_model, context) => streamOf(await this.#nextReply(context)),
    );
  }

  #history(): Message[] {
    const entries = this.turn.conversation.entries();
    if (entries.length === 0) return [userMessage(this.turn.opening())];
    const at = entries.findLastIndex((entry) => entry.type === "reply" || entry.type === "message");
    const last = entries[at];
    if (last?.type !== "reply") return messagesOf(entries);
    this.#stored = assistantMessage(last);
    this.#answers = entries.slice(at).filter((entry) => entry.type === "result");
    return messagesOf(entries.slice(0, at));
  }

  async #nextReply(context: TranscriptContext): Promise<AssistantMessage> {
    if (!this.#stored) this.#answers = [];
    const reply = this.#stored ?? (await this.#ask(context));
    this.#stored = undefined;
    this.#calls = toolCalls(reply);
    this.#index = -1;
    return reply;
  }

  #ask(context: TranscriptContext): Promise<ModelReply> {
    const { turn } = this;
    const { conversation } = turn;
    return conversation.ask(async () => {
      const reply = await this.model.reply(context, {
        signal: turn.signal,
        timeLeftMs: () => conversation.secondsLeft() * 1000,
        cacheKey: createHash("sha256").update(this.#prompt).digest("hex").slice(0, 32),
        onDelta: (kind, text) => turn.emit({ type: "delta", kind, text }),
        onWait: ({ fault, ms }) => turn.emit({ type: "retry", fault, seconds: ms / 1000 }),
      });
      storeReply(conversation, reply);
      return reply;
    });
  }

  async #execute(): ReturnType<AgentTool["execute"]> {
    this.#executed = true;
    const call = this.#calls[this.#index];
    const answer = this.#answers[this.#index];
    const { text, refused } = answer
      ? { text: answer.text, refused: answer.refusal !== undefined }
      : await this.turn.conversation.answer({ name: call?.name ?? "", arguments: call?.arguments });
    return { content: [{ type: "text", text }], details: {}, isError: refused };
  }

  /** Stores the calls that pi refuses by itself: unknown tools, broken JSON and cut-off replies. */
  async #follow(event: AgentEvent): Promise<void> {
    if (event.type === "tool_execution_start") {
      this.#index++;
      this.#executed = false;
    }
    const call = this.#calls[this.#index];
    if (
      event.type !== "tool_execution_end" ||
      this.#executed ||
      !call ||
      this.#answers[this.#index]
    )
      return;
    const text: string = event.result.content[0].text;
    const isKnown = this.turn.tools.some(({ name }) => name === call.name);
    const code =
      text === unknownTool(call.name)
        ? "unknown_tool"
        : isKnown && call.argumentsError
          ? "bad_arguments"
          : "cut_off";
    await this.turn.conversation.answer({
      name: call.name,
      arguments: call.arguments,
      unplayable: { code, text },
    });
  }

  #finishReply(reply: AssistantMessage): { action: "continue" | "end" } {
    if (reply.stopReason === "error" || reply.stopReason === "aborted") return { action: "end" };
    this.#reminder = this.turn.conversation.endReply();
    return { action: this.turn.over ? "end" : "continue" };
  }

  #takeReminder(): Message[] {
    const text = this.#reminder;
    this.#reminder = undefined;
    return text ? [userMessage(text)] : [];
  }
}

/** Stores whatever was billed. Throws if the server, not the model, is why there is no answer. */
function storeReply(conversation: Conversation, reply: ModelReply): void {
  const { content, report, ...envelope } = reply;
  const tokens = tokensOf(reply.usage);
  const seconds = Math.round(report.model_ms) / 1000;
  const aborted = report.time_limit ? "time_limit" : "interrupted";
  const discarded = reply.stopReason === "aborted" ? aborted : report.fault?.code;
  if (!discarded || report.rambled || totalTokens(tokens) > 0) {
    const stop = reply.stopReason === "length" || report.rambled ? "length" : "done";
    conversation.store({
      content: content as EntryOf<"reply">["content"],
      stop: report.refusal ? "refusal" : stop,
      tokens,
      seconds,
      recovered: report.recovered,
      served_model: report.served_model,
      discarded,
      envelope,
    });
  }
  if (report.time_limit)
    conversation.notice("time_limit", "The turn's time limit was reached.", seconds);
  if (!report.fault) return;
  const fault = conversation.wasFull ? unlessFullAgain(report.fault) : report.fault;
  // The user has been told of this limit and has gone on, so the model's long replies now only count.
  const isAccepted = report.rambled && conversation.hasMet(fault.code);
  conversation.notice(fault.code, fault.message);
  if (fault.action !== "fresh_conversation" && !isAccepted) throw new FaultError(fault);
}

/** Yet another fresh conversation would go the same way, until the turn was lost as `stalled`. */
function unlessFullAgain(fault: ModelFault): ModelFault {
  if (fault.code !== "context_full") return fault;
  const message = `Even a fresh conversation outgrew the context length before its first order. ${fault.message}`;
  return modelFault("context_too_small", message);
}

/** Calls that came after the end of an earlier turn have no stored answer, and providers insist on one. */
function messagesOf(entries: readonly TranscriptEntry[]): Message[] {
  let unanswered: ToolCall[] = [];
  const messages = entries.flatMap((entry): Message[] => {
    if (entry.type === "message") return [userMessage(entry.text)];
    if (entry.type === "reply") {
      const message = assistantMessage(entry);
      unanswered = toolCalls(message);
      return [message];
    }
    const call = entry.type === "result" && unanswered.shift();
    return call ? [toolResult(call, entry.text, entry.refusal !== undefined)] : [];
  });
  return [...messages, ...unanswered.map((call) => toolResult(call, TURN_OVER.text, true))];
}

/** An earlier turn's counts are of another conversation, and this one would be judged by them. */
function withoutUsage(message: Message): Message {
  if (message.role !== "assistant") return message;
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return { ...message, usage: { ...none, totalTokens: 0, cost: { ...none, total: 0 } } };
}

function toolResult({ id, name }: ToolCall, text: string, isError: boolean): Message {
  const content = [{ type: "text" as const, text }];
  return { role: "toolResult", toolCallId: id, toolName: name, content, isError, timestamp: 0 };
}

function userMessage(content: string): Message {
  return { role: "user", content, timestamp: 0 };
}

function assistantMessage({ envelope, content }: EntryOf<"reply">): AssistantMessage {
  return { ...envelope, content } as unknown as AssistantMessage;
}

function toolCalls(message: AssistantMessage): ToolCall[] {
  return message.content.filter((part) => part.type === "toolCall");
}

function streamOf(message: AssistantMessage): AssistantMessageEventStream {
  const stream = createAssistantMessageEventStream();
  stream.end(message);
  return stream;
}
