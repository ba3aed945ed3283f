/** An entry's games on a scale: which it must play, which count, and where they place it. */
import { groupBy, sum } from "./collections.js";
import type { Estimate } from "./interval.js";
import { DEFAULT_FIRST_SEED, type Protocol, type Track } from "./protocol.js";
import { adjustedPoints, type GameResult, isScored } from "./result.js";
import { chooseLevels, estimatePlace, type Scale, type Step } from "./scale.js";

/** It has one track, whose sides are all played on each seed. */
export type AdaptiveProtocol = Protocol & { scale: Scale; tracks: readonly [Track] };

export function isAdaptive(protocol: Protocol | null | undefined): protocol is AdaptiveProtocol {
  return protocol?.scale !== undefined;
}

export interface Wave {
  seeds: number[];
  /** One for each seed; null until every game of the earlier waves is scored. */
  levels: number[] | null;
}

/** A game's result, whether or not it is scored. */
export type FindGame = (seed: number, side: string) => GameResult | undefined;

/** A game that the entry did not finish scores 0, like the worst defeat. */
function scoreOf({ dispersion }: Scale, game: GameResult, adjusted: boolean): number {
  if (!dispersion) return Number(game.outcome === "win");
  return (adjusted ? adjustedPoints(game) : null) ?? game.points ?? 0;
}

export function stepOf(scale: Scale, games: readonly GameResult[], adjusted: boolean): Step {
  const score = sum(games, (game) => scoreOf(scale, game, adjusted)) / games.length;
  return { level: games[0]?.level ?? 1, score, isOdd: Math.abs(games[0]?.seed ?? 0) % 2 === 1 };
}

/** The games of a seed, once all are scored. */
function gamesOfSeed(
  { tracks }: AdaptiveProtocol,
  seed: number,
  find: FindGame,
): GameResult[] | undefined {
  const games = tracks[0].sides.flatMap((side) => find(seed, side) ?? []);
  const isWhole =
    games.length === tracks[0].sides.length && games.every(({ status }) => isScored(status));
  return isWhole ? games : undefined;
}

/**
 * The waves of a run of so many seeds. A wave's levels follow from the waves before it alone, so
 * they are the same in whatever order games finish, and a longer run extends a shorter one. Luck
 * plays no part, as a later release may measure it otherwise.
 */
export function wavesOf(
  protocol: AdaptiveProtocol,
  firstSeed: number,
  seeds: number,
  find: FindGame,
): Wave[] {
  const { scale } = protocol;
  const waves: Wave[] = [];
  const steps: Step[] = [];
  for (let start = 0; start < seeds; ) {
    const size = scale.waves[Math.min(waves.length, scale.waves.length - 1)] as number;
    const levels = steps.length === start ? chooseLevels(scale, steps, size) : null;
    const own = Array.from(
      { length: Math.min(size, seeds - start) },
      (_, at) => firstSeed + start + at,
    );
    waves.push({ seeds: own, levels: levels?.slice(0, own.length) ?? null });
    for (const [at, level] of levels?.slice(0, own.length).entries() ?? []) {
      const games = gamesOfSeed(protocol, firstSeed + start + at, find);
      if (games) steps.push({ ...stepOf(scale, games, false), level });
    }
    start += size;
  }
  return waves;
}

export function finderOf(results: readonly GameResult[]): FindGame {
  const bySeed = groupBy(results, ({ seed }) => seed);
  return (seed, side) => {
    const attempts = bySeed.get(seed)?.filter((game) => game.side === side);
    return attempts?.find(({ status }) => isScored(status)) ?? attempts?.[0];
  };
}

export interface Climb {
  /** Those that count: whole seeds, up to the first that is not. */
  games: GameResult[];
  /** Null with no such game. */
  place: Estimate | null;
}

/**
 * Where one entry's games, all from one first seed, place it. A game that is left unscored holds
 * back all later ones, so that no defeat can be dropped. Luck is taken out if every game has it.
 */
export function climbOf(
  results: readonly GameResult[],
  protocol: AdaptiveProtocol,
  alpha?: number,
): Climb {
  const { scale } = protocol;
  const find = finderOf(results);
  const seeds: GameResult[][] = [];
  for (let seed = results[0]?.first_seed ?? DEFAULT_FIRST_SEED; ; seed++) {
    const games = gamesOfSeed(protocol, seed, find);
    if (!games) break;
    seeds.push(games);
  }
  const games = seeds.flat();
  if (games.length === 0) return { games, place: null };
  const adjusted = games.every((game) => adjustedPoints(game) !== null);
  const steps = seeds.map((each) => stepOf(scale, each, adjusted));
  const dispersion = scale.dispersion?.[adjusted ? "adjusted" : "plain"];
  return { games, place: estimatePlace(scale, steps, dispersion, alpha) };
}
