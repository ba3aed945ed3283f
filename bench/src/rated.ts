/**
 * Protocol rated, on whole runs of players that its levels were not fitted to: how precise a run is,
 * how often its interval holds the level at which the player truly wins half its games, and how far
 * apart the levels are. Seeded.
 */
import { climbOf, compareGames, type Estimate, type GameResult } from "@lgeneral-bench/scorer";
import { forecaster, groupsOf } from "@lgeneral-bench/scorer/internal";
import {
  estimatePlace,
  expectedScore,
  gapBetween,
  RATED_LEVELS,
} from "@lgeneral-bench/scorer/testing";
import { type Fighter, fighter } from "./support/battles.js";
import {
  breakEven,
  byWinsAlone,
  NEAR,
  playRuns,
  ratedProtocol,
  stepsOf,
} from "./support/climbs.js";
import type { Figure } from "./support/figure.js";
import { buildFitter } from "./support/fitter.js";
import { mean, sum } from "./support/numbers.js";

const PANEL: Fighter[] = [
  fighter("master", { slip: "hurry", share: 0.35 }),
  fighter("cpu", { slip: "hurry", share: 0.3 }),
  fighter("rush"),
  fighter("cpu", { share: 0.4 }),
  fighter("bait"),
  fighter("cpu", { aggression: 2, slip: "forget", share: 0.1 }),
  fighter("charge"),
  fighter("greedy", { slip: "hurry", share: 0.04 }),
  fighter("master", { share: 0.25 }),
  fighter("master", { slip: "hurry", share: 0.02 }),
  fighter("charge", { experience: 3 }),
  fighter("cpu", { experience: 4 }),
  fighter("master", { share: 0.05, experience: 1 }),
  fighter("master", { experience: 4 }),
];
const FIRST_SEED = 400_001;
const RUNS = 30;
/** Each built-in player has so many runs, on the same seeds as the others. The first has the default ones. */
const BUILT_IN_RUNS = 20;
const BUILT_IN = ["idle", "random", "cpu", "search", "master"] as const;
/** The chances that `plan` promises are checked where they lie between these. */
const IN_DOUBT = { least: 0.15, most: 0.95 };
/** Two levels are compared for a player that has so many seeds on each. */
const ENOUGH_SEEDS = 15;

const protocol = ratedProtocol(RATED_LEVELS);
const wins = byWinsAlone(protocol.scale);
const placeOf = (run: readonly GameResult[]): Estimate => climbOf(run, protocol).place as Estimate;
const halfWidth = ({ low, high }: Estimate): number => (high - low) / 2;
const rootMeanSquare = (values: readonly number[]): number =>
  Math.sqrt(mean(values.map((value) => value ** 2)));

interface Rated {
  name: string;
  runs: GameResult[][];
  places: Estimate[];
  truth: number;
}

function precisionFigures(name: string, players: readonly Rated[]): Figure[] {
  const runs = players.flatMap(({ places, truth }) => places.map((place) => ({ ...place, truth })));
  const covered = mean(runs.map(({ low, high, truth }) => Number(low <= truth && truth <= high)));
  const isAll = players.length === PANEL.length;
  return [
    { name: `Half width, ${name}`, value: mean(runs.map(halfWidth)), unit: "levels", atMost: 0.8 },
    {
      name: `Coverage, ${name}`,
      value: 100 * covered,
      unit: "%",
      ...(isAll && { atLeast: 93, atMost: 97 }),
    },
  ];
}

/** 1.96 times the root of the mean squared error, from the same games. */
function errorFigures(panel: readonly Rated[]): Figure[] {
  const ways: Record<string, (run: GameResult[]) => number> = {
    "wins and losses alone": (run) => estimatePlace(wins, stepsOf([run], wins, false), 0.5).mean,
    "with the margin": (run) =>
      placeOf(run.map((game) => ({ ...game, luck_adjusted_points: undefined }))).mean,
    "with the margin and luck": (run) => placeOf(run).mean,
  };
  return Object.entries(ways).map(([way, level]) => ({
    name: `True error at 95%, ${way}`,
    value:
      1.96 *
      rootMeanSquare(panel.flatMap(({ runs, truth }) => runs.map((run) => level(run) - truth))),
    unit: "levels",
  }));
}

/** The slope that fits its wins best, near its place. */
function eloOfLevel({ runs, truth }: Rated): number {
  const steps = stepsOf(runs, wins, false).filter(
    ({ level }) => Math.abs(level - truth) <= 2 * NEAR,
  );
  const errorAt = (elo: number): number => {
    const curve = { slope: (elo * Math.LN10) / 400, floor: 0 };
    return sum(steps.map(({ level, score }) => (score - expectedScore(curve, truth - level)) ** 2));
  };
  return Array.from({ length: 60 }, (_, at) => 5 * at).reduce((best, elo) =>
    errorAt(elo) < errorAt(best) ? elo : best,
  );
}

/** For each two neighbouring levels, how many standard errors more of the higher one's games it won. */
function inversions({ runs }: Rated): number[] {
  const levels = groupsOf(stepsOf(runs, wins, false), ({ level }) => level)
    .filter((steps) => steps.length >= ENOUGH_SEEDS)
    .sort((a, b) => a[0].level - b[0].level)
    .map((steps) => ({ won: mean(steps.map(({ score }) => score)), games: 2 * steps.length }));
  return levels.slice(1).map((high, at) => {
    const low = levels[at] ?? high;
    return (high.won - low.won) / Math.sqrt(0.25 / high.games + 0.25 / low.games);
  });
}

