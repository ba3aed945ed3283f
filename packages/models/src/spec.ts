/** What to play with: a model's name and settings, as plain JSON that holds no secret. */

import { usageError } from "@lgeneral-bench/core";
import { z } from "zod";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type ThinkingLevel = (typeof THINKING_LEVELS)[number];

/** How a model makes its calls: by the server's tools, as JSON in its text, or held to a JSON Schema. */
const CALLING_MODES = ["native", "text", "schema"] as const;
export type CallingMode = (typeof CALLING_MODES)[number];

/** The protocols whose structured output is known. */
export const SCHEMA_APIS = ["openai-completions", "openai-responses", "azure-openai-responses"];

export const TOOL_MODES = [...CALLING_MODES, "auto"] as const;
export type ToolMode = (typeof TOOL_MODES)[number];

/** Servers that speak OpenAI's chat completions. `openai` is any that is not named here. */
export const ENDPOINT_KINDS = ["openai", "lmstudio", "llamacpp", "ollama", "vllm"] as const;
export type EndpointKind = (typeof ENDPOINT_KINDS)[number];

/** A closed list: a suite carries these into the request, so it must not be able to add others. */
export const samplingSchema = z
  .strictObject({
    temperature: z.number().min(0).max(5),
    top_p: z.number().min(0).max(1),
    top_k: z.number().int().min(-1),
    min_p: z.number().min(0).max(1),
    presence_penalty: z.number().min(-2).max(2),
    frequency_penalty: z.number().min(-2).max(2),
    repeat_penalty: z.number().min(0).max(5),
    seed: z.number().int(),
    max_tokens: z.number().int().min(1),
  })
  .partial();
export type Sampling = z.output<typeof samplingSchema>;

/** Where a server of the user's own is. It comes only from a flag or the user's servers file. */
export interface Endpoint {
  kind: EndpointKind;
  /** The address that `/chat/completions` is appended to. */
  base_url: string;
  /** The variable that holds its key. Without one, no key is sent. */
  key_env?: string;
}

export interface ModelSpec {
  /** `provider/id`, matched exactly. With an endpoint the provider is a free name, such as `local`. */
  model: string;
  /** Absent for a provider that pi knows, built in or from the user's pi install. */
  endpoint?: Endpoint;
  /** For a provider that pi knows: a variable to take the key from, instead of the usual places. */
  key_env?: string;
  /** Absent: an endpoint's own default; for a provider that pi knows, off where that is possible. */
  thinking?: ThinkingLevel;
  /** Default `native`. `checkModel` settles `auto` as one of the others. */
  tool_mode?: ToolMode;
  /** The most tokens that a conversation may hold. Absent: as many as the server takes. */
  context_length?: number;
  sampling?: Sampling;
  /** The name that its replies carry, where that is not its id. */
  answers_as?: string;
  /** The one provider behind OpenRouter or Vercel's gateway that may serve it. */
  upstream?: string;
}

export interface ModelName {
  /** `provider/id`, without the thinking level. */
  model: string;
  provider: string;
  id: string;
  thinking?: ThinkingLevel;
}

/** Splits `provider/id` at its first slash: an id may hold more. */
export function splitModel(model: string): { provider: string; id: string } {
  const slash = model.indexOf("/");
  if (slash < 1 || slash === model.length - 1) {
    throw usageError(
      "bad_model_name",
      `The model ${JSON.stringify(model)} needs the form provider/id, such as openai/gpt-5.4 (--base-url URL makes it local/ID).`,
    );
  }
  return { provider: model.slice(0, slash), id: model.slice(slash + 1) };
}

/**
 * Reads `provider/id` or `provider/id:LEVEL`. Only a thinking level counts as a suffix, so
 * `ollama/qwen3:8b` keeps its tag, and `ollama/qwen3:8b:high` has both.
 */
export function parseModelName(text: string): ModelName {
  const name = text.trim();
  const thinking = THINKING_LEVELS.find((level) => name.toLowerCase().endsWith(`:${level}`));
  const model = thinking ? name.slice(0, -thinking.length - 1) : name;
  return { model, ...splitModel(model), ...(thinking && { thinking }) };
}
