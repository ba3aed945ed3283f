/** Thinking levels on the user's own server, where the model's chat template has the last word. */
import { FaultError, type ModelFault, modelFault } from "./fault.js";
import { callServer, type ServerCall } from "./server-api.js";
import {
  type EndpointKind,
  type ModelSpec,
  splitModel,
  THINKING_LEVELS,
  type ThinkingLevel,
} from "./spec.js";
import { distinctLevels, unheededLevel } from "./thinking.js";

/** Where a server shows the prompt that a request would give, and under which field. */
const RENDERERS: Partial<Record<EndpointKind, [path: string, field: string]>> = {
  llamacpp: ["../apply-template", "prompt"],
  vllm: ["../tokenize", "token_strs"],
};

/** llama.cpp and vLLM hand the level to the chat template, where each family reads its own name. */
export function thinkingFields(level: ThinkingLevel | undefined, kind: EndpointKind): object {
  if (!level) return {};
  if (kind !== "llamacpp" && kind !== "vllm") {
    return { reasoning_effort: level === "off" ? "none" : level };
  }
  const on = level !== "off";
  const effort = on ? { reasoning_effort: level } : {};
  return { ...effort, chat_template_kwargs: { enable_thinking: on, thinking: on, ...effort } };
}

/** The fault of a level that the template ignores. A server that does not show its prompts has none. */
export async function templateFault(
  { model, endpoint, thinking }: ModelSpec,
  call: ServerCall,
): Promise<ModelFault | undefined> {
  const [path, field = ""] = (endpoint && RENDERERS[endpoint.kind]) ?? [];
  if (!endpoint || !path || !thinking || thinking === "off") return undefined;
  const request = {
    model: splitModel(model).id,
    messages: [{ role: "user", content: "Hello." }],
    return_token_strs: true,
  };
  const levels = new Map<ThinkingLevel, string>();
  for (const level of THINKING_LEVELS) {
    const body = { ...request, ...thinkingFields(level, endpoint.kind) };
    const shown = await callServer(endpoint, path, { ...call, body }).catch((error) => {
      // A template may refuse a level that it does not know.
      if (!(error instanceof FaultError)) throw error;
    });
    const prompt = Object(shown)[field];
    if (prompt) levels.set(level, [prompt].flat().join("").replace(/[Ġ▁Ċ]/g, " "));
  }
  const heeded = distinctLevels({ levels });
  if (!levels.has(thinking) || heeded.includes(thinking)) return undefined;
  const remedy = "Leave the level out, or choose one of those.";
  return modelFault("bad_request", unheededLevel(model, thinking, heeded), { remedy });
}
