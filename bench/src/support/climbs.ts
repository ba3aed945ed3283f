/** Whole rated runs of a noisy player, many side by side, and what they say of the scale. */

import { type Estimate, type GameResult, PROTOCOLS } from "@lgeneral-bench/scorer";
import {
  type AdaptiveProtocol,
  finderOf,
  groupsOf,
  type Scale,
  wavesOf,
} from "@lgeneral-bench/scorer/internal";
import {
  estimatePlace,
  type Odds,
  type RatedLevels,
  ratedScale,
  type Step,
  stepOf,
} from "@lgeneral-bench/scorer/testing";
import { type Fighter, playBattles } from "./battles.js";
import { LEVEL_STEP } from "./odds.js";

/** Beyond this many levels from its place, a player's curve need not be the model's. */
export const NEAR = 2.5;

export function ratedProtocol(levels: RatedLevels): AdaptiveProtocol {
  return { ...(PROTOCOLS.rated as AdaptiveProtocol), scale: ratedScale(levels) };
}

/** Each run has seeds of its own, and the protocol's usual length. */
export async function playRuns(
  fighter: Fighter,
  levels: RatedLevels,
  firstSeed: number,
  count: number,
  withLuck = true,
): Promise<GameResult[][]> {
  const protocol = ratedProtocol(levels);
  const seeds = protocol.scale.games / 2;
  const runs = Array.from({ length: count }, (_, at) => ({
    first_seed: firstSeed + at * seeds,
    games: [] as GameResult[],
  }));
  for (let at = 0; ; at++) {
    const fixtures = runs.flatMap((run) => {
      const wave = wavesOf(protocol, run.first_seed, seeds, finderOf(run.games))[at];
      return (wave?.levels ?? []).map((level, place) => ({
        run,
        level,
        seed: wave?.seeds[place] as number,
        odds: levels.odds[level - 1] as Odds,
      }));
    });
    if (fixtures.length === 0) return runs.map(({ games }) => games);
    for (const same of groupsOf(fixtures, ({ odds }) => odds[0])) {
      const games = await playBattles(fighter, same, withLuck);
      for (const [place, { run, level }] of same.entries()) {
        const { first_seed } = run;
        run.games.push(
          ...games.slice(2 * place, 2 * place + 2).map((game) => ({ ...game, level, first_seed })),
        );
      }
    }
  }
}

export function stepsOf(runs: readonly GameResult[][], scale: Scale, adjusted: boolean): Step[] {
  return groupsOf(runs.flat(), ({ seed }) => seed).map((games) => stepOf(scale, games, adjusted));
}

/** How much wider the intervals of these players' runs must be for 95% to hold the place that all of a player's runs give. */
export function neededWidening(players: readonly GameResult[][][], levels: RatedLevels): number {
  const scale = ratedScale({ ...levels, widening: 1 });
  const placeOf = (runs: readonly GameResult[][]): Estimate =>
    estimatePlace(scale, stepsOf(runs, scale, true), levels.dispersion.adjusted);
  const misses = players.flatMap((runs) => {
    const truth = placeOf(runs).mean;
    // Each run is a part of that truth, and so lies a little nearer to it.
    const apart = Math.sqrt(runs.length / (runs.length - 1));
    return runs
      .map((run) => placeOf([run]))
      .map(
        ({ mean, low, high }) => (apart * (truth - mean)) / ((truth > mean ? high : low) - mean),
      );
  });
  return misses.sort((a, b) => a - b)[Math.floor(0.95 * misses.length)] ?? 1;
}

export function byWinsAlone({ dispersion, widening, ...scale }: Scale): Scale {
  return { ...scale, slope: LEVEL_STEP, floor: 0 };
}

/** Where the player wins half its games: by wins and losses alone, over all its runs. */
export function breakEven(runs: readonly GameResult[][], scale: Scale): number {
  const wins = byWinsAlone(scale);
  const steps = stepsOf(runs, wins, false);
  const first = estimatePlace(wins, steps, 0.5).mean;
  return estimatePlace(
    wins,
    steps.filter(({ level }) => Math.abs(level - first) <= NEAR),
    0.5,
  ).mean;
}
