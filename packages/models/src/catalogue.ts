/** The models that pi knows: its built-in catalogue, under the user's own `models.json`. */

import type { Api, Model, Provider } from "@earendil-works/pi-ai";
import { usageError } from "@lgeneral-bench/core";
import { BUILTIN_PROVIDERS, builtinProvider } from "./builtin-providers.js";
import { type CustomProvider, readCustomProviders } from "./pi-files.js";
import { splitModel } from "./spec.js";

export interface KnownProvider {
  id: string;
  builtin?: Provider;
  custom?: CustomProvider;
  models: Model<Api>[];
}

/** pi's defaults for a model in `models.json`. */
const CUSTOM_MODEL = {
  input: ["text"],
  reasoning: false,
  contextWindow: 128_000,
  maxTokens: 16_384,
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
};

export async function providerNames(env = process.env): Promise<string[]> {
  return [...new Set([...BUILTIN_PROVIDERS, ...(await readCustomProviders(env)).keys()])];
}

export async function knownProvider(
  id: string,
  env = process.env,
): Promise<KnownProvider | undefined> {
  const builtin = await builtinProvider(id);
  const custom = (await readCustomProviders(env)).get(id);
  if (!builtin && !custom) return undefined;
  const models = [...(builtin?.getModels() ?? [])];
  return { id, builtin, custom, models: custom ? customise(id, models, custom) : models };
}

function customise(provider: string, builtin: Model<Api>[], custom: CustomProvider): Model<Api>[] {
  const shared = { ...(custom.baseUrl && { baseUrl: custom.baseUrl }), compat: custom.compat };
  const models = new Map(builtin.map((model) => [model.id, overlay(model, shared)]));
  for (const added of custom.models) {
    if (added.type && added.type !== "chat") continue;
    const sibling = models.get(added.id) ?? builtin[0];
    const place = { provider, api: custom.api ?? sibling?.api, baseUrl: sibling?.baseUrl };
    const base = { ...CUSTOM_MODEL, ...place, name: added.id } as Model<Api>;
    models.set(added.id, overlay(overlay(base, shared), added));
  }
  return [...models.values()].map((model) => overlay(model, custom.modelOverrides[model.id] ?? {}));
}

/** Objects such as `cost` and `compat` are merged field by field; other values are replaced. */
function overlay(model: Model<Api>, changes: Record<string, unknown>): Model<Api> {
  const merged: Record<string, unknown> = { ...model };
  for (const [field, value] of Object.entries(changes)) {
    const isObject = typeof value === "object" && !Array.isArray(value);
    if (value !== undefined)
      merged[field] = isObject ? { ...(merged[field] as object), ...value } : value;
  }
  return merged as unknown as Model<Api>;
}

/** The model named exactly `provider/id`. Throws a usage error that names the nearest otherwise. */
export async function findKnownModel(
  name: string,
  env = process.env,
): Promise<{ provider: KnownProvider; model: Model<Api> }> {
  const wanted = splitModel(name);
  const provider = await knownProvider(wanted.provider, env);
  const model = provider?.models.find(({ id }) => id === wanted.id);
  if (provider && model) return { provider, model };
  const names = provider?.models.length ? namesOf(provider) : await allModelNames(env);
  const { nearestSentence } = await import("@lgeneral-bench/scenarios/internal");
  const nearest = nearestSentence(name, names);
  const ownServer = provider ? "" : " A server of your own needs its address (--base-url URL).";
  const message = `Unknown model ${JSON.stringify(name)}. ${nearest}${ownServer}`;
  throw usageError("unknown_model", message);
}

function namesOf(provider: KnownProvider): string[] {
  return provider.models.map((model) => `${provider.id}/${model.id}`);
}

export async function allModelNames(env = process.env): Promise<string[]> {
  const ids = await providerNames(env);
  const providers = await Promise.all(ids.map((id) => knownProvider(id, env)));
  return providers.flatMap((provider) => (provider ? namesOf(provider) : []));
}
