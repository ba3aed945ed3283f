/** LM Studio's models, by its REST API v1 (LM Studio 0.4): list, load with a profile, unload. */
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { keyOf } from "../endpoint-key.js";
import { FaultError, modelFault } from "../fault.js";
import { redactAddress } from "../redact.js";
import { callServer } from "../server-api.js";
import type { Endpoint } from "../spec.js";
import { ask, ifOffered, LOAD_TIMEOUT_MS } from "./api.js";
import type { LoadProfile } from "./server.js";

const instanceSchema = z.object({
  id: z.string(),
  config: z.looseObject({ context_length: z.number() }),
});
type Instance = z.infer<typeof instanceSchema>;
type Config = Record<string, unknown>;

const loadReplySchema = z.object({ load_config: z.record(z.string(), z.unknown()).optional() });

const modelSchema = z.object({
  type: z.string(),
  key: z.string(),
  max_context_length: z.number().nullish(),
  loaded_instances: z.array(instanceSchema).default([]),
});
export type LmStudioModel = z.infer<typeof modelSchema>;

export async function lmStudioModels(endpoint: Endpoint): Promise<LmStudioModel[]> {
  const list = z.object({ models: z.array(modelSchema) });
  return (await ask(endpoint, "../api/v1/models", list)).models;
}

/** A model answers to its key, and to the name that the user gave a loaded copy. */
function findModel(models: LmStudioModel[], id: string): LmStudioModel | undefined {
  return models.find(
    (model) => model.key === id || model.loaded_instances.some((instance) => instance.id === id),
  );
}

function loadFailed(message: string, remedy?: string): FaultError {
  return new FaultError(modelFault("load_failed", message, remedy ? { remedy } : {}));
}

/** Gives the context length that the model really has. A copy that fits the profile is kept. */
export async function loadInLmStudio(
  endpoint: Endpoint,
  id: string,
  profile: LoadProfile,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const models = await lmStudioModels(endpoint).catch((error: FaultError) => {
    if (error.code !== "bad_address") throw error;
    if (settingsOf(profile).length === 0) return undefined;
    throw loadFailed("This server has no API to load models.", "Use LM Studio 0.4 or later.");
  });
  // An older LM Studio loads a model at its first request.
  if (!models) return undefined;
  const model = findModel(models, id);
  if (!model) throw new FaultError(modelFault("model_not_found", `LM Studio has no model ${id}.`));
  if ((profile.context_length ?? 0) > (model.max_context_length ?? Infinity)) {
    const most = model.max_context_length;
    throw loadFailed(
      `The context of ${id} holds at most ${most} tokens.`,
      `Ask for ${most} or fewer.`,
    );
  }
  const present = answeringCopy(model, id);
  // Of a setting that is not listed, as GPU offload never is, the only way to be sure is to load.
  if (present && settingsOf(profile).every(([name, value]) => present.config[name] === value)) {
    return present.config.context_length;
  }
  await unloadCopies(endpoint, model);
  const applied = await load(endpoint, model.key, id, profile, signal);
  const loaded = answeringCopy(findModel(await lmStudioModels(endpoint), id), id);
  if (!loaded) throw loadFailed(`LM Studio said that it loaded ${id}, but does not list it.`);
  const wrong = mismatch({ ...applied, ...loaded.config }, profile);
  if (wrong) throw loadFailed(`LM Studio loaded ${id} with ${wrong}.`);
  return loaded.config.context_length;
}

function answeringCopy(model: LmStudioModel | undefined, id: string): Instance | undefined {
  const copies = model?.loaded_instances ?? [];
  return copies.find((copy) => copy.id === id) ?? copies[0];
}

function settingsOf(profile: LoadProfile): [string, unknown][] {
  return Object.entries(profile).filter(([, value]) => value !== undefined);
}

