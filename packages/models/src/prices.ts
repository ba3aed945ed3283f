/** What models cost: the user's own prices, then pi's catalogue. No provider's SDK is loaded. */
import { join } from "node:path";
import type { Api, Model } from "@earendil-works/pi-ai";
import { parseJsonFile } from "@lgeneral-bench/scenarios";
import { type PriceTable, priceTableSchema } from "@lgeneral-bench/scorer";
import type { Price } from "@lgeneral-bench/scorer/internal";
import { knownProvider } from "./catalogue.js";
import { pricesPath } from "./paths.js";
import { readIfPresent } from "./pi-files.js";
import { LONG_PROMPT } from "./usage.js";

interface PriceSources {
  /** A results folder. */
  dir?: string;
  env?: NodeJS.ProcessEnv;
}

/**
 * The prices that the user has stated for `models`. `prices.json` in the results folder is read
 * first, and the user's own overrules it. A key such as `local/*` covers a whole provider.
 */
export async function loadStatedPrices(
  models: Iterable<string>,
  { dir, env = process.env }: PriceSources = {},
): Promise<PriceTable> {
  const paths = [pricesPath(env), ...(dir ? [join(dir, "prices.json")] : [])];
  const files = await Promise.all(paths.map(readPrices));
  const table: PriceTable = {};
  for (const name of new Set(models)) {
    const keys = [name, `${name.split("/")[0]}/*`].map(keyOf);
    const price = files.flatMap((file) => keys.map((key) => file.get(key))).find(Boolean);
    if (price) table[name] = price;
  }
  return table;
}

/** The prices of those `models` that have one: the stated price, or else the catalogue's. */
export async function loadPrices(
  models: Iterable<string>,
  { dir, env = process.env }: PriceSources = {},
): Promise<PriceTable> {
  const names = new Set(models);
  const table = await loadStatedPrices(names, { dir, env });
  const catalogues = new Map<string, Model<Api>[]>();
  for (const name of names) {
    if (Object.hasOwn(table, name)) continue;
    const [provider = ""] = name.split("/");
    if (!catalogues.has(provider)) catalogues.set(provider, await catalogueOf(provider, env));
    const listed = catalogues.get(provider)?.find(({ id }) => `${provider}/${id}` === name);
    const price = listed && cataloguePrice(listed);
    if (price) table[name] = price;
  }
  return table;
}

async function catalogueOf(provider: string, env: NodeJS.ProcessEnv): Promise<Model<Api>[]> {
  if (provider === "dummy" || provider === "bot") return [];
  return (await knownProvider(provider, env))?.models ?? [];
}

/** Shorter prompts are not told apart in what is stored. */
const statedSchema = priceTableSchema.superRefine((table, context) => {
  for (const [name, { tiers = [] }] of Object.entries(table)) {
    const at = tiers.findIndex(({ over }) => over < LONG_PROMPT);
    if (at >= 0)
      context.addIssue({
        code: "custom",
        path: [name, "tiers", at, "over"],
        message: `must be at least ${LONG_PROMPT} tokens`,
      });
  }
});

async function readPrices(path: string): Promise<Map<string, Price>> {
  const text = await readIfPresent(path);
  const table = text === undefined ? {} : parseJsonFile(text, statedSchema, path);
  return new Map(Object.entries(table).map(([name, price]) => [keyOf(name), price]));
}

/** A name in another letter case would otherwise leave the catalogue's price standing, unsaid. */
function keyOf(name: string): string {
  return name.trim().toLowerCase();
}

/** pi writes 0, or less, where it knows no price. Only a model that is named free is so. */
function cataloguePrice({ id, cost }: Model<Api>): Price | undefined {
  if (id.endsWith(":free")) return { input: 0, output: 0 };
  if (!(cost.input > 0 && cost.output > 0)) return undefined;
  const tiers = cost.tiers?.map((tier) => ({ over: tier.inputTokensAbove, ...ratesOf(tier) }));
  return { ...ratesOf(cost), ...(tiers?.length && { tiers }) };
}

function ratesOf({ input, output, cacheRead, cacheWrite }: Model<Api>["cost"]): Price {
  return {
    input,
    output,
    ...(cacheRead > 0 && { cached: cacheRead }),
    ...(cacheWrite > 0 && { cache_write: cacheWrite }),
  };
}
