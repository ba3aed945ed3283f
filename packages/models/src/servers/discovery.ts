/** What a server is, and which chat models it offers. */
import { usageError } from "@lgeneral-bench/core";
import { nearestSentence } from "@lgeneral-bench/scenarios/internal";
import { z } from "zod";
import { findKnownModel, knownProvider } from "../catalogue.js";
import { isSameModel } from "../same-model.js";
import type { Endpoint, EndpointKind } from "../spec.js";
import { ask, ifOffered } from "./api.js";
import { type LmStudioModel, lmStudioModels } from "./lmstudio.js";
import { loadsModels, requireContext } from "./loading.js";
import { fullOllamaName, ollamaModels } from "./ollama.js";
import { endpointOf, isDryRun, providerOf } from "./resolve.js";
import {
  baseUrlSchema,
  type CatalogueModel,
  keyEnvSchema,
  LOCAL_SERVER,
  type Server,
} from "./server.js";

const optional = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema.optional().catch(undefined);

/** OpenAI's fields, and those by which vLLM, llama.cpp, OpenRouter and others say more. */
const listedSchema = z.object({
  id: z.string(),
  owned_by: optional(z.string()),
  type: optional(z.string()),
  max_model_len: optional(z.int().positive()),
  context_length: optional(z.int().positive()),
  architecture: optional(z.object({ output_modalities: z.array(z.string()) })),
});
type Listed = z.infer<typeof listedSchema>;

const pageSchema = z.union([
  z.object({
    data: z.array(listedSchema).nullable(),
    has_more: optional(z.boolean()),
    last_id: optional(z.string()),
  }),
  z.array(listedSchema).transform((data) => ({ data, has_more: false, last_id: undefined })),
]);

const MAX_PAGES = 1000;
const NOT_CHAT =
  /embed|rerank|whisper|transcri|moderation|dall-e|stable-diffusion|(^|[-_/])(tts|bge|e5|minilm|flux|image|audio|speech|realtime|sora)([-_.:]|$)/i;
const OWNERS = new Map<string | undefined, EndpointKind>([
  ["llamacpp", "llamacpp"],
  ["vllm", "vllm"],
  ["organization_owner", "lmstudio"],
  ["library", "ollama"],
]);

/** Every page. The cursor is `after` for OpenAI and `after_id` for Anthropic. */
async function listModels(endpoint: Endpoint): Promise<Listed[]> {
  const models = new Map<string, Listed>();
  let query = "";
  for (let page = 0; page < MAX_PAGES; page++) {
    const { data, has_more, last_id } = await ask(endpoint, `models${query}`, pageSchema);
    const known = models.size;
    for (const model of data ?? []) models.set(model.id, model);
    if (!has_more || models.size === known) break;
    const after = last_id ?? data?.at(-1)?.id ?? "";
    query = `?${new URLSearchParams({ after, after_id: after })}`;
  }
  return [...models.values()];
}

/** The server of `--base-url`. Its kind is asked of it; one that does not say is plain `openai`. */
export async function serverFromFlags(flags: {
  baseUrl: string;
  keyEnv?: string;
}): Promise<Server> {
  const server: Server = {
    name: LOCAL_SERVER,
    kind: "openai",
    base_url: flagValue("--base-url", baseUrlSchema, flags.baseUrl),
    key_env: flagValue("--key-env", keyEnvSchema.optional(), flags.keyEnv),
    models: [],
    profiles: {},
  };
  const given = endpointOf(server) as Endpoint;
  const isBare = new URL(given.base_url).pathname === "/";
  const endpoint = isBare ? { ...given, base_url: `${given.base_url}/v1` } : given;
  const listed = await ifOffered(listModels(endpoint));
  const owner = listed?.map((model) => OWNERS.get(model.owned_by)).find(Boolean);
  const kind = owner ?? ((await ifOffered(lmStudioModels(endpoint))) ? "lmstudio" : "openai");
  return { ...server, kind, base_url: (listed ? endpoint : given).base_url };
}

/** The value is not repeated: it may be a key in the wrong place. */
function flagValue<T>(flag: string, schema: z.ZodType<T>, value: unknown): T {
  const checked = schema.safeParse(value);
  if (checked.success) return checked.data;
  throw usageError("bad_flag", `${flag} ${checked.error.issues[0]?.message}.`);
}

