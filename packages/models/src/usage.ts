/** What a reply is billed for, from the many ways in which servers count and charge. */
import type { IncomingHttpHeaders } from "node:http";
import type { Api, Model, Usage } from "@earendil-works/pi-ai";
import { isRecord } from "@lgeneral-bench/core";
import { type BilledUsage, promptTokens, tokensOf } from "./tokens.js";

type Fields = Record<string, unknown>;

const NAMES = {
  completions: { input: "prompt_tokens", output: "completion_tokens" },
  responses: { input: "input_tokens", output: "output_tokens" },
};

/** A prompt over this size is noted to the thousand, so that any price's tiers can be applied later. */
export const LONG_PROMPT = 32_000;
const XAI_TICKS_PER_DOLLAR = 1e10;

function count(...values: unknown[]): number {
  return (
    values
      .map((value) => Math.round(Number(value)))
      .find((value) => value > 0 && value < Infinity) ?? 0
  );
}

/**
 * Rewrites a server's counts in OpenAI's terms, where the input includes the cache and the output
 * includes reasoning. Returns whether it counts anything.
 */
export function mendUsage(usage: Fields, protocol: keyof typeof NAMES): boolean {
  const names = NAMES[protocol];
  const inputs: Fields = Object(usage.prompt_tokens_details ?? usage.input_tokens_details);
  const outputs: Fields = Object(usage.completion_tokens_details ?? usage.output_tokens_details);
  const cached = count(
    inputs.cached_tokens,
    usage.prompt_cache_hit_tokens,
    usage.cached_tokens,
    usage.cache_read_input_tokens,
  );
  const written = count(
    inputs.cache_write_tokens,
    inputs.cache_creation_tokens,
    inputs.cache_creation_input_tokens,
    usage.cache_creation_input_tokens,
  );
  const reasoning = count(outputs.reasoning_tokens, usage.reasoning_tokens);
  const total = count(usage.total_tokens);
  let input = count(usage.prompt_tokens, usage.input_tokens);
  let output = count(usage.completion_tokens, usage.output_tokens);
  // Gateways to Claude leave the cache out of the input, as Anthropic does.
  const surplus = total - input - output;
  const cache = cached + written;
  if (
    cache > input ||
    (cache > 0 && [cache, cache + reasoning].includes(surplus) && surplus !== reasoning)
  )
    input += cache;
  // xAI and gateways to Gemini leave reasoning out of the output, and some do not name it at all.
  if (reasoning > output) output += reasoning;
  const unnamed = input > 0 ? Math.max(0, total - input - output) : 0;
  Object.assign(usage, {
    [names.input]: input,
    [names.output]: output + unnamed,
    total_tokens: input + output + unnamed,
    [`${names.input}_details`]: { cached_tokens: cached, cache_write_tokens: written },
    [`${names.output}_details`]: { reasoning_tokens: reasoning || (output > 0 ? unnamed : 0) },
  });
  return input + output > 0;
}

/** The charge in dollars, where OpenRouter, Perplexity, xAI, DeepInfra or a gateway like them names it. */
export function chargeIn(usage: Fields): number | undefined {
  const { cost, cost_in_usd_ticks: ticks, estimated_cost, is_byok, currency = "USD" } = usage;
  if (String(currency).toUpperCase() !== "USD") return undefined;
  const named = [
    isRecord(cost) ? cost.total_cost : cost,
    Number(ticks ?? Number.NaN) / XAI_TICKS_PER_DOLLAR,
    estimated_cost,
  ].find(isDollars);
  if (named === undefined) return undefined;
  if (is_byok === true) {
    // With the user's own key the gateway charges only its fee, and the upstream bills the rest.
    const upstream = Object(usage.cost_details).upstream_inference_cost;
    return isDollars(upstream) ? named + upstream : undefined;
  }
  // Other gateways write 0 where they know no price.
  return named > 0 || is_byok === false ? named : undefined;
}

function isDollars(value: unknown): value is number {
  return Number.isFinite(value) && (value as number) >= 0;
}

/** The usage of one reply, with its charge or else the size of its prompt, by which it is priced. */
export function billedUsage(
  usage: Usage,
  charge: number | undefined,
  headers: IncomingHttpHeaders = {},
  { cost }: Model<Api>,
): BilledUsage {
  const { reasoning: _, ...counts } = tokensOf(usage);
  const dollars =
    charge ??
    [Number(headers["x-litellm-response-cost"])].find((value) => isDollars(value) && value > 0);
  if (dollars !== undefined) return { ...usage, charged: { ...counts, dollars } };
  const prompt = promptTokens(usage);
  const rounded = prompt > LONG_PROMPT ? Math.floor((prompt - 1) / 1000) * 1000 : -1;
  const edges = (cost.tiers ?? [])
    .map((tier) => tier.inputTokensAbove)
    .filter((edge) => edge < prompt);
  const size = Math.max(rounded, ...edges);
  return size < 0 ? usage : { ...usage, over: { [size]: counts } };
}
