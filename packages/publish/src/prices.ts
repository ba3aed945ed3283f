/** The prices at which a folder's games are reported. */
import { type GameResult, isReferenceModel, type PriceTable } from "@lgeneral-bench/scorer";

/** The models' library is slow to load, so that is done only if a model has played. */
export async function pricesOf(dir: string, results: readonly GameResult[]): Promise<PriceTable> {
  const models = [...new Set(results.map(({ model }) => model))].filter(
    (model) => !isReferenceModel(model),
  );
  if (models.length === 0) return {};
  const { loadPrices } = await import("@lgeneral-bench/models");
  return loadPrices(models, { dir });
}
