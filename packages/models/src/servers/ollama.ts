/** Ollama's models, by its own API: which can chat, and loading and unloading them. */

import { z } from "zod";
import { callServer } from "../server-api.js";
import type { Endpoint } from "../spec.js";
import { ask, ifOffered, LOAD_TIMEOUT_MS } from "./api.js";

const listSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })).nullish(),
});
const showSchema = z.object({ capabilities: z.array(z.string()).optional() });

/** `qwen3` is short for `qwen3:latest`. */
export function fullOllamaName(id: string): string {
  return /:[^/]*$/.test(id) ? id : `${id}:latest`;
}

/** Old versions report no capabilities. */
export async function ollamaModels(
  endpoint: Endpoint,
): Promise<{ id: string; capabilities?: string[] }[]> {
  const models = [];
  for (const { name } of (await ask(endpoint, "../api/tags", listSchema)).models ?? []) {
    const shown = await ifOffered(
      ask(endpoint, "../api/show", showSchema, { body: { model: name } }),
    );
    models.push({ id: name, ...shown });
  }
  return models;
}

async function running(
  endpoint: Endpoint,
  id: string,
): Promise<{ context_length?: number } | undefined> {
  const { models } = await ask(endpoint, "../api/ps", listSchema);
  return models?.find(({ name }) => name === fullOllamaName(id));
}

/** A request without a prompt only loads the model. Gives the context length that it really has. */
export async function loadInOllama(
  endpoint: Endpoint,
  model: string,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const call = { body: { model, stream: false }, timeoutMs: LOAD_TIMEOUT_MS, signal };
  await callServer(endpoint, "../api/generate", call);
  return (await running(endpoint, model))?.context_length;
}

export async function unloadFromOllama(endpoint: Endpoint, ids: readonly string[]): Promise<void> {
  for (const model of ids) {
    const call = { body: { model, stream: false, keep_alive: 0 }, timeoutMs: LOAD_TIMEOUT_MS };
    if (await ifOffered(running(endpoint, model)))
      await callServer(endpoint, "../api/generate", call);
  }
}
