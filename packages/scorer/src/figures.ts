/** The figures beside a score: how an entry fought, how reliably it played, and what it cost. */
import { mean, ratio, sum } from "./collections.js";
import { countCleanTurns, countRefused, type GameMetrics, hasTokens, sumGames } from "./metrics.js";
import {
  type Entry,
  type GameResult,
  isDnf,
  isReferenceModel,
  isScored,
  type StoredSideFacts,
} from "./result.js";
import { costOf, type PriceTable, totalTokens } from "./usage.js";

/** A figure is null where there is nothing to work it out from. Rates are from 0 to 1. */
export interface Figures {
  wins: number;
  draws: number;
  losses: number;
  dnfs: number;
  dnf_rate: number | null;
  /** Strength destroyed over strength lost. */
  exchange_ratio: number | null;
  turns_to_win: number | null;
  seconds_per_turn: number | null;
  steps_per_turn: number | null;
  calls_per_turn: number | null;
  repeats_per_turn: number | null;
  clean_turn_rate: number | null;
  /** Refusals that the model could have foreseen, over all orders, accepted or refused. */
  illegal_order_rate: number | null;
  /** Null if any game has no count of its tokens. */
  tokens_per_game: number | null;
  /** In dollars; null if a price is unknown. */
  cost_per_game: number | null;
  totals: GameMetrics;
}

/** The figures that need only turns, so that they can include games still being played. */
export function turnFigures(
  totals: GameMetrics,
): Pick<
  Figures,
  (`${string}_per_turn` & keyof Figures) | "clean_turn_rate" | "illegal_order_rate"
> {
  const refused = countRefused(totals);
  return {
    seconds_per_turn: ratio(totals.timed_seconds, totals.timed_turns),
    steps_per_turn: ratio(totals.steps, totals.turns),
    calls_per_turn: ratio(totals.calls, totals.turns),
    repeats_per_turn: ratio(totals.repeats, totals.turns),
    clean_turn_rate: ratio(countCleanTurns(totals), totals.turns),
    illegal_order_rate: ratio(refused - totals.refused_unseen, totals.orders + refused),
  };
}

/** In dollars; null if the price is unknown, or the model replied and no usage was reported. */
export function costOfGame(
  { model, metrics, entry }: Pick<GameResult, "model" | "metrics"> & { entry?: Entry },
  prices: PriceTable = {},
): number | null {
  if (isReferenceModel(model)) return 0;
  const price =
    entry?.submission?.price ?? (Object.hasOwn(prices, model) ? prices[model] : undefined);
  if (metrics.tokens.charged) return costOf(metrics.tokens, price);
  if (!price) return null;
  return !hasTokens(metrics) && price.input + price.output > 0
    ? null
    : costOf(metrics.tokens, price);
}

/** Of the scored games among one entry's. */
export function figuresOf(results: readonly GameResult[], prices: PriceTable = {}): Figures {
  const games = results.filter(({ status }) => isScored(status));
  const totals = sumGames(games.map(({ metrics }) => metrics));
  const count = (outcome: string): number => sum(games, (game) => Number(game.outcome === outcome));
  const dnfs = sum(games, ({ status }) => Number(isDnf(status)));
  const total = (fact: keyof StoredSideFacts): number =>
    sum(games, ({ result, side }) => result?.sides[side]?.[fact] ?? 0);
  const won = games.flatMap(({ outcome, result }) => (outcome === "win" && result ? [result] : []));
  const counted = games.every(
    ({ model, metrics }) => isReferenceModel(model) || hasTokens(metrics),
  );
  const costs = games.map((game) => costOfGame(game, prices));
  return {
    wins: count("win"),
    draws: count("draw"),
    losses: count("loss"),
    dnfs,
    dnf_rate: ratio(dnfs, games.length),
    exchange_ratio: ratio(total("strength_destroyed"), total("strength_lost")),
    turns_to_win: mean(won, ({ turn }) => turn),
    ...turnFigures(totals),
    tokens_per_game: counted ? ratio(totalTokens(totals.tokens), games.length) : null,
    cost_per_game: costs.includes(null) ? null : mean(costs, (cost) => cost ?? 0),
    totals,
  };
}
