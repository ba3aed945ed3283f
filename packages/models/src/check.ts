/** The check before a run: one small real tool call, so that a broken set-up costs no game. */
import { CHECK_PROMPT, CHECK_REQUEST, CHECK_TOOL } from "./check-call.js";
import { type ModelFault, modelFault } from "./fault.js";
import type { CallOptions, ModelCheck, ModelReply, OpenOptions } from "./handle.js";
import { openModel } from "./open.js";
import type { ModelSpec } from "./spec.js";
import { promptTokens } from "./tokens.js";

export type CheckOptions = OpenOptions & Pick<CallOptions, "signal" | "onWait" | "meter">;

type Mode = "native" | "text";
type Ask = (mode: Mode, withTools?: boolean) => Promise<ModelReply>;

/** The user is watching, so a server that is down is reported within seconds. */
const CHECK_RETRIES = 3;
const CHECK_TIME_MS = 600_000;

/**
 * Fails only for a fault of the server or the set-up. A model that answers without the call passes
 * with a warning: that is its own weakness, and the games will score it.
 */
export async function checkModel(spec: ModelSpec, options: CheckOptions = {}): Promise<ModelCheck> {
  const replies: ModelReply[] = [];
  const patience = { ...options.patience, retries: options.patience?.retries ?? CHECK_RETRIES };
  const ask: Ask = async (tool_mode, withTools = true) => {
    const handle = await openModel({ ...spec, tool_mode }, { ...options, patience });
    const reply = await handle.reply(
      {
        systemPrompt: CHECK_PROMPT,
        messages: [{ role: "user", content: CHECK_REQUEST, timestamp: 0 }],
        tools: withTools ? [CHECK_TOOL] : [],
      },
      { ...options, timeLeftMs: () => CHECK_TIME_MS },
    );
    options.signal?.throwIfAborted();
    replies.push(reply);
    return reply;
  };

  let mode: Mode = spec.tool_mode === "text" ? "text" : "native";
  let reply = await ask(mode);
  let fault = mode === "native" ? await nativeFault(spec, reply, ask) : reply.report.fault;
  const noTools = fault?.code === "tools_unsupported";
  if (spec.tool_mode === "auto" && (noTools || (!fault && !hasCall(reply)))) {
    const inText = await ask("text");
    if (noTools || hasCall(inText)) [mode, reply, fault] = ["text", inText, inText.report.fault];
  }
  if (fault) return { ok: false, fault, warnings: [], replies };
  return {
    ok: true,
    spec: { ...spec, tool_mode: mode },
    warnings: warningsOf(reply, mode),
    replies,
  };
}

function hasCall(reply: ModelReply): boolean {
  return reply.stopReason === "toolUse";
}

/** Where the cause is unclear, the same request without tools shows whether they are to blame. */
async function nativeFault(
  spec: ModelSpec,
  reply: ModelReply,
  ask: Ask,
): Promise<ModelFault | undefined> {
  const { fault, unparsed } = reply.report;
  if (hasCall(reply)) return undefined;
  if (unparsed) return noTools("The server could not parse the model's simplest tool call.");
  if (fault && fault.code !== "bad_request" && fault.status !== 500) return fault;
  const plain = await ask("native", false);
  if (plain.report.fault) return fault;
  if (fault) return noTools(`The server answers only when no tools are sent. ${fault.message}`);
  const tokens = promptTokens(reply.usage);
  if (tokens === 0 || tokens !== promptTokens(plain.usage)) return undefined;
  // A chat template without tools drops them unsaid, and the model never learns what it may call.
  // An unknown server may only be leaving them out of its count, so there the model must show it.
  const inText = await ask("text");
  const countsTruly = promptTokens(inText.usage) > tokens && spec.endpoint?.kind !== "openai";
  if (!countsTruly && !hasCall(inText)) return undefined;
  return noTools("The server leaves the tools out of the model's prompt.");
}

function noTools(message: string): ModelFault {
  return modelFault("tools_unsupported", message);
}

function warningsOf(reply: ModelReply, mode: Mode): string[] {
  const { recovered, usage_reported } = reply.report;
  const other = mode === "native" ? " It may do better with --tool-mode text." : "";
  return [
    reply.stopReason === "length" && "Its reply to the check was cut off by an output limit.",
    !hasCall(reply) &&
      `It made no tool call when asked for one, and may not finish its games.${other}`,
    recovered > 0 && "Its call had to be recovered: the server does not parse this model's calls.",
    !usage_reported && "The server reports no token counts: cost and a cut prompt cannot be seen.",
  ].filter((warning) => warning !== false);
}