/**
 * The chat models that the server offers, each with the context length that it runs with, where
 * the server says so. Throws a `FaultError`.
 */
export async function discoverModels(server: Server): Promise<CatalogueModel[]> {
  const endpoint = endpointOf(server);
  if (endpoint)
    return (await offeredModels(endpoint)).flatMap(({ chat, ...model }) => (chat ? model : []));
  if (isDryRun(server)) return server.models;
  const provider = await knownProvider(providerOf(server));
  return (provider?.models ?? []).map(({ id, contextWindow }) => ({
    id,
    context_length: contextWindow,
  }));
}

interface Offered extends CatalogueModel {
  chat: boolean;
}

async function offeredModels(endpoint: Endpoint): Promise<Offered[]> {
  if (endpoint.kind === "ollama") {
    return (await ollamaModels(endpoint)).map(({ id, capabilities }) => ({
      id,
      chat: capabilities?.includes("completion") ?? !NOT_CHAT.test(id),
      ...(capabilities && !capabilities.includes("tools") && { tool_mode: "text" }),
    }));
  }
  const typed = endpoint.kind === "lmstudio" && (await ifOffered(lmStudioModels(endpoint)));
  if (typed) return typed.map(fromLmStudio);
  const listed = await listModels(endpoint);
  const slot = endpoint.kind === "llamacpp" ? await llamaCppContext(endpoint) : undefined;
  return listed.map(({ id, type, architecture, ...sizes }) => {
    const context_length = slot ?? sizes.max_model_len ?? sizes.context_length;
    const writes = architecture?.output_modalities.includes("text") ?? true;
    const chat = writes && !NOT_CHAT.test(id) && !NOT_CHAT.test(type ?? "");
    return { id, chat, ...(context_length && { context_length }) };
  });
}

function fromLmStudio({ key, type, loaded_instances: [copy] }: LmStudioModel): Offered {
  const chat = type === "llm" || type === "vlm";
  return { id: key, chat, ...(copy && { context_length: copy.config.context_length }) };
}

/** The context of one slot: `-c` may be shared between several. */
async function llamaCppContext(endpoint: Endpoint): Promise<number | undefined> {
  const props = z.object({ default_generation_settings: z.object({ n_ctx: z.int().positive() }) });
  return (await ifOffered(ask(endpoint, "../props", props)))?.default_generation_settings.n_ctx;
}

/**
 * Throws a usage error with the nearest names if the server lists its models and `id` is none of
 * them, and a `FaultError` if it gives the model less context than `contextLength`. A server that
 * lists nothing, or is down, is left to `checkModel`.
 */
export async function requireModel(
  server: Server,
  id: string,
  contextLength?: number,
): Promise<void> {
  if (server.kind === "pi") await findKnownModel(`${providerOf(server)}/${id}`);
  const endpoint = endpointOf(server);
  const offered = (endpoint && (await ifOffered(offeredModels(endpoint)))) ?? [];
  if (!endpoint || offered.length === 0) return;
  const found = offered.find((model) => answersTo(endpoint.kind, model.id, id));
  if (!loadsModels(server)) requireContext(id, contextLength, found?.context_length);
  if (found || server.models.some((model) => model.id === id) || (await isCopy(endpoint, id)))
    return;
  const names = offered.filter((model) => model.chat).map((model) => `${server.name}/${model.id}`);
  const nearest = nearestSentence(`${server.name}/${id}`, names);
  const hint = nearest || "The server offers no chat model.";
  throw usageError(
    "unknown_model",
    `Unknown model ${JSON.stringify(`${server.name}/${id}`)}. ${hint}`,
  );
}

function answersTo(kind: EndpointKind, listed: string, id: string): boolean {
  if (kind === "ollama") return listed === fullOllamaName(id);
  // llama.cpp lists the name of its file.
  return listed === id || (kind === "llamacpp" && isSameModel(id, listed));
}

async function isCopy(endpoint: Endpoint, id: string): Promise<boolean> {
  const models = endpoint.kind === "lmstudio" ? await ifOffered(lmStudioModels(endpoint)) : [];
  return (models ?? []).some((model) => model.loaded_instances.some((copy) => copy.id === id));
}
