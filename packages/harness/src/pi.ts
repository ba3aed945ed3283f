/**
 * The ranked agent: pi's agent loop with the three tools, and a fresh conversation each turn. A turn
 * that was cut is taken up from its stored replies, which are not asked for again.
 */

import { createHash, randomUUID } from "node:crypto";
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
import { REMINDERS, TOOLS, unknownTool } from "@lgeneral-bench/env";
import type { ModelHandle, ModelReply } from "@lgeneral-bench/models";
import { FaultError, type ModelFault, modelFault, piTool, tokensOf } from "@lgeneral-bench/models";
import { totalTokens } from "@lgeneral-bench/scorer";
import type { Agent } from "./agent.js";
import type { EntryOf, TranscriptEntry } from "./transcript.js";
import type { GameTurn } from "./turn.js";

export function piAgent(model: ModelHandle): Agent {
  return {
    async playTurn(turn: GameTurn) {
      turn.stopWallClock();
      while (!turn.over) await new Conversation(model, turn).run();
    },
  };
}

/** Runs until the turn is over, or until a call gives no reply to go on from. */
class Conversation {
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
    private readonly turn: GameTurn,
  ) {
    this.#prompt = turn.prompt;
  }

  async run(): Promise<void> {
    const system: Message = {
      role: "system",
      content: this.#prompt,
      toolsAdded: [...TOOLS],
      timestamp: 0,
    };
    const tools = TOOLS.map((tool) => piTool(tool, () => this.#execute()));
    await runAgentLoopContinue(
      { messages: [system, ...this.#history()], tools },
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
    const entries = this.turn
      .conversation()
      .filter((entry) => entry.type !== "reply" || !entry.discarded);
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

  async #ask(context: TranscriptContext): Promise<ModelReply> {
    const { turn } = this;
    const where = { side: turn.side, turn: turn.number };
    await turn.beforeModelCall();
    turn.emit({ type: "model_start", ...where });
    try {
      const reply = await this.model.reply(context, {
        signal: turn.signal,
        timeLeftMs: () => turn.secondsLeft() * 1000,
        cacheKey: createHash("sha256").update(this.#prompt).digest("hex").slice(0, 32),
        onDelta: (kind, text) => turn.emit({ type: "delta", ...where, kind, text }),
        onWait: ({ fault, ms }) =>
          turn.emit({ type: "retry", ...where, fault, seconds: ms / 1000 }),
      });
      storeReply(turn, reply);
      return reply;
    } finally {
      turn.emit({ type: "model_end", ...where });
    }
  }

  async #execute(): ReturnType<AgentTool["execute"]> {
    this.#executed = true;
    const call = this.#calls[this.#index];
    const answer = this.#answers[this.#index];
    const { text, refused } = answer
      ? { text: answer.text, refused: answer.refusal !== undefined }
      : await this.turn.call(call?.name ?? "", call?.arguments);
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
    const isKnown = TOOLS.some(({ name }) => name === call.name);
    const code =
      text === unknownTool(call.name)
        ? "unknown_tool"
        : isKnown && call.argumentsError
          ? "bad_arguments"
          : "cut_off";
    await this.turn.play({
      name: call.name,
      arguments: call.arguments,
      unplayable: { code, text },
    });
  }

  #finishReply(reply: AssistantMessage): { action: "continue" | "end" } {
    if (reply.stopReason === "error" || reply.stopReason === "aborted") return { action: "end" };
    const idle = this.turn.endReply();
    const silence = reply.stopReason === "length" ? REMINDERS.length : REMINDERS.noCall;
    this.#reminder = this.#calls.length > 0 ? idle : [silence, idle].join(" ").trim();
    return { action: this.turn.over ? "end" : "continue" };
  }

  #takeReminder(): Message[] {
    const text = this.#reminder;
    this.#reminder = undefined;
    if (!text) return [];
    this.turn.store({ type: "message", kind: "reminder", text });
    return [userMessage(text)];
  }
}

/** Stores whatever was billed. Throws if the server, not the model, is why there is no answer. */
function storeReply(turn: GameTurn, reply: ModelReply): void {
  const { content, report, ...envelope } = reply;
  const tokens = tokensOf(reply.usage);
  const seconds = Math.round(report.model_ms) / 1000;
  const aborted = report.time_limit ? "time_limit" : "interrupted";
  const discarded = reply.stopReason === "aborted" ? aborted : report.fault?.code;
  if (!discarded || totalTokens(tokens) > 0) {
    const stop = reply.stopReason === "length" ? "length" : "done";
    turn.store({
      type: "reply",
      id: randomUUID(),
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
  if (report.time_limit) turn.runOutOfTime(seconds);
  if (!report.fault) return;
  const fault = turn.contextWasFull ? unlessFullAgain(report.fault) : report.fault;
  turn.store({ type: "notice", code: fault.code, message: fault.message });
  if (fault.action !== "fresh_conversation") throw new FaultError(fault);
}

/** Yet another fresh conversation would go the same way, until the turn was lost as `stalled`. */
function unlessFullAgain(fault: ModelFault): ModelFault {
  if (fault.code !== "context_full") return fault;
  const message = `Even a fresh conversation outgrew the context length before its first order. ${fault.message}`;
  return modelFault("context_too_small", message);
}

function messagesOf(entries: readonly TranscriptEntry[]): Message[] {
  let unanswered: ToolCall[] = [];
  return entries.flatMap((entry): Message[] => {
    if (entry.type === "message") return [userMessage(entry.text)];
    if (entry.type === "reply") {
      const message = assistantMessage(entry);
      unanswered = toolCalls(message);
      return [message];
    }
    const call = entry.type === "result" && unanswered.shift();
    if (!call) return [];
    const content = [{ type: "text" as const, text: entry.text }];
    const isError = entry.refusal !== undefined;
    return [
      {
        role: "toolResult",
        toolCallId: call.id,
        toolName: call.name,
        content,
        isError,
        timestamp: 0,
      },
    ];
  });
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