/** A setting that is not reported does not apply to the model's engine. */
function mismatch(config: Config, profile: LoadProfile): string | undefined {
  const wrong = settingsOf(profile).find(([name, value]) => (config[name] ?? value) !== value);
  return wrong && `${wrong[0]} ${config[wrong[0]]}, not ${wrong[1]}`;
}

/**
 * Gives the settings that were applied, where LM Studio tells them. The REST API takes neither a GPU
 * offload nor a copy's name; the SDK takes both.
 */
async function load(
  endpoint: Endpoint,
  key: string,
  id: string,
  profile: LoadProfile,
  signal?: AbortSignal,
): Promise<Config | undefined> {
  if (profile.gpu_offload !== undefined || id !== key) {
    await loadBySdk(endpoint, key, id, profile, signal);
    return undefined;
  }
  const body = { model: key, ...profile, echo_load_config: true };
  const call = { body, timeoutMs: LOAD_TIMEOUT_MS, signal };
  const reply = await ask(endpoint, "../api/v1/models/load", loadReplySchema, call).catch(
    (error: unknown) => {
      // A status shows that LM Studio is up and has refused: asking again would not help.
      const isRefusal = error instanceof FaultError && error.fault.status && error.code !== "auth";
      throw isRefusal ? loadFailed(error.fault.message) : error;
    },
  );
  return reply.load_config;
}

async function loadBySdk(
  endpoint: Endpoint,
  key: string,
  identifier: string,
  profile: LoadProfile,
  signal?: AbortSignal,
): Promise<void> {
  const { LMStudioClient } = await import("@lmstudio/sdk");
  // The SDK takes an API token as its two halves.
  const token = /^sk-lm-(\w+):(\w+)$/.exec(keyOf(endpoint, process.env) ?? "");
  const silent = (): void => {};
  const client = new LMStudioClient({
    baseUrl: new URL(".", endpoint.base_url).href.replace(/^http/, "ws").replace(/\/$/, ""),
    clientIdentifier: token?.[1],
    clientPasskey: token?.[2],
    logger: { info: silent, warn: silent, error: silent, debug: silent },
    verboseErrorMessages: false,
  });
  const config = {
    contextLength: profile.context_length,
    gpu: profile.gpu_offload === undefined ? undefined : { ratio: profile.gpu_offload },
    flashAttention: profile.flash_attention,
    evalBatchSize: profile.eval_batch_size,
    offloadKVCacheToGpu: profile.offload_kv_cache_to_gpu,
  };
  const limit = AbortSignal.any([
    AbortSignal.timeout(LOAD_TIMEOUT_MS),
    ...(signal ? [signal] : []),
  ]);
  try {
    await client.llm.load(key, { identifier, config, verbose: false, signal: limit });
  } catch (error) {
    signal?.throwIfAborted();
    // The SDK draws a coloured box round its message.
    const boxed = stripVTControlCharacters((error as Error).message).replace(/┌.*┐/u, "");
    const words = boxed.replace(/[─-╿\s\p{Cc}]+/gu, " ").trim();
    throw loadFailed(`LM Studio could not load ${key}: ${redactAddress(words, endpoint.base_url)}`);
  } finally {
    // Not awaited: after a cancelled load, it waits for a server that may never answer.
    void client[Symbol.asyncDispose]().catch(silent);
  }
}

async function unloadCopies(endpoint: Endpoint, model: LmStudioModel): Promise<void> {
  for (const { id } of model.loaded_instances) {
    const call = { body: { instance_id: id }, timeoutMs: LOAD_TIMEOUT_MS };
    await callServer(endpoint, "../api/v1/models/unload", call);
  }
}

export async function unloadFromLmStudio(
  endpoint: Endpoint,
  ids: readonly string[],
): Promise<void> {
  const models = (await ifOffered(lmStudioModels(endpoint))) ?? [];
  for (const model of new Set(ids.map((id) => findModel(models, id)))) {
    if (model) await unloadCopies(endpoint, model);
  }
}
