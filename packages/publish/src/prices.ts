/** The prices at which a folder's games are reported. */
import type { GameResult, PriceTable } from "@lgeneral-bench/scorer";
import { isReferenceModel } from "@lgeneral-bench/scorer/internal";

/** The models' library is slow to load, so that is done only if a model has played. */
export async function pricesOf(dir: string, results: readonly GameResult[]): Promise<PriceTable> {
  const models = [...new Set(results.map(({ model }) => model))].filter(
    (model) => !isReferenceModel(model),
  );
  if (models.length === 0) return {};
  const { loadPrices } = await import("@lgeneral-bench/models");
  return loadPrices(models, { dir });
}