function orderFigures(panel: readonly Rated[]): Figure[] {
  const elos = panel.map(eloOfLevel);
  const steps = panel.flatMap(inversions);
  return [
    { name: "A level, on average", value: mean(elos), unit: "Elo", atLeast: 80, atMost: 120 },
    {
      name: "A level, for the player who feels it least",
      value: Math.min(...elos),
      unit: "Elo",
      atLeast: 40,
    },
    { name: "A level, for the player who feels it most", value: Math.max(...elos), unit: "Elo" },
    {
      name: `Of ${steps.length} steps up, those that a player found easier by 2 standard errors`,
      value: steps.filter((z) => z > 2).length,
      unit: "",
      atMost: 0,
    },
  ];
}

/** How often one run of each puts a built-in player above the one before it. */
async function builtInFigures(): Promise<Figure[]> {
  const played: GameResult[][][] = [];
  for (const player of BUILT_IN)
    played.push(await playRuns(fighter(player), RATED_LEVELS, 1, BUILT_IN_RUNS));
  return BUILT_IN.slice(1).flatMap((player, at): Figure[] => {
    const gaps = (played[at + 1] ?? []).map(
      (run, place) => compareGames(run, played[at]?.[place] ?? [], protocol).difference as Estimate,
    );
    const share = (holds: (gap: Estimate) => boolean): number =>
      100 * mean(gaps.map((gap) => Number(holds(gap))));
    const name = `${player} above ${BUILT_IN[at]}`;
    // Doing nothing is less than a level below `random`, which one run cannot prove.
    const mustPart = at > 0;
    return [
      {
        name: `${name}, on average`,
        value: mean(gaps.map((gap) => gap.mean)),
        unit: "levels",
        atLeast: 0,
      },
      {
        name: `${name}, on the default seeds`,
        value: gaps[0]?.mean ?? 0,
        unit: "levels",
        atLeast: 0,
      },
      { name: `${name}, in one run each`, value: share((gap) => gap.mean > 0), unit: "%" },
      {
        name: `${name}, by the verdict`,
        value: share((gap) => gap.low > 0),
        unit: "%",
        ...(mustPart && { atLeast: 80 }),
      },
      {
        name: `${name}, on the default seeds at least`,
        value: gaps[0]?.low ?? 0,
        unit: "levels",
        ...(mustPart && { atLeast: 0 }),
      },
    ];
  });
}

function resigningFigure(panel: readonly Rated[]): Figure {
  const resigned = (game: GameResult): GameResult => {
    if (game.outcome !== "loss") return game;
    const luck_adjusted_points = (game.luck_adjusted_points ?? 0) - (game.points ?? 0);
    return { ...game, outcome: "dnf", result: null, points: 0, luck_adjusted_points };
  };
  const gains = panel.flatMap(({ runs, places }) =>
    runs.map((run, at) => placeOf(run.map(resigned)).mean - (places[at]?.mean ?? 0)),
  );
  const name = "Most gained in any run by giving up lost games";
  return { name, value: Math.max(...gains), unit: "levels", atMost: 0 };
}

/** The chance of a verdict that `plan` promises with no past games, against how often each run of one player gets it over each of another. */
function powerFigures(panel: readonly Rated[]): Figure[] {
  const forecast = forecaster(protocol, [[], []]);
  const errors = [5, 9, 17].map(forecast).flatMap(({ games, power }) => {
    const players = panel.map(({ runs }) => runs.map((run) => placeOf(run.slice(0, games))));
    const levels = panel.map(({ places }) => mean(places.map((place) => place.mean)));
    return players.flatMap((high, a) =>
      players.slice(0, a).flatMap((low, b) => {
        const promised = power((levels[a] ?? 0) - (levels[b] ?? 0));
        if (promised < IN_DOUBT.least || promised > IN_DOUBT.most) return [];
        const found = high.flatMap((one) =>
          low.map((other) => Number(gapBetween(one, other).low > 0)),
        );
        return [100 * (mean(found) - promised)];
      }),
    );
  });
  const name = `Verdicts found less those that plan promises, over ${errors.length} cases`;
  return [
    { name, value: mean(errors), unit: "points", atLeast: -10, atMost: 10 },
    { name: "The same, by its root mean square", value: rootMeanSquare(errors), unit: "points" },
  ];
}

export default async function benchmark(): Promise<Figure[]> {
  await buildFitter();
  const panel: Rated[] = [];
  for (const [at, player] of PANEL.entries()) {
    const runs = await playRuns(player, RATED_LEVELS, FIRST_SEED + 1000 * at, RUNS);
    panel.push({
      name: player.name,
      runs,
      places: runs.map(placeOf),
      truth: breakEven(runs, protocol.scale),
    });
  }
  panel.sort((a, b) => a.truth - b.truth);
  const tilts = panel.map(({ places, truth }) => mean(places.map((place) => place.mean)) - truth);
  return [
    ...precisionFigures("all players", panel),
    ...precisionFigures("the weaker half", panel.slice(0, panel.length / 2)),
    ...precisionFigures("the stronger half", panel.slice(panel.length / 2)),
    ...errorFigures(panel),
    ...orderFigures(panel),
    resigningFigure(panel),
    ...powerFigures(panel),
    ...(await builtInFigures()),
    ...panel.map(({ name, truth, places }, at) => ({
      name: `Tilt for ${name} (breaks even at ${truth.toFixed(1)}, ±${mean(places.map(halfWidth)).toFixed(2)})`,
      value: tilts[at] ?? 0,
      unit: "levels",
    })),
  ];
}
