/** The route to a model of a provider that pi knows. */

import type { Api, Model, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { getSupportedThinkingLevels, type Models } from "@earendil-works/pi-ai/models";
import { usageError } from "@lgeneral-bench/core";
import { BEDROCK, thinkingOff, withoutSdkRetries } from "./bedrock.js";
import { findKnownModel, type KnownProvider } from "./catalogue.js";
import { keyOf, keyRemedyOf, missingKey } from "./endpoint-key.js";
import { type ModelFault, modelFault } from "./fault.js";
import { gatewayRouting } from "./gateway.js";
import { resolvePiValue } from "./pi-files.js";
import { providerAccess } from "./provider-auth.js";
import { heededLevels } from "./provider-levels.js";
import type { Route } from "./route.js";
import { type ModelSpec, SCHEMA_APIS } from "./spec.js";
import { unheededLevel } from "./thinking.js";

/** pi passes sampling settings beyond temperature and output limit only to these protocols. */
const FREE_SAMPLING = ["openai-completions", "openai-responses", "azure-openai-responses"];

/** pi leaves this much of a context unused when it sets the output limit. */
const SPARE_TOKENS = 4096;

/** Google refuses these a thinking budget of 0, which pi's catalogue does not say for every provider. */
const ALWAYS_THINKS = /gemini-2\.5-pro/;

const OTHER_LOGIN = modelFault(
  "auth",
  "The login has changed to a subscription, which adds a line to the prompt.",
  { remedy: "Go back to the earlier login, or run the command again to play as a new entry." },
);

export async function providerRoute(spec: ModelSpec, env: NodeJS.ProcessEnv): Promise<Route> {
  const found = await findKnownModel(spec.model, env);
  const { provider } = found;
  const model = playable(found.model, spec);
  const options = optionsOf(spec, model);
  const { models, variables } = providerAccess(provider, env);
  const apiKey = keyOf(spec, env);
  const foreign = foreignHeaders(provider.id);
  let headers: Record<string, string> = {};
  const off = model.api === BEDROCK ? await thinkingOff(model) : undefined;
  const heeded = spec.thinking && (await heededLevels(models, model, off));
  if (spec.thinking && heeded && !heeded.includes(spec.thinking)) {
    throw usageError("unsupported_thinking", unheededLevel(spec.model, spec.thinking, heeded));
  }
  const subscribed = await usesSubscription(models, model, apiKey);

  const route: Route = {
    model,
    options,
    contextLimit: Math.min(spec.context_length ?? Infinity, model.contextWindow - SPARE_TOKENS),
    mayTruncate: !provider.builtin,
    login: subscribed ? "subscription" : undefined,
    workarounds: new Set(),
    extend: gatewayRouting(spec, model) ?? (options.reasoning ? undefined : off),
    get keyRemedy() {
      return spec.key_env ? keyRemedyOf(spec) : keyRemedy(provider, variables);
    },
    async authorize(signal) {
      const fault = missingKey(spec, env);
      if (fault) return { fault };
      try {
        const auth = (await models.getAuth(provider.id, { apiKey, signal }))?.auth;
        if (!auth) return { fault: authFault(`There is no key for ${provider.id}.`, route) };
        if (isSubscription(model, auth.apiKey) && !subscribed) return { fault: OTHER_LOGIN };
        headers = await customHeaders(provider, found.model, auth.apiKey, env);
        const named = Object.entries({ ...auth.headers, ...headers });
        const secret = named.filter(([name]) => /auth|key|token|secret|cookie/i.test(name));
        const values = [auth.apiKey, ...secret.map(([, value]) => value?.replace(/^Bearer /, ""))];
        return { secrets: values.filter((value) => value && value !== "unused") as string[] };
      } catch (error) {
        return { fault: loginFault(error as Error, provider, route) };
      }
    },
    headers: (proposed) =>
      Object.fromEntries(
        Object.entries(proposed).filter(([name, value]) => foreign.get(name) !== value),
      ),
    stream(messages, given) {
      const start = () => models.streamSimple(model, { messages }, { ...given, apiKey, headers });
      return model.api === BEDROCK ? withoutSdkRetries(start) : start();
    },
  };
  return route;
}

/** With such a token, pi puts a line of its own before the system prompt. */
function isSubscription({ api }: Model<Api>, key = ""): boolean {
  return api === "anthropic-messages" && key.includes("sk-ant-oat");
}

/** It sends nothing, so a stored login is not refreshed. A key that cannot be had is a fault later. */
async function usesSubscription(
  models: Models,
  model: Model<Api>,
  apiKey?: string,
): Promise<boolean> {
  if (model.api !== "anthropic-messages" || apiKey) return isSubscription(model, apiKey);
  try {
    if ((await models.checkAuth(model.provider))?.type === "oauth")
      return model.provider === "anthropic";
    return isSubscription(model, (await models.getAuth(model.provider))?.auth.apiKey);
  } catch {
    return false;
  }
}

function playable(model: Model<Api>, spec: ModelSpec): Model<Api> {
  if (!model.api || (!model.baseUrl && model.provider !== "azure")) {
    throw usageError(
      "invalid_pi_file",
      `${spec.model} needs an api and a baseUrl in pi's models.json.`,
    );
  }
  if ((spec.context_length ?? 0) > model.contextWindow) {
    const message = `The context of ${spec.model} holds ${model.contextWindow} tokens, not ${spec.context_length}.`;
    throw usageError("context_too_long", message);
  }
  if (spec.tool_mode === "schema" && !SCHEMA_APIS.includes(model.api)) {
    const message = `${spec.model} has no schema tool mode, which needs one of OpenAI's protocols. Use native or text.`;
    throw usageError("unsupported_tool_mode", message);
  }
  // With these, Anthropic lets another model answer in place of one that declines.
  const compat = { ...model.compat, allowedFallbackModels: undefined };
  const thinkingLevelMap = ALWAYS_THINKS.test(model.id)
    ? { ...model.thinkingLevelMap, off: null }
    : model.thinkingLevelMap;
  return { ...model, compat, thinkingLevelMap, headers: undefined } as Model<Api>;
}

/** pi would move a level to the nearest one and drop a setting, and the entry would be mislabelled. */
function optionsOf(spec: ModelSpec, model: Model<Api>): SimpleStreamOptions {
  const levels = getSupportedThinkingLevels(model);
  if (spec.thinking && !levels.includes(spec.thinking)) {
    const message = `${spec.model} has no thinking level ${spec.thinking}. It has ${levels.join(", ")}.`;
    throw usageError("unsupported_thinking", message);
  }
  const { temperature, max_tokens, ...others } = spec.sampling ?? {};
  const [other] = Object.keys(others);
  if (other && !FREE_SAMPLING.includes(model.api)) {
    const message = `${spec.model} takes no ${other}: only temperature and max_tokens reach it.`;
    throw usageError("unsupported_sampling", message);
  }
  const thinking = spec.thinking ?? levels[0];
  return {
    reasoning: thinking === "off" ? undefined : thinking,
    temperature,
    maxTokens: max_tokens,
    samplingParams: other ? others : undefined,
    cacheRetention: "short",
    // Each request stands alone, so that a game can go on from its transcript on any machine.
    disableContinuation: true,
    transport: "sse",
  };
}

async function customHeaders(
  { custom }: KnownProvider,
  model: Model<Api>,
  apiKey: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Record<string, string>> {
  if (!custom) return { ...model.headers };
  const headers: Record<string, string> = {};
  for (const [name, written] of Object.entries({ ...custom.headers, ...model.headers })) {
    const value = await resolvePiValue(written, env);
    if (value === undefined) throw new Error(`The header ${name} in pi's models.json has no value`);
    headers[name] = value;
  }
  return custom.authHeader ? { ...headers, Authorization: `Bearer ${apiKey}` } : headers;
}

/** The SDKs of OpenAI and Anthropic add these from the environment, whichever provider they call. */
function foreignHeaders(provider: string): Map<string, string | undefined> {
  const { env } = process;
  const lines = [
    ...(provider === "openai"
      ? []
      : [
          `openai-organization:${env.OPENAI_ORG_ID}`,
          `openai-project:${env.OPENAI_PROJECT_ID}`,
          ...(env.OPENAI_CUSTOM_HEADERS?.split("\n") ?? []),
        ]),
    ...(provider === "anthropic" ? [] : (env.ANTHROPIC_CUSTOM_HEADERS?.split("\n") ?? [])),
  ];
  const pairs = lines.map((line) => line.split(/:(.*)/s).map((part) => part.trim()));
  return new Map(pairs.map(([name = "", value]) => [name.toLowerCase(), value]));
}

function keyRemedy({ id, custom }: KnownProvider, variables: Set<string>): string {
  if (custom?.apiKey || variables.size === 0) {
    return `Check the key of ${id} in pi's models.json or auth.json, or log in with pi's /login.`;
  }
  const names = [...variables];
  const usual = names.find((name) => name.endsWith("_API_KEY")) ?? names[0];
  return `Set ${usual} to a valid key, or log in with pi's /login.`;
}

function authFault(message: string, route: Route): ModelFault {
  return modelFault("auth", message, { remedy: route.keyRemedy });
}

/** The words of a failed refresh may hold a token, so they are read but not shown. */
function loginFault(error: Error, { id }: KnownProvider, route: Route): ModelFault {
  const cause = error.cause instanceof Error ? error.cause : error;
  if (!("code" in error) || error.code !== "oauth") return authFault(cause.message, route);
  const message = `The pi login for ${id} could not be refreshed.`;
  return /fetch failed|timeout|timed out|\b(5\d\d|429)\b/i.test(cause.message)
    ? modelFault("outage", message)
    : modelFault("auth", message, { remedy: "Log in again with pi's /login." });
}
