/** Measures, by playing made-up players many times over, how often each interval and test is right. */
import { fitStrengths } from "../bradley-terry.js";
import { groupsOf, sum } from "../collections.js";
import { compareGames, decide } from "../compare.js";
import type { Estimate } from "../interval.js";
import { PROTOCOLS, type SeedCounts, TABLE_SEEDS, type Track } from "../protocol.js";
import type { GameResult } from "../result.js";
import { scoreGames } from "../scores.js";
import { madeUpGame, madeUpLadder } from "./games.js";
import {
  drawPoints,
  type MadeUpPlayer,
  seededRandom,
  truePoints,
  type Uniform,
} from "./players.js";

const { open } = PROTOCOLS;

export interface Coverage {
  /** The share of the intervals that held the true value. */
  coverage: number;
  /** The same, had each been a fifth narrower. */
  narrowed: number;
  /** The mean distance from the middle to an end, and the least. */
  halfWidth: number;
  leastHalfWidth: number;
}

type Trial = readonly [estimate: Estimate | null | undefined, truth: number];

function coverageOf(trials: readonly Trial[]): Coverage {
  const share = (scale: number): number =>
    sum(trials, ([estimate, truth]) => {
      if (!estimate) return 0;
      const { mean, low, high } = estimate;
      const reach = scale * (truth < mean ? mean - low : high - mean);
      return Number(Math.abs(truth - mean) <= reach + 1e-9);
    }) / trials.length;
  const halves = trials.map(([estimate]) => (estimate ? (estimate.high - estimate.low) / 2 : 0));
  return {
    coverage: share(1),
    narrowed: share(0.8),
    halfWidth: sum(halves, (half) => half) / trials.length,
    leastHalfWidth: halves.reduce((least, half) => Math.min(least, half)),
  };
}

function trackNamed(wanted: string | null | undefined): Track {
  return open.tracks.find(({ name }) => name === wanted) as Track;
}

function overTracks(value: (track: Track) => number): number {
  const weight = sum(open.tracks, (track) => track.weight);
  return sum(open.tracks, (track) => track.weight * value(track)) / weight;
}

/** A function that plays the ladder afresh at each call. */
function ladderOf(player: MadeUpPlayer, seeds: SeedCounts, random: Uniform): () => GameResult[] {
  const blank = madeUpLadder({}, seeds);
  return () => {
    const luck = Array.from({ length: 1 + Math.max(seeds.arena, seeds.poland) }, random);
    return blank.map((game) => {
      const track = trackNamed(game.track);
      const points = drawPoints(player, track, luck[game.seed] ?? 0, random);
      return Object.assign({}, game, { points });
    });
  };
}

type ByInterval = Record<"overall" | "arena" | "poland", Coverage>;

function byInterval(
  trials: number,
  truth: (track: Track) => number,
  trial: () => { overall: Estimate | null; track: (name: string) => Estimate | null | undefined },
): ByInterval {
  const all = Array.from({ length: trials }, trial);
  const ofKind = (kind: Track["kind"]): Coverage =>
    coverageOf(
      open.tracks
        .filter((track) => track.kind === kind)
        .flatMap((track) => all.map((each): Trial => [each.track(track.name), truth(track)])),
    );
  const overall = coverageOf(all.map((each) => [each.overall, overTracks(truth)]));
  return { overall, arena: ofKind("arena"), poland: ofKind("poland") };
}

/** Of the leaderboard's intervals. */
export function scoreCoverage(player: MadeUpPlayer, seeds: SeedCounts, trials: number): ByInterval {
  const play = ladderOf(player, seeds, seededRandom(1));
  return byInterval(
    trials,
    (track) => truePoints(player, track),
    () => {
      const { raw, tracks } = scoreGames(play(), open);
      return { overall: raw, track: (name) => tracks[name]?.raw };
    },
  );
}

/** A function that draws whole seeds at each call, from games that have every track on each. */
function resampler(
  games: readonly GameResult[],
  seeds: SeedCounts,
  random: Uniform,
): () => GameResult[] {
  const bySeed = groupsOf(games, ({ seed }) => seed);
  const draw = (_: unknown, seed: number): GameResult[] =>
    (bySeed[Math.floor(random() * bySeed.length)] ?? [])
      .filter(({ track }) => seed < seeds[trackNamed(track).kind])
      .map((game) => Object.assign({}, game, { seed }));
  return () => Array.from({ length: Math.max(seeds.arena, seeds.poland) }, draw).flat();
}

/** Of the leaderboard's intervals, for a player that really played. Its games' mean is the truth. */
export function resampledCoverage(
  games: readonly GameResult[],
  seeds: SeedCounts,
  trials: number,
  field: "raw" | "luck_adjusted" = "raw",
): ByInterval {
  const play = resampler(games, seeds, seededRandom(5));
  const all = scoreGames(games, open);
  return byInterval(
    trials,
    ({ name }) => Math.max(0, Math.min(1, all.tracks[name]?.[field]?.mean ?? Number.NaN)),
    () => {
      const scores = scoreGames(play(), open);
      return { overall: scores[field], track: (name) => scores.tracks[name]?.[field] };
    },
  );
}

