/** The practical score, from 0 to 100: a view for choosing a model to run, never the ranking. */
import { mean, ratio, sum } from "./collections.js";
import { AGENT_FAILED, countCleanTurns, countRefused, type GameMetrics } from "./metrics.js";
import { type GameResult, isScored } from "./result.js";
import { checkWeights } from "./scores.js";
import { standing } from "./standing.js";

const PARTS = ["performance", "reliability", "speed"] as const;

/** Only their proportions matter. */
export type PracticalWeights = Record<(typeof PARTS)[number], number>;
export const PRACTICAL_WEIGHTS: PracticalWeights = { performance: 60, reliability: 25, speed: 15 };

export interface Practical {
  /** Null only if all the weight is on a part that is. */
  score: number | null;
  performance: number;
  reliability: number;
  /** Null if every turn was interrupted. The other parts then share its weight. */
  speed: number | null;
}

const FAST_SECONDS = 20;
const SLOW_SECONDS = 30 * 60;

/** 100 for a win, 0 if wiped out or not finished, and otherwise by the side's standing. */
export function performanceOf({ outcome, result, side }: GameResult): number {
  if (outcome === "win") return 100;
  if (!result || result.sides[side]?.units === 0) return 0;
  return 100 * standing(result.sides, side);
}

function reliabilityOf(totals: GameMetrics): number {
  const crashes = totals.retries?.[AGENT_FAILED] ?? 0;
  const clean = ratio(countCleanTurns(totals), totals.turns + crashes) ?? 1;
  const refused = ratio(countRefused(totals), totals.calls) ?? 0;
  const repeats = ratio(totals.repeats, totals.turns) ?? 0;
  return 100 * clean * (1 - Math.min(0.5, refused)) * (1 - Math.min(0.5, repeats / 10));
}

function speedOf(totals: GameMetrics): number | null {
  // Built-in players have no turns on record, and take no time.
  const seconds = totals.turns === 0 ? 0 : ratio(totals.timed_seconds, totals.timed_turns);
  if (seconds === null) return null;
  const speed = Math.log(SLOW_SECONDS / seconds) / Math.log(SLOW_SECONDS / FAST_SECONDS);
  return 100 * Math.max(0, Math.min(1, speed));
}

/** The score for other weights, from its parts. */
export function weighPractical(
  parts: Omit<Practical, "score">,
  weights: PracticalWeights = PRACTICAL_WEIGHTS,
): number | null {
  checkWeights(weights, PARTS);
  const known = PARTS.filter((part) => parts[part] !== null);
  return ratio(
    sum(known, (part) => weights[part] * (parts[part] ?? 0)),
    sum(known, (part) => weights[part]),
  );
}

/**
 * Of one entry's games, one result each; null if none is scored. Every game weighs the same, and one
 * that was begun and not finished earns nothing in any part, for as long as it stays so. So
 * stopping or failing in a game never scores more than playing it out would.
 */
export function practicalScore(
  results: readonly GameResult[],
  weights: PracticalWeights = PRACTICAL_WEIGHTS,
): Practical | null {
  if (!results.some(({ status }) => isScored(status))) return null;
  const games = results.filter(({ status, metrics }) => isScored(status) || metrics.turns > 0);
  const finished = games.filter(({ status }) => status === "finished");
  const speeds = finished.flatMap(({ metrics }) => speedOf(metrics) ?? []);
  const pace = finished.length === 0 ? 0 : mean(speeds, (speed) => speed);
  const parts = {
    performance: sum(finished, performanceOf) / games.length,
    reliability: sum(finished, ({ metrics }) => reliabilityOf(metrics)) / games.length,
    speed: pace && (pace * finished.length) / games.length,
  };
  return { score: weighPractical(parts, weights), ...parts };
}
