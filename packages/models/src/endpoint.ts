/** The route to a server that the user names by its address. */

import type { Model } from "@earendil-works/pi-ai";
import { streamSimple } from "@earendil-works/pi-ai/api/openai-completions";
import { normalizeContext } from "@earendil-works/pi-ai/utils/transcript";
import { usageError } from "@lgeneral-bench/core";
import { thinkingFields } from "./chat-template.js";
import { bearerHeader, keyRemedyOf, missingKey } from "./endpoint-key.js";
import { FaultError } from "./fault.js";
import { gatewayRouting } from "./gateway.js";
import { ollamaSampling } from "./ollama-sampling.js";
import type { Route } from "./route.js";
import {
  type Endpoint,
  type EndpointKind,
  type ModelSpec,
  type Sampling,
  splitModel,
} from "./spec.js";

/** Ollama's OpenAI layer has no field for these, and would drop them unsaid. */
const IGNORED_BY_OLLAMA = ["top_k", "min_p", "repeat_penalty"];

export function endpointRoute(spec: ModelSpec, endpoint: Endpoint, env: NodeJS.ProcessEnv): Route {
  const { provider, id } = splitModel(spec.model);
  const { max_tokens, ...sampling } = spec.sampling ?? {};
  const model: Model<"openai-completions"> = {
    id,
    name: id,
    provider,
    api: "openai-completions",
    baseUrl: endpoint.base_url,
    input: ["text"],
    reasoning: false,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    // Given a window, pi keeps 4,096 tokens of it spare, and in a small one asks for a single token.
    contextWindow: 0,
    maxTokens: 0,
    compat: {
      supportsStore: false,
      maxTokensField: "max_tokens",
      // Mistral's template refuses a user message straight after a tool's result.
      requiresAssistantAfterToolResult: true,
    },
  };
  const fields = {
    ...samplingFields(sampling, endpoint.kind),
    ...thinkingFields(spec.thinking, endpoint.kind),
  };
  const authorization = bearerHeader(endpoint, env);
  const fault = missingKey(endpoint, env);
  const secrets = Object.values(authorization).map((value) => value.replace("Bearer ", ""));
  const route: Route = {
    model,
    kind: endpoint.kind,
    options: { maxTokens: max_tokens },
    contextLimit: spec.context_length,
    mayTruncate: true,
    keyRemedy: keyRemedyOf(endpoint),
    workarounds: new Set(),
    async authorize(signal) {
      if (fault) return { fault };
      if (endpoint.kind !== "ollama" || route.ownSampling) return { secrets };
      try {
        const own = Object.entries(await ollamaSampling(endpoint, id, { env, signal }));
        route.ownSampling = Object.fromEntries(own.filter(([name]) => !(name in sampling)));
        return { secrets };
      } catch (error) {
        if (error instanceof FaultError) return { fault: error.fault };
        if (signal?.aborted) return { secrets };
        throw error;
      }
    },
    extend: gatewayRouting(spec, model),
    // A closed list: OpenAI's SDK adds headers from variables that were set for OpenAI alone.
    headers: (proposed) => ({
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "user-agent": proposed["user-agent"] ?? "",
      ...authorization,
    }),
    stream: (messages, options) =>
      streamSimple(model, normalizeContext({ messages }), {
        ...options,
        apiKey: "unused",
        // No limit is sent unless one is set: vLLM refuses one that the context has no room for.
        samplingParams: { ...route.ownSampling, ...fields, max_tokens: options.maxTokens },
      }),
  };
  return route;
}

function samplingFields(sampling: Sampling, kind: EndpointKind): Record<string, unknown> {
  const ignored = kind === "ollama" && IGNORED_BY_OLLAMA.find((name) => name in sampling);
  if (ignored) {
    const message = `Ollama ignores ${ignored} in a request. Set it in the model's Modelfile instead.`;
    throw usageError("unsupported_sampling", message);
  }
  if (kind !== "vllm") return sampling;
  const { repeat_penalty, ...others } = sampling;
  return { ...others, repetition_penalty: repeat_penalty };
}
