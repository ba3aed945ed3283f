/** A line of usage.jsonl, and prices. Prices apply when reporting, unless the server named its charge. */
import { z } from "zod";
import { type BilledTokens, type Tokens, tokensSchema } from "./metrics.js";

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
  /** Names the line of its run's charges.jsonl that has it too. */
  request: z.string().optional(),
  /** The server gave no counts. These are the most that it can have billed or, with no budget, our count. */
  estimated: z.boolean().optional(),
  model: z.string(),
  server: z.string().nullable(),
  tokens: tokensSchema,
});
export type Usage = z.infer<typeof usageSchema>;

const dollars = z.number().min(0);

/** Dollars per million tokens. Cache reads and writes cost as much as input unless stated. */
const ratesSchema = z.strictObject({
  input: dollars,
  output: dollars,
  cached: dollars.optional(),
  cache_write: dollars.optional(),
});
type Rates = z.infer<typeof ratesSchema>;

export const priceSchema = ratesSchema.extend({
  /** Rates for the whole of a reply whose prompt is `over` so many tokens. */
  tiers: z.array(ratesSchema.extend({ over: z.int().min(0) })).optional(),
});
export type Price = z.infer<typeof priceSchema>;

/** By model, as `provider/id`. A model that is absent has an unknown price. */
export const priceTableSchema = z.record(z.string(), priceSchema);
export type PriceTable = z.infer<typeof priceTableSchema>;

/** The rates for a reply to a prompt of this many tokens. */
export function priceAt(price: Price, promptTokens: number): Rates {
  const reached = price.tiers?.filter(({ over }) => promptTokens > over) ?? [];
  return reached.sort((a, b) => a.over - b.over).at(-1) ?? price;
}

/** In dollars: what the server charged, and the rest by `price`. Null where that is needed and unknown. */
export function costOf(tokens: Tokens, price: Price | null | undefined): number | null {
  const { charged, over = {} } = tokens;
  if (charged && totalTokens(charged) === totalTokens(tokens)) return charged.dollars;
  if (!price) return totalTokens(tokens) === 0 ? 0 : null;
  let cost = atRates(tokens, price);
  if (charged) cost += charged.dollars - atRates(charged, price);
  for (const [size, part] of Object.entries(over)) {
    cost += atRates(part, priceAt(price, Number(size) + 1)) - atRates(part, price);
  }
  return cost;
}

function atRates(tokens: BilledTokens, rates: Rates): number {
  const perMillion =
    tokens.input * rates.input +
    tokens.cached * (rates.cached ?? rates.input) +
    tokens.cache_write * (rates.cache_write ?? rates.input) +
    tokens.output * rates.output;
  return perMillion / 1e6;
}

export function totalTokens(tokens: BilledTokens): number {
  return tokens.input + tokens.cached + tokens.cache_write + tokens.output;
}
