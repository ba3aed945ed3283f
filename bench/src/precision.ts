/**
 * The ladder's intervals and verdicts on real games, drawn again and again from a pool that each of
 * a panel of noisy players has played once. Seeded.
 */
import { type GameResult, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import {
  type Coverage,
  resampledCoverage,
  resampledDifference,
  resampledDuel,
} from "@lgeneral-bench/scorer/testing";
import type { Figure } from "./support/figure.js";
import { buildFitter, style } from "./support/fitter.js";
import { mean } from "./support/numbers.js";
import { PANEL, type Panelist, playLadder } from "./support/panel.js";

const SEEDS = 200;
const TRIALS = { interval: 1500, duel: 100, falseAlarm: 300 };
const MOST_GAMES = 400;

/** `search` is too slow for so many games, so a noisy `master` is the strong player. */
export const PLAYERS: Panelist[] = [
  ...PANEL.filter((each) => each.style.player !== "search"),
  { name: "strong", style: style("master", { share: 0.15 }), seeds: SEEDS },
].map((each) => ({ ...each, seeds: SEEDS }));

const DUELS = [
  ["steady", "timid"],
  ["steady", "erratic"],
  ["reckless", "timid"],
  ["strong", "steady"],
] as const;

type Games = readonly GameResult[];

function intervalFigures(
  name: string,
  cases: (seeds: typeof TABLE_SEEDS.full) => Coverage[],
): Figure[] {
  const [full, quick] = [cases(TABLE_SEEDS.full), cases(TABLE_SEEDS.quick)];
  const percents = (all: readonly Coverage[]): number[] =>
    all.map(({ coverage }) => 100 * coverage);
  return [
    {
      name: `${name}: least coverage, full table`,
      value: Math.min(...percents(full)),
      unit: "%",
      atLeast: 93,
    },
    {
      name: `${name}: most coverage, full table`,
      value: Math.max(...percents(full)),
      unit: "%",
      atMost: 98,
    },
    {
      name: `${name}: half width, full table`,
      value: mean(full.map((each) => each.halfWidth)),
      unit: "points",
    },
    {
      name: `${name}: least coverage, quick table`,
      value: Math.min(...percents(quick)),
      unit: "%",
      atLeast: 93,
    },
  ];
}

function duelFigures(pools: Readonly<Record<string, Games>>): Figure[] {
  const plain = (games: Games): Games =>
    games.map((game) => ({ ...game, luck_adjusted_points: undefined }));
  const duels = DUELS.map(([first, second]) => {
    const [a = [], b = []] = [pools[first], pools[second]];
    const { games } = resampledDuel([a, b], MOST_GAMES, TRIALS.duel);
    const without = resampledDuel([plain(a), plain(b)], MOST_GAMES, TRIALS.duel).games;
    const name = `Games to tell ${first} from ${second}`;
    return { name, value: games, unit: "games", peer: { name: "by plain points", value: without } };
  });
  const { reckless = [] } = pools;
  const { a, b } = resampledDuel([reckless, reckless], MOST_GAMES, TRIALS.falseAlarm);
  const saving = mean(duels.map(({ value, peer }) => peer.value / value));
  return [
    ...duels,
    { name: "Fewer games for a verdict, by taking out luck", value: saving, unit: "×", atLeast: 2 },
    { name: "False alarms, reckless against itself", value: 100 * (a + b), unit: "%", atMost: 5 },
  ];
}

export function precisionFigures(pools: Readonly<Record<string, Games>>): Figure[] {
  const all = Object.values(pools);
  // Timid never wins an attack, and no interval can be sure of that from five games.
  const { timid = [], ...others } = pools;
  const varied = Object.values(others);
  const neighbours = all.map((games, at) => [games, all.at(at - 1) ?? []] as const);
  const measures = [
    ["raw", "plain"],
    ["luck_adjusted", "luck-adjusted"],
  ] as const;
  return [
    ...measures.flatMap(([field, words]) => [
      ...intervalFigures(`Mean, ${words}`, (seeds) =>
        varied.map((games) => resampledCoverage(games, seeds, TRIALS.interval, field).overall),
      ),
      ...intervalFigures(`Difference, ${words}`, (seeds) =>
        neighbours.map((pair) => resampledDifference(pair, seeds, TRIALS.interval, field)),
      ),
    ]),
    {
      name: "Mean, plain: coverage of timid, full table",
      value: 100 * resampledCoverage(timid, TABLE_SEEDS.full, TRIALS.interval).overall.coverage,
      unit: "%",
      atLeast: 93,
    },
    ...duelFigures(pools),
  ];
}

export default async function benchmark(): Promise<Figure[]> {
  await buildFitter();
  const pools: Record<string, Games> = {};
  for (const [at, player] of PLAYERS.entries()) pools[player.name] = await playLadder(player, at);
  return precisionFigures(pools);
}
