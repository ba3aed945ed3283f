/** A player's games at every level, played once, and rated runs that are drawn from them. */
import {
  type AdaptiveProtocol,
  climbOf,
  type Estimate,
  finderOf,
  type GameResult,
  groupsOf,
  wavesOf,
} from "@lgeneral-bench/scorer";
import { estimatePlace, type Odds, type Random, stepOf } from "@lgeneral-bench/scorer/testing";
import { type Fighter, playBattles, seedsFrom } from "./battles.js";
import { LEVEL_STEP } from "./odds.js";

/** By level from 1, the two games of each seed. Odd and even seeds alternate, as in a run. */
export type Pool = GameResult[][][];

export interface Ground {
  protocol: AdaptiveProtocol;
  odds: readonly Odds[];
}

async function playLevel(fighter: Fighter, { odds }: Ground, level: number, seeds: number[], withLuck: boolean): Promise<GameResult[]> {
  const games = await playBattles(fighter, odds[level - 1] as Odds, seeds, withLuck);
  return games.map((game) => ({ ...game, level }));
}

/** A real run of so many seeds, without luck. */
export async function playRun(fighter: Fighter, ground: Ground, firstSeed: number, seeds: number): Promise<GameResult[]> {
  const games: GameResult[] = [];
  for (let at = 0; ; at++) {
    const wave = wavesOf(ground.protocol, firstSeed, seeds, finderOf(games))[at];
    if (!wave) return games.map((game) => ({ ...game, first_seed: firstSeed }));
    const levelOf = (seed: number): number => wave.levels?.[wave.seeds.indexOf(seed)] ?? 1;
    for (const same of groupsOf(wave.seeds, levelOf))
      games.push(...(await playLevel(fighter, ground, levelOf(same[0]), same, false)));
  }
}

/** `most` seeds on each level near the player's place, and fewer the farther off it is. */
export async function playPool(fighter: Fighter, ground: Ground, firstSeed: number, most: number): Promise<Pool> {
  const { place } = climbOf(await playRun(fighter, ground, firstSeed, 20), ground.protocol);
  const pool: Pool = [];
  for (let level = 1; level <= ground.odds.length; level++) {
    const distance = Math.abs(level - (place?.mean ?? 0));
    const share = distance <= 1.5 ? 1 : distance <= 3.5 ? 0.35 : distance <= 7 ? 0.1 : 0;
    const seeds = seedsFrom(firstSeed + 1000 * level, 2 * Math.max(2, Math.round((share * most) / 2)));
    pool.push(groupsOf(await playLevel(fighter, ground, level, seeds, true), ({ seed }) => seed));
  }
  return pool;
}

/** Where the player wins half its games: by wins and losses alone, over all of the pool. */
export function breakEven(pool: Pool, { scale }: AdaptiveProtocol): Estimate {
  const plain = { ...scale, margin: undefined, slope: LEVEL_STEP, floor: 0 };
  const steps = pool.flat().map((games) => stepOf(plain, games, false));
  const first = estimatePlace(plain, steps, 0.5);
  // Far from it, a player's curve need not be the model's.
  return estimatePlace(plain, steps.filter(({ level }) => Math.abs(level - first.mean) <= 2.5), 0.5);
}

/** The games of one run, each seed's drawn from those of its level and kind. `change` may alter them. */
export function drawRun(
  pool: Pool,
  protocol: AdaptiveProtocol,
  seeds: number,
  random: Random,
  change: (game: GameResult) => GameResult = (game) => game,
): GameResult[] {
  const games: GameResult[] = [];
  for (let at = 0; ; at++) {
    const wave = wavesOf(protocol, 1, seeds, finderOf(games))[at];
    if (!wave) return games;
    for (const [place, seed] of wave.seeds.entries()) {
      const played = pool[(wave.levels?.[place] ?? 1) - 1] ?? [];
      const alike = played.filter(([game]) => (game?.seed ?? 0) % 2 === seed % 2);
      const drawn = alike[Math.floor(random() * alike.length)] ?? [];
      games.push(...drawn.map((game) => change({ ...game, seed })));
    }
  }
}
