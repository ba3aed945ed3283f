/** From a model's description to its handle. pi, and only the provider needed, are loaded here. */
import { usageError } from "@lgeneral-bench/core";
import { BUILTIN_PROVIDERS } from "./builtin-providers.js";
import type { ModelHandle, OpenOptions } from "./handle.js";
import type { Route } from "./route.js";
import { type ModelSpec, splitModel } from "./spec.js";

/** Sends nothing. Throws a usage error for an unknown model, or a setting that it cannot take. */
export async function openModel(spec: ModelSpec, options: OpenOptions = {}): Promise<ModelHandle> {
  const route = await routeTo(spec, options.env ?? process.env);
  const { Caller } = await import("./caller.js");
  return new Caller(spec, route, options.patience);
}

async function routeTo(spec: ModelSpec, env: NodeJS.ProcessEnv): Promise<Route> {
  if (!spec.endpoint) return (await import("./provider.js")).providerRoute(spec, env);
  const { provider } = splitModel(spec.model);
  if (BUILTIN_PROVIDERS.includes(provider)) {
    throw usageError(
      "reserved_provider",
      `${JSON.stringify(spec.model)} would be listed and priced as a model hosted by ${provider}. On a server of your own, name it local/${spec.model}.`,
    );
  }
  return (await import("./endpoint.js")).endpointRoute(spec, spec.endpoint, env);
}

/** The providers that have a key or a pi login here, and where it was found. Never the key itself. */
export async function listKeys(env = process.env): Promise<{ provider: string; source: string }[]> {
  return (await import("./provider-auth.js")).configuredProviders(env);
}
