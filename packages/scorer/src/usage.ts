/** A line of usage.jsonl, and prices. Only tokens are stored; prices apply when reporting. */
import { z } from "zod";
import { type Tokens, tokensSchema } from "./metrics.js";

export const USAGE_FORMAT = 1;

/** One reply that a server billed, whether or not it came to be played. */
export const usageSchema = z.object({
  format: z.literal(USAGE_FORMAT),
  /** ISO 8601. */
  time: z.string(),
  run: z.string().nullable(),
  /** The game's id and turn; null for the check before a run. */
  game: z.string().nullable(),
  turn: z.int().nullable(),
  /** The reply's id, by which it is counted once across restarts and merges. */
  reply: z.string().optional(),
  model: z.string(),
  server: z.string().nullable(),
  tokens: tokensSchema,
});
export type Usage = z.infer<typeof usageSchema>;

const dollars = z.number().min(0);

/** Dollars per million tokens. Cache reads and writes cost as much as input unless stated. */
export const priceSchema = z.strictObject({
  input: dollars,
  output: dollars,
  cached: dollars.optional(),
  cache_write: dollars.optional(),
});
export type Price = z.infer<typeof priceSchema>;

/** By model, as `provider/id`. A model that is absent has an unknown price. */
export const priceTableSchema = z.record(z.string(), priceSchema);
export type PriceTable = z.infer<typeof priceTableSchema>;

/** In dollars; null where tokens were used at an unknown price. */
export function costOf(tokens: Tokens, price: Price | null | undefined): number | null {
  if (!price) return totalTokens(tokens) === 0 ? 0 : null;
  const perMillion =
    tokens.input * price.input +
    tokens.cached * (price.cached ?? price.input) +
    tokens.cache_write * (price.cache_write ?? price.input) +
    tokens.output * price.output;
  return perMillion / 1e6;
}

export function totalTokens(tokens: Tokens): number {
  return tokens.input + tokens.cached + tokens.cache_write + tokens.output;
}
