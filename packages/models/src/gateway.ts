/** Gateways that choose among upstream providers, which may differ in what they heed. */
import type { Api, Model } from "@earendil-works/pi-ai";
import { usageError } from "@lgeneral-bench/core";
import type { Route } from "./route.js";
import type { ModelSpec } from "./spec.js";

/** What keeps a request to the pinned upstream, and to those that take all its settings. */
export function gatewayRouting(
  spec: ModelSpec,
  { provider, baseUrl }: Model<Api>,
): Route["extend"] {
  const { upstream, sampling = {}, thinking = "off", tool_mode, endpoint } = spec;
  const host = URL.parse(baseUrl)?.hostname;
  if (provider === "vercel-ai-gateway" || host === "ai-gateway.vercel.sh") {
    return (payload) => {
      if (upstream) payload.providerOptions = { gateway: { only: [upstream] } };
    };
  }
  // A proxy before OpenRouter has another address, and shows what it is by being given an upstream.
  const isOpenRouter =
    provider === "openrouter" ||
    host === "openrouter.ai" ||
    (upstream && endpoint?.kind === "openai");
  if (!isOpenRouter && upstream) {
    throw usageError(
      "unsupported_upstream",
      `${spec.model} is not behind OpenRouter or Vercel's gateway, so it has no upstream to pin.`,
    );
  }
  if (!isOpenRouter) return undefined;
  const hasSettings =
    Object.keys(sampling).length > 0 || thinking !== "off" || tool_mode === "schema";
  return (payload) => {
    if (upstream)
      payload.provider = { ...Object(payload.provider), only: [upstream], allow_fallbacks: false };
    if (!hasSettings) return;
    payload.provider = { ...Object(payload.provider), require_parameters: true };
    // Most upstreams are listed with only the older name, and with no `store`.
    payload.max_tokens ??= payload.max_completion_tokens;
    payload.max_completion_tokens = undefined;
    if (payload.messages) payload.store = undefined;
  };
}
