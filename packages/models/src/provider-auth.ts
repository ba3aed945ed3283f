/** The keys of the providers that pi knows: a stored login, `models.json`, or the usual variable. */
import type { Provider, ProviderAuth, ProviderStreams } from "@earendil-works/pi-ai";
import { defaultProviderAuthContext } from "@earendil-works/pi-ai";
import { anthropicMessagesApi } from "@earendil-works/pi-ai/api/anthropic-messages.lazy";
import { azureOpenAIResponsesApi } from "@earendil-works/pi-ai/api/azure-openai-responses.lazy";
import { bedrockConverseStreamApi } from "@earendil-works/pi-ai/api/bedrock-converse-stream.lazy";
import { googleGenerativeAIApi } from "@earendil-works/pi-ai/api/google-generative-ai.lazy";
import { googleVertexApi } from "@earendil-works/pi-ai/api/google-vertex.lazy";
import { mistralConversationsApi } from "@earendil-works/pi-ai/api/mistral-conversations.lazy";
import { openAICompletionsApi } from "@earendil-works/pi-ai/api/openai-completions.lazy";
import { openAIResponsesApi } from "@earendil-works/pi-ai/api/openai-responses.lazy";
import { piMessagesApi } from "@earendil-works/pi-ai/api/pi-messages.lazy";
import { registerLazyBedrockProvider } from "@earendil-works/pi-ai/lazy-bedrock-provider";
import { registerLazyOAuthFlows } from "@earendil-works/pi-ai/lazy-oauth";
import { createModels, createProvider, type Models } from "@earendil-works/pi-ai/models";
import { type KnownProvider, knownProvider, providerNames } from "./catalogue.js";
import { resolvePiValue } from "./pi-files.js";
import { piLogins } from "./pi-login.js";

/** The protocols that a provider in `models.json` may name. Each loads its SDK on first use. */
const APIS: Record<string, ProviderStreams> = {
  "anthropic-messages": anthropicMessagesApi(),
  "azure-openai-responses": azureOpenAIResponsesApi(),
  "bedrock-converse-stream": bedrockConverseStreamApi(),
  "google-generative-ai": googleGenerativeAIApi(),
  "google-vertex": googleVertexApi(),
  "mistral-conversations": mistralConversationsApi(),
  "openai-completions": openAICompletionsApi(),
  "openai-responses": openAIResponsesApi(),
  "pi-messages": piMessagesApi(),
};

export interface Access {
  /** pi's collection, holding this one provider. */
  models: Models;
  /** The variables in which a key has been looked for. */
  variables: Set<string>;
}

export function providerAccess(known: KnownProvider, env: NodeJS.ProcessEnv): Access {
  // Without these, pi looks for its own files beside a bundle.
  registerLazyOAuthFlows();
  registerLazyBedrockProvider();
  const variables = new Set<string>();
  const models = createModels({
    credentials: piLogins(env),
    authContext: {
      fileExists: defaultProviderAuthContext().fileExists,
      async env(name) {
        variables.add(name);
        return env[name]?.trim() || undefined;
      },
    },
  });
  models.setProvider(providerOf(known, env));
  return { models, variables };
}

function providerOf(known: KnownProvider, env: NodeJS.ProcessEnv): Provider {
  const { id, builtin, custom, models } = known;
  if (builtin && !custom) return builtin;
  const own = Object.fromEntries((builtin?.getModels() ?? []).map(({ api }) => [api, builtin]));
  return createProvider({ id, models, auth: customAuth(known, env), api: { ...APIS, ...own } });
}

/** pi's order: a stored key, then that of `models.json`, then the usual variable. */
function customAuth({ id, builtin, custom }: KnownProvider, env: NodeJS.ProcessEnv): ProviderAuth {
  return {
    ...builtin?.auth,
    apiKey: {
      name: id,
      async resolve(input) {
        const stored = input.credential?.key;
        const key = stored ?? (custom?.apiKey && (await resolvePiValue(custom.apiKey, env)));
        const source = stored ? "stored credential" : "models.json";
        // The usual key was not meant for a server that has been given its own.
        if (custom?.apiKey && !key) return undefined;
        if (!builtin) return { auth: { apiKey: key ?? "unused" }, source: key ? source : "no key" };
        if (!key) return builtin.auth.apiKey?.resolve(input);
        const credential = { ...input.credential, type: "api_key" as const, key };
        const found = await builtin.auth.apiKey?.resolve({ ...input, credential });
        return found && { ...found, source };
      },
    },
  };
}

/** The providers that have a key or login here, and where it is. It sends nothing anywhere. */
export async function configuredProviders(
  env: NodeJS.ProcessEnv,
): Promise<{ provider: string; source: string }[]> {
  const found = [];
  for (const provider of await providerNames(env)) {
    const known = await knownProvider(provider, env);
    const auth = known && (await providerAccess(known, env).models.checkAuth(provider));
    if (auth) found.push({ provider, source: auth.source ?? auth.type });
  }
  return found;
}
