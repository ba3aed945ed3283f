/**
 * Luck-adjusted scores, for players that the value function was not fitted to: how many times fewer
 * games give the same precision, and whether there is a bias. Only the
 * times vary between runs.
 */
import { join } from "node:path";
import { measureLuck, playBuiltIn } from "@lgeneral-bench/launcher";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { type GameResult, LUCK_VERSION, PROTOCOLS, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import { groupsOf, pointsTableOf, type Track } from "@lgeneral-bench/scorer/internal";
import { fixtureGrounds } from "./support/battles.js";
import type { Figure } from "./support/figure.js";
import {
  buildFitter,
  freshGrounds,
  type Style,
  style,
  type Trial,
  tryGames,
} from "./support/fitter.js";
import { inScratch, median, medianMs } from "./support/measure.js";
import { mean, sum } from "./support/numbers.js";
import { PANEL, playLadder, playTrack } from "./support/panel.js";

const { tracks } = PROTOCOLS.open;
const TOTAL_WEIGHT = sum(tracks.map(({ weight }) => weight));
const FRESH_SEEDS = [101, 102, 103];
const BATTLE_SEEDS = Array.from({ length: 300 }, (_, at) => 9001 + at);

type Value = (game: GameResult) => number;
const raw: Value = ({ points }) => points ?? Number.NaN;
const adjusted: Value = (game) => game.luck_adjusted_points ?? Number.NaN;
const luck: Value = (game) => raw(game) - adjusted(game);

/** One for each seed: the mean over its games. */
function samples(games: readonly GameResult[], value: Value): number[] {
  return groupsOf(games, ({ seed }) => seed).map((same) => mean(same.map(value)));
}

function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

function overTracks(
  games: readonly GameResult[],
  value: Value,
  term: (samples: number[], share: number, track: Track) => number,
): number {
  const own = ({ name }: Track): GameResult[] => games.filter(({ track }) => track === name);
  return sum(tracks.map((t) => term(samples(own(t), value), t.weight / TOTAL_WEIGHT, t)));
}

function overallMean(games: readonly GameResult[], value: Value): number {
  return overTracks(games, value, (values, share) => share * mean(values));
}

/** Of the overall mean of a full table. */
function tableVariance(games: readonly GameResult[], value: Value): number {
  return overTracks(
    games,
    value,
    (values, share, { kind }) => (share ** 2 * variance(values)) / TABLE_SEEDS.full[kind],
  );
}

function savingFigures(panel: readonly GameResult[][]): Figure[] {
  const figures = panel.map((games, at) => ({
    name: `Fewer games, ${PANEL[at]?.name} (mean points ${overallMean(games, raw).toFixed(2)})`,
    value: tableVariance(games, raw) / tableVariance(games, adjusted),
    unit: "×",
    atLeast: at === 0 ? 4 : 1.5,
  }));
  const value = median(figures.map((figure) => figure.value));
  return [...figures, { name: "Fewer games, median", value, unit: "×", atLeast: 2 }];
}

function trackFigures(panel: readonly GameResult[][]): Figure[] {
  return tracks.map(({ name }) => {
    const savings = panel.map((all) => {
      const games = all.filter(({ track }) => track === name);
      return variance(samples(games, raw)) / variance(samples(games, adjusted));
    });
    return { name: `Fewer games on ${name}, median`, value: median(savings), unit: "×" };
  });
}

async function freshFigure(level: 1 | 2 | 3): Promise<Figure> {
  const player = { name: "", style: style("cpu", { slip: "forget", share: 0.05 }), seeds: 100 };
  const arenas: GameResult[][] = [];
  for (const seed of FRESH_SEEDS) {
    const grounds = await freshGrounds(level, [seed]);
    arenas.push(await playTrack(player, { name: `L${level}`, aggression: 1 }, grounds, 1001));
  }
  const spread = (value: Value): number => sum(arenas.map((g) => variance(samples(g, value))));
  const name = `Fewer games, unseen fresh arenas of level ${level}`;
  return { name, value: spread(raw) / spread(adjusted), unit: "×", atLeast: 1.5 };
}

/** Each battle from both sides, against `master` with this per cent of its force. */
async function battleFigure(name: string, own: Style, percent: number): Promise<Figure> {
  const grounds = BATTLE_SEEDS.flatMap((seed) =>
    fixtureGrounds({ name, style: own }, { seed, odds: ["bot/master", 100, percent] }),
  );
  const pairings: [Style, Style][] = [[own, style("master")]];
  const job = { grounds, pairings, games: grounds.length, seed: 1, luck: LUCK_VERSION };
  const games = await tryGames(job);
  const spread = (value: (game: Trial) => number): number =>
    variance(BATTLE_SEEDS.map((_, at) => mean(games.slice(2 * at, 2 * at + 2).map(value))));
  const value = spread(({ points }) => points) / spread(({ points, luck = 0 }) => points - luck);
  return { name: `Fewer games, battles of ${name} against master`, value, unit: "×" };
}

function biasFigures(panel: readonly GameResult[][]): Figure[] {
  const means = panel.map((games) => overallMean(games, luck));
  const errors = panel.map((games) =>
    Math.sqrt(overTracks(games, luck, (all, share) => (share ** 2 * variance(all)) / all.length)),
  );
  const bound = (3 * Math.hypot(...errors)) / panel.length;
  const worst = Math.max(...means.map((each, at) => Math.abs(each) / (errors[at] ?? 0)));
  const name = "Mean luck of the panel, beside 3 standard errors";
  return [
    { name, value: mean(means), unit: "points", atLeast: -bound, atMost: bound },
    { name: "Largest mean luck of one player", value: worst, unit: "standard errors", atMost: 3 },
  ];
}

function timeFigures(name: "Benchmark3" | "Poland", atMost?: number): Promise<Figure[]> {
  return inScratch(async (folder) => {
    const record = join(folder, "record.jsonl");
    await playBuiltIn({
      scenario: bundledScenario(name),
      controls: ["cpu", "cpu"],
      seed: 1,
      record,
    });
    const game = { record, side: "axis", points: pointsTableOf(name) };
    const value = await medianMs(5, () => measureLuck(game));
    return [{ name: `Luck of a game of ${name}`, value, unit: "ms", atMost }];
  });
}

export default async function benchmark(): Promise<Figure[]> {
  await buildFitter();
  const panel: GameResult[][] = [];
  for (const [place, panelist] of PANEL.entries()) panel.push(await playLadder(panelist, place));
  return [
    ...savingFigures(panel),
    ...trackFigures(panel),
    ...(await Promise.all(([1, 2, 3] as const).map(freshFigure))),
    await battleFigure("an erratic master", style("master", { share: 0.15 }), 88),
    await battleFigure("a forgetful greedy", style("greedy", { slip: "forget", share: 0.04 }), 70),
    ...biasFigures(panel),
    ...(await timeFigures("Benchmark3", 2000)),
    ...(await timeFigures("Poland")),
  ];
}
