/** What the text costs in tokens, for the scripted player's two calls a turn. The counts are exact. */
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { gameCost, ladderPrefix, peakContext } from "../../packages/env/test/token-counts.js";
import type { Benchmark, Figure } from "./support/figure.js";
import { mean } from "./support/numbers.js";

const unit = "tokens";

/** The largest scenario of LGeneral's free data; no figure where that is not installed. */
async function largest(): Promise<Figure[]> {
  const gorlice = await loadScenario("kukgen/Gorlice").catch(() => undefined);
  if (!gorlice) {
    console.error("tokens: install lgeneral-data to count kukgen/Gorlice too.");
    return [];
  }
  const value = await peakContext(gorlice, gorlice.turns);
  return [
    { name: "kukgen/Gorlice, fullest conversation of any turn", value, unit, atMost: 24_576 },
  ];
}

const benchmark: Benchmark = async () => {
  const l1 = await gameCost(bundledScenario("Benchmark"), "axis");
  const poland = await gameCost(bundledScenario("Poland"), "axis");
  const half = l1.turns.length >> 1;
  const growth = mean(l1.turns.slice(half)) / mean(l1.turns.slice(0, half));
  return [
    {
      name: "Fixed prefix with tools, longest of the ladder",
      value: ladderPrefix(),
      unit,
      atMost: 4000,
    },
    { name: "L1, uncached input in the mean turn", value: Math.round(mean(l1.turns)), unit },
    {
      name: "L1, uncached input in the dearest turn",
      value: Math.max(...l1.turns),
      unit,
      atMost: 2500,
    },
    { name: "L1, state as text against JSON", value: l1.textShare, unit: "ratio", atMost: 1 / 3 },
    {
      name: "Poland, uncached input in the mean turn",
      value: Math.round(mean(poland.turns)),
      unit,
    },
    {
      name: "Poland, state as text against JSON",
      value: poland.textShare,
      unit: "ratio",
      atMost: 1 / 3,
    },
    {
      name: "L1, second half of the turns against the first",
      value: growth,
      unit: "ratio",
      atMost: 1,
    },
    ...(await largest()),
  ];
};

export default benchmark;
