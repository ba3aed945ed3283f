/**
 * Luck-adjusted scores: how many times fewer games give the same interval, for players that the
 * value function was not fitted to, and whether the adjustment has a bias. The figures are the same
 * on every machine.
 */
import { PROTOCOLS, TABLE_SEEDS, type Track } from "@lgeneral-bench/scorer";
import type { Figure } from "./support/figure.js";
import {
  buildFitter,
  freshGrounds,
  type Ground,
  groundsOf,
  type Style,
  style,
  tryWeights,
} from "./support/fitter.js";
import { median } from "./support/measure.js";

interface Panelist {
  name: string;
  style: Style;
  /** On each Poland track. Arenas weigh less in the variance, and get half as many. */
  games: number;
}

/** The fit has no player that forgets or hurries, and none with these shares. */
const PANEL: Panelist[] = [
  { name: "steady", style: style("cpu", { slip: "forget", share: 0.01 }), games: 600 },
  { name: "forgetful", style: style("cpu", { slip: "forget", share: 0.1 }), games: 600 },
  { name: "hasty", style: style("cpu", { slip: "hurry", share: 0.01 }), games: 600 },
  { name: "reckless", style: style("cpu", { aggression: 2, share: 0.05 }), games: 600 },
  { name: "timid", style: style("cpu", { aggression: -1, share: 0.05 }), games: 600 },
  { name: "erratic", style: style("cpu", { share: 0.15 }), games: 600 },
  { name: "greedy", style: style("greedy", { slip: "forget", share: 0.04 }), games: 600 },
  { name: "planner", style: style("search", { share: 0.1 }), games: 100 },
];

const FIRST_SEED = 1001;
const FRESH_SEEDS = [101, 102, 103];

/** Of one game, or of a weighted mean of games. */
interface Spread {
  points: number;
  luck: number;
  rawVariance: number;
  adjustedVariance: number;
  /** The squared standard error of `luck`. */
  luckError: number;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function variance(values: readonly number[]): number {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
}

/** The same ground is played in every run, so only the scatter within each counts. */
async function spreadOn(
  grounds: Ground[],
  pairing: [Style, Style],
  games: number,
  seed: number,
): Promise<Spread> {
  const played = await tryWeights({ grounds, pairings: [pairing], games, seed });
  const within = (value: (game: [number, number]) => number): number =>
    sum(
      grounds.map((_, at) =>
        variance(played.filter((_game, i) => i % grounds.length === at).map(value)),
      ),
    ) / grounds.length;
  return {
    points: sum(played.map(([points]) => points)) / games,
    luck: sum(played.map(([, luck]) => luck)) / games,
    rawVariance: within(([points]) => points),
    adjustedVariance: within(([points, luck]) => points - luck),
    luckError: within(([, luck]) => luck) / games,
  };
}

/** Of the overall mean of the full table. */
async function overall(panelist: Panelist, index: number): Promise<Spread> {
  const { tracks } = PROTOCOLS.open;
  const total: Spread = { points: 0, luck: 0, rawVariance: 0, adjustedVariance: 0, luckError: 0 };
  for (const [at, track] of tracks.entries()) {
    const games = track.kind === "arena" ? panelist.games / 2 : panelist.games;
    const seed = FIRST_SEED + (index * tracks.length + at) * 1000;
    const spread = await spreadOn(
      groundsOf(track),
      [panelist.style, opponentOn(track)],
      games,
      seed,
    );
    const weight = track.weight / sum(tracks.map(({ weight }) => weight));
    const tableGames = TABLE_SEEDS.full[track.kind] * track.sides.length;
    total.points += weight * spread.points;
    total.luck += weight * spread.luck;
    total.luckError += weight ** 2 * spread.luckError;
    total.rawVariance += (weight ** 2 * spread.rawVariance) / tableGames;
    total.adjustedVariance += (weight ** 2 * spread.adjustedVariance) / tableGames;
  }
  return total;
}

function opponentOn({ aggression }: Track): Style {
  return style("cpu", { aggression });
}

function saving({ rawVariance, adjustedVariance }: Spread): number {
  return rawVariance / adjustedVariance;
}

async function freshFigures(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const level of [1, 2, 3] as const) {
    const grounds = await freshGrounds(level, FRESH_SEEDS);
    const pairing: [Style, Style] = [style("cpu", { share: 0.05 }), style("cpu")];
    const value = saving(await spreadOn(grounds, pairing, 600, FIRST_SEED));
    figures.push({
      name: `Fewer games, unseen fresh arenas of level ${level}`,
      value,
      unit: "×",
      atLeast: 1.5,
    });
  }
  return figures;
}

export default async function luck(): Promise<Figure[]> {
  await buildFitter();
  const figures: Figure[] = [];
  const spreads: Spread[] = [];
  for (const [index, panelist] of PANEL.entries()) {
    const spread = await overall(panelist, index);
    const name = `Fewer games, ${panelist.name} (mean points ${spread.points.toFixed(2)})`;
    figures.push({ name, value: saving(spread), unit: "×", atLeast: index === 0 ? 4 : 1.5 });
    spreads.push(spread);
  }
  const bias = sum(spreads.map(({ luck }) => luck)) / spreads.length;
  const error = Math.sqrt(sum(spreads.map(({ luckError }) => luckError))) / spreads.length;
  const worst = Math.max(
    ...spreads.map(({ luck, luckError }) => Math.abs(luck) / Math.sqrt(luckError)),
  );
  return [
    ...figures,
    { name: "Fewer games, median", value: median(spreads.map(saving)), unit: "×", atLeast: 2 },
    ...(await freshFigures()),
    {
      name: "Mean luck of the panel, beside 3 standard errors",
      value: bias,
      unit: "points",
      atLeast: -3 * error,
      atMost: 3 * error,
    },
    { name: "Largest mean luck of one player", value: worst, unit: "standard errors", atMost: 3 },
  ];
}
