/** The protocols that choose their games as they go, killed likewise: they must choose the same ones. */
import type { Figure } from "./support/figure.js";
import { surviveKills } from "./support/kills.js";

export default async function durabilityAdaptive(): Promise<Figure[]> {
  return [
    ...(await surviveKills("rated", ["--games", "40"], 40)),
    // The mock loses an operation in a few calls, so it needs more games to last 50 kills.
    ...(await surviveKills("operations", ["--games", "64"], 64)),
  ];
}
