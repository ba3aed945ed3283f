/** The check before a run: a short real conversation with a tool, so that a broken set-up costs no game. */
import type { Message, Tool, UserMessage } from "@earendil-works/pi-ai";
import { isReadable } from "@lgeneral-bench/env/internal/reply";
import { templateFault } from "./chat-template.js";
import {
  CHECK_AGAIN,
  CHECK_POSITION,
  CHECK_PROMPT,
  CHECK_REQUEST,
  CHECK_RESULT,
  CHECK_TOOL,
} from "./check-call.js";
import { type ModelFault, modelFault } from "./fault.js";
import type {
  ModelCallOptions,
  ModelCheck,
  ModelHandle,
  ModelReply,
  OpenOptions,
} from "./handle.js";
import { watchForLoop } from "./loop.js";
import { openModel } from "./open.js";
import { type CallingMode, type ModelSpec, SCHEMA_APIS } from "./spec.js";
import { promptTokens } from "./tokens.js";

export type ModelCheckOptions = OpenOptions & Pick<ModelCallOptions, "signal" | "onWait" | "meter">;

/** How the model did in one tool mode. */
interface Trial {
  mode: CallingMode;
  reply: ModelReply;
  fault?: ModelFault;
}

/** The user is watching, so a server that is down is reported within seconds. */
const CHECK_RETRIES = 3;
const POSITION_TRIES = 2;
const CHECK_TIME_MS = 600_000;
const REQUEST: UserMessage = { role: "user", content: CHECK_REQUEST, timestamp: 0 };
/** A tool's name or argument among marks that no sentence has, or a family's own tag for a call. */
const CALL_LIKE =
  /(?:[<>|｜{[=:]["' ]?|\w\.)end_turn|end_turn["' ]?[<>|｜{([=]|notes["']?\s?[=>]|[<[][^<>[\]\n]{0,30}(?:tool|function|invoke|call)[^<>[\]\n]{0,60}[>\]]/i;
/** Some models open and close their reasoning though it is off. */
const IDLE_REASONING_TOKENS = 16;

/**
 * Fails only for a fault of the server or the set-up. A model that answers without the call passes
 * with a warning: that is its own weakness, and the games will score it.
 */
export async function checkModel(
  spec: ModelSpec,
  options: ModelCheckOptions = {},
): Promise<ModelCheck> {
  const check = new Check(spec, options);
  const { replies } = check;
  const given = spec.tool_mode ?? "native";
  const trial = given === "auto" ? await check.firstThatWorks() : await check.trial(given);
  const fault = trial.fault ?? (await check.thinkingFault(trial)) ?? (await check.goOn(trial));
  if (fault) return { ok: false, fault, warnings: [], replies };
  return {
    ok: true,
    spec: { ...spec, tool_mode: trial.mode },
    warnings: warningsOf(trial, given === "auto"),
    replies,
  };
}

class Check {
  readonly replies: ModelReply[] = [];
  private readonly handles = new Map<CallingMode, ModelHandle>();

  constructor(
    private readonly spec: ModelSpec,
    private readonly options: ModelCheckOptions,
  ) {}

  /** If the model makes a call in no mode, the first that the server takes. */
  async firstThatWorks(): Promise<Trial> {
    const native = await this.trial("native");
    if (works(native) || (native.fault && native.fault.code !== "tools_unsupported")) return native;
    const text = await this.trial("text");
    if (works(text) && (await this.playsInText())) return text;
    const hasSchema = SCHEMA_APIS.includes((await this.open("text")).model.api);
    const schema = hasSchema ? await this.trial("schema") : undefined;
    if (schema && works(schema)) return schema;
    return native.fault || works(text) ? text : native;
  }

  async trial(mode: CallingMode): Promise<Trial> {
    const reply = await this.ask(mode);
    if (hasCall(reply)) return { mode, reply };
    if (mode === "schema") return { mode, reply, fault: schemaFault(reply) };
    const fault = mode === "native" ? await this.nativeFault(reply) : reply.report.fault;
    return { mode, reply, fault: fault ?? unreadFault(reply, mode) };
  }

  /** Whether the model, shown a position and not told what to call, keeps to the tools' own arguments. */
  private async playsInText(): Promise<boolean> {
    const { TOOLS } = await import("@lgeneral-bench/env");
    for (let tries = 0; tries < POSITION_TRIES; tries++) {
      const { content, report } = await this.ask(
        "text",
        [{ ...REQUEST, content: CHECK_POSITION }],
        TOOLS,
      );
      if (report.fault) return true;
      const call = content.find((block) => block.type === "toolCall");
      const known = TOOLS.find(({ name }) => name === call?.name)?.parameters.properties;
      if (!call || !known || call.argumentsError || !isReadable(call)) return false;
      if (Object.keys(call.arguments).some((name) => !(name in known))) return false;
    }
    return true;
  }

  /** Some servers take a first message and refuse the second, which holds a call and its result. */
  async goOn({ mode, reply }: Trial): Promise<ModelFault | undefined> {
    if (!hasCall(reply)) return undefined;
    const results = reply.content
      .filter((block) => block.type === "toolCall")
      .map(
        ({ id, name }): Message => ({
          role: "toolResult",
          toolCallId: id,
          toolName: name,
          content: [{ type: "text", text: CHECK_RESULT }],
          isError: false,
          timestamp: 0,
        }),
      );
    const again: Message = { role: "user", content: CHECK_AGAIN, timestamp: 0 };
    const { fault } = (await this.ask(mode, [REQUEST, reply, ...results, again])).report;
    // So small a context is reported, with its remedy, by the first turn of a game.
    return fault?.action === "fresh_conversation" ? undefined : fault;
  }

  async thinkingFault({ reply }: Trial): Promise<ModelFault | undefined> {
    if (this.spec.thinking !== "off") return templateFault(this.spec, this.options);
    const shown = reply.content.some((block) =>
      block.type === "thinking"
        ? block.thinking.trim()
        : block.type === "text" && /^\s*<think>\s*[^\s<]/.test(block.text),
    );
    if (!shown && (reply.usage.reasoning ?? 0) <= IDLE_REASONING_TOKENS) return undefined;
    return modelFault("bad_request", "The model thinks though its thinking level is off.", {
      remedy: "Leave the level out, or choose another.",
    });
  }

  /** Where the cause is unclear, the same request without tools shows whether they are to blame. */
  private async nativeFault(reply: ModelReply): Promise<ModelFault | undefined> {
    const { fault, unparsed } = reply.report;
    if (unparsed) return noTools("The server could not parse the model's simplest tool call.");
    if (fault && fault.code !== "bad_request" && fault.status !== 500) return fault;
    if (!fault && /tool_calls|tool_use/.test(reply.rawStopReason ?? "")) {
      return noTools("The server says that the model made a call, but sends none.");
    }
    const plain = await this.ask("native", [REQUEST], []);
    if (plain.report.fault) return fault;
    if (fault) return noTools(`The server answers only when no tools are sent. ${fault.message}`);
    const tokens = promptTokens(reply.usage);
    if (tokens === 0 || tokens !== promptTokens(plain.usage)) return undefined;
    // A chat template without tools drops them unsaid, and the model never learns what it may call.
    // An unknown server may only be leaving them out of its count, so there the model must show it.
    const inText = await this.ask("text");
    const countsTruly =
      promptTokens(inText.usage) > tokens && this.spec.endpoint?.kind !== "openai";
    if (!countsTruly && !hasCall(inText)) return undefined;
    return noTools("The server leaves the tools out of the model's prompt.");
  }

  private async open(tool_mode: CallingMode): Promise<ModelHandle> {
    const { patience: given } = this.options;
    const patience = { ...given, retries: given?.retries ?? CHECK_RETRIES };
    const handle =
      this.handles.get(tool_mode) ??
      (await openModel({ ...this.spec, tool_mode }, { ...this.options, patience }));
    this.handles.set(tool_mode, handle);
    return handle;
  }

  private async ask(
    mode: CallingMode,
    messages: Message[] = [REQUEST],
    tools: readonly Tool[] = [CHECK_TOOL],
  ): Promise<ModelReply> {
    const context = { systemPrompt: CHECK_PROMPT, messages, tools: [...tools] };
    const handle = await this.open(mode);
    const { signal } = this.options;
    const stopper = new AbortController();
    const hear = watchForLoop(() => stopper.abort());
    const reply = await handle.reply(context, {
      ...this.options,
      signal: AbortSignal.any(signal ? [signal, stopper.signal] : [stopper.signal]),
      timeLeftMs: () => CHECK_TIME_MS,
      onDelta: (kind, text) => kind === "text" && hear(text),
    });
    signal?.throwIfAborted();
    this.replies.push(reply);
    return reply;
  }
}

function hasCall(reply: ModelReply): boolean {
  return reply.stopReason === "toolUse";
}

function works({ reply, fault }: Trial): boolean {
  return !fault && hasCall(reply);
}

function noTools(message: string, remedy?: string): ModelFault {
  return modelFault("tools_unsupported", message, remedy ? { remedy } : {});
}

/** A model that calls in a notation which nobody reads would lose every game, through no fault of its own. */
function unreadFault(
  { content, stopReason }: ModelReply,
  mode: CallingMode,
): ModelFault | undefined {
  const isUnread = content.some((block) => block.type === "text" && CALL_LIKE.test(block.text));
  if (!isUnread || stopReason === "length") return undefined;
  const message =
    "The model wrote its call in a notation that neither the server nor LGeneral-bench reads.";
  const other =
    mode === "native"
      ? "Turn on the server's tool parser for this model, or set the tool mode to auto (--tool-mode auto)."
      : "Set the tool mode to schema (--tool-mode schema).";
  return noTools(message, other);
}

/** A reply that was held to the schema is a call, unless it was cut off or declined. */
function schemaFault({
  report: { fault, refusal },
  stopReason,
}: ModelReply): ModelFault | undefined {
  const isRefused =
    fault?.code === "bad_request" && /response_format|schema|grammar/i.test(fault.message);
  if (fault ? !isRefused : refusal || stopReason !== "stop") return fault;
  const message = `The server does not hold replies to a JSON Schema. ${fault?.message ?? ""}`;
  return noTools(
    message.trim(),
    "Set the tool mode to native or text (--tool-mode), or use a server with structured output.",
  );
}

function warningsOf({ reply, mode }: Trial, triedAll: boolean): string[] {
  const { recovered, usage_reported } = reply.report;
  const others = mode === "native" ? "text or schema" : "schema";
  const advice =
    triedAll || mode === "schema" ? "" : ` It may do better in tool mode ${others} (--tool-mode).`;
  return [
    reply.stopReason === "length" && "Its reply to the check was cut off by an output limit.",
    !hasCall(reply) &&
      `It made no tool call when asked for one, and may not finish its games.${advice}`,
    recovered > 0 && "Its call had to be recovered: the server does not parse this model's calls.",
    !usage_reported &&
      reply.stopReason !== "aborted" &&
      "The server reports no token counts: cost and a cut prompt cannot be seen.",
  ].filter((warning) => warning !== false);
}