/** Of the intervals of `compare`, for two players that really played. */
export function resampledDifference(
  [a, b]: readonly [readonly GameResult[], readonly GameResult[]],
  seeds: SeedCounts,
  trials: number,
  field: "raw" | "luck_adjusted",
): Coverage {
  const random = seededRandom(6);
  const [playA, playB] = [resampler(a, seeds, random), resampler(b, seeds, random)];
  const meanOf = (games: readonly GameResult[]): number =>
    scoreGames(games, open)[field]?.mean ?? Number.NaN;
  const truth = meanOf(a) - meanOf(b);
  const trial = (): Trial => [
    compareGames(playA(), playB(), open)[field === "raw" ? "difference" : field],
    truth,
  ];
  return coverageOf(Array.from({ length: trials }, trial));
}

/** Of the intervals of `compare`. */
export function differenceCoverage(
  [a, b]: readonly [MadeUpPlayer, MadeUpPlayer],
  seeds: SeedCounts,
  trials: number,
): ByInterval {
  const random = seededRandom(2);
  const [playA, playB] = [ladderOf(a, seeds, random), ladderOf(b, seeds, random)];
  return byInterval(
    trials,
    (track) => truePoints(a, track) - truePoints(b, track),
    () => {
      const { difference, tracks } = compareGames(playA(), playB(), open);
      const track = (name: string): Estimate | null | undefined =>
        tracks.find((each) => each.track === name)?.difference;
      return { overall: difference, track };
    },
  );
}

/**
 * Of the ratings in a round robin, in log odds. The first strength is the anchor's. `seedEffect`
 * is the chance that a seed's second game goes as its first did.
 */
export function ratingCoverage(
  strengths: readonly number[],
  seeds: number,
  seedEffect: number,
  trials: number,
): Coverage {
  const random = seededRandom(3);
  const playSeed = (chance: number): number => {
    const first = Number(random() < chance);
    return (first + (random() < seedEffect ? first : Number(random() < chance))) / 2;
  };
  const trial = (): Trial[] => {
    const pairings = strengths.flatMap((own, a) =>
      strengths.slice(0, a).map((other, b) => {
        const chance = 1 / (1 + Math.exp(other - own));
        return { a, b, scores: Array.from({ length: seeds }, () => playSeed(chance)) };
      }),
    );
    const fitted = fitStrengths(strengths.length, pairings);
    return strengths.map((own, at): Trial => [fitted[at], own - (strengths[0] ?? 0)]).slice(1);
  };
  return coverageOf(Array.from({ length: trials }, trial).flat());
}

export interface SequentialRecord {
  /** The shares of the runs that named each player the better. */
  a: number;
  b: number;
  /** The mean number of games that each played. */
  games: number;
  /** By track, the share of those games. */
  shares: Record<string, number>;
}

/** A player's games on one seed of a track. */
type SeedPlayer = (track: Track, seed: number) => GameResult[];

/** Plays as `--until-decided` does: the quick table, then a step at a time, asking after each. */
function duelRecord(
  meet: () => readonly [SeedPlayer, SeedPlayer],
  mostGames: number,
  trials: number,
): SequentialRecord {
  const quick = open.tracks.flatMap(({ name, kind }) =>
    Array<string>(TABLE_SEEDS.quick[kind]).fill(name),
  );
  const decisions = Array.from({ length: trials }, () => {
    const [playA, playB] = meet();
    const [a, b, seeds]: [GameResult[], GameResult[], Record<string, number>] = [[], [], {}];
    for (let step = quick; ; ) {
      for (const name of step) {
        const seed = (seeds[name] ?? 0) + 1;
        seeds[name] = seed;
        a.push(...playA(trackNamed(name), seed));
        b.push(...playB(trackNamed(name), seed));
      }
      const decision = decide(a, b, open);
      if (decision.decided || decision.games >= mostGames) return decision;
      step = decision.step;
    }
  });
  const share = (who: string): number => sum(decisions, (d) => Number(d.leader === who)) / trials;
  const games = sum(decisions, (decision) => decision.games);
  const shares = open.tracks.map(({ name, sides }) => [
    name,
    (sides.length * sum(decisions, ({ seeds }) => seeds[name] ?? 0)) / games,
  ]);
  return {
    a: share("a"),
    b: share("b"),
    games: games / trials,
    shares: Object.fromEntries(shares),
  };
}

/** Of `--until-decided`, for two made-up players. */
export function sequentialRecord(
  [a, b]: readonly [MadeUpPlayer, MadeUpPlayer],
  mostGames: number,
  trials: number,
): SequentialRecord {
  const random = seededRandom(4);
  const seat = (player: MadeUpPlayer): SeedPlayer => {
    const luck = Array.from({ length: mostGames }, random);
    return (track, seed) =>
      track.sides.map((side) => {
        const points = drawPoints(player, track, luck[seed] ?? 0, random);
        return madeUpGame({ track: track.name, side, seed, points });
      });
  };
  return duelRecord(() => [seat(a), seat(b)], mostGames, trials);
}

/** Of `--until-decided`, for two players that really played every track on each of their seeds. */
export function resampledDuel(
  [a, b]: readonly [readonly GameResult[], readonly GameResult[]],
  mostGames: number,
  trials: number,
): SequentialRecord {
  const random = seededRandom(7);
  const [ofA, ofB] = [groupsOf(a, ({ seed }) => seed), groupsOf(b, ({ seed }) => seed)];
  const seat = (bySeed: readonly GameResult[][]): SeedPlayer => {
    const drawn = Array.from(
      { length: mostGames },
      () => bySeed[Math.floor(random() * bySeed.length)],
    );
    return ({ name }, seed) =>
      (drawn[seed] ?? []).flatMap((game) => (game.track === name ? { ...game, seed } : []));
  };
  return duelRecord(() => [seat(ofA), seat(ofB)], mostGames, trials);
}
