import { isDeepStrictEqual } from "node:util";
import { type PriceTable, priceTableSchema } from "@lgeneral-bench/scorer";
import { readText } from "./files.js";
import { folderPaths } from "./paths.js";
import type { ReadOptions } from "./read.js";

async function readPrices(dir: string): Promise<PriceTable> {
  const path = folderPaths(dir).prices;
  const text = readText(path);
  if (text === undefined) return {};
  const { parseJsonFile } = await import("@lgeneral-bench/scenarios");
  return parseJsonFile(text, priceTableSchema, path);
}

/** The first folder to price a model stands. Undefined if the later ones add nothing. */
export async function joinPrices(
  dirs: readonly string[],
  { warn }: ReadOptions,
): Promise<PriceTable | undefined> {
  const tables = await Promise.all(dirs.map(readPrices));
  const joined = new Map<string, PriceTable[string]>();
  for (const [index, table] of tables.entries()) {
    for (const [model, price] of Object.entries(table)) {
      const held = joined.get(model);
      if (!held) joined.set(model, price);
      else if (!isDeepStrictEqual(held, price))
        warn?.(`${dirs[index]} has another price for ${model}. The earlier folder's is kept.`);
    }
  }
  return joined.size > Object.keys(tables[0] ?? {}).length ? Object.fromEntries(joined) : undefined;
}
