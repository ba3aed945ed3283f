/** The protocol's scores for one entry's games. */

import { usageError } from "@lgeneral-bench/core";
import { groupsOf, mean, sum } from "./collections.js";
import { ADJUSTED_BOUNDS, type Bounds, type Estimate, estimate, type Stratum } from "./interval.js";
import { type Protocol, TRACK_NAMES, type Track, type TrackName } from "./protocol.js";
import { adjustedPoints, type GameResult, isScored } from "./result.js";

/** Each track starts with this many imagined games, all drawn. */
const PRIOR_GAMES = 4;
const PRIOR_POINTS = 0.5;

export interface TrackScore {
  /** The mean points after the prior; 0 with no games. */
  score: number;
  games: number;
  /** The plain mean points, with their 95% interval. */
  raw: Estimate | null;
  /** Null unless every game has been adjusted: leaving any out would bias it. */
  luck_adjusted: Estimate | null;
}

export interface Scores {
  /** The weighted mean of the scores of all tracks. */
  overall: number;
  /** The 95% interval of that, for a table of this size; null unless every track has games. */
  overall_interval: Estimate | null;
  /** The same over the tracks that have games. */
  played: number;
  /** The share of the ladder's weight that those tracks carry. */
  coverage: number;
  games: number;
  raw: Estimate | null;
  luck_adjusted: Estimate | null;
  tracks: Record<string, TrackScore>;
}

/** Weights to use in place of the protocol's, for the tracks that are named. */
export type TrackWeights = Partial<Record<TrackName, number>>;

/** Refuses a weight that has an unknown name or is not a number of 0 or more, and a total of 0. */
export function checkWeights(weights: Record<string, number>, names: readonly string[]): void {
  for (const [name, weight] of Object.entries(weights)) {
    if (names.includes(name) && Number.isFinite(weight) && weight >= 0) continue;
    const rule = `Weights are numbers, 0 or more, for ${names.join(", ")}.`;
    throw usageError("bad_weights", `The weight ${name}=${weight} is not valid. ${rule}`);
  }
  if (Object.values(weights).every((weight) => weight === 0)) {
    throw usageError("bad_weights", "All weights are 0. At least one must be more.");
  }
}

export function reweight(protocol: Protocol, weights: TrackWeights = {}): Protocol {
  const own = Object.fromEntries(protocol.tracks.map(({ name, weight }) => [name, weight]));
  checkWeights({ ...own, ...weights }, TRACK_NAMES);
  const tracks = protocol.tracks.map((t) => ({
    ...t,
    weight: weights[t.name as TrackName] ?? t.weight,
  }));
  return { ...protocol, tracks };
}

export function hasPoints(result: GameResult): boolean {
  return isScored(result.status) && result.points !== null;
}

/** One sample a seed: the mean over the sides that were played on it. */
export function stratumOf<T extends { seed: number }>(
  track: Pick<Track, "weight">,
  games: readonly T[],
  valueOfGame: (game: T) => number,
): Stratum {
  const samples = groupsOf(games, ({ seed }) => seed).map((sides) => ({
    seed: sides[0].seed,
    value: sum(sides, valueOfGame) / sides.length,
  }));
  return { weight: track.weight, samples };
}

/** What is read from each game; null where it has none. */
export type Measure = (game: GameResult) => number | null;

export const rawPoints: Measure = ({ points }) => points;

interface TrackGames {
  track: Track;
  games: GameResult[];
}

/** The mean is over games. It differs from the mean over seeds only while a seed lacks a side. */
function estimateGames(
  tracks: readonly TrackGames[],
  measure: Measure,
  bounds?: Bounds,
): Estimate | null {
  if (tracks.some(({ games }) => games.some((game) => measure(game) === null))) return null;
  const value = (game: GameResult): number => measure(game) ?? 0;
  const strata = tracks.map(({ track, games }) => stratumOf(track, games, value));
  const interval = estimate(strata, bounds);
  if (!interval) return null;
  const played = tracks.filter(({ games }) => games.length > 0);
  const total = sum(played, ({ track, games }) => track.weight * (mean(games, value) ?? 0));
  const centre = total / sum(played, ({ track }) => track.weight);
  const { low, high } = interval;
  return { mean: centre, low: Math.min(low, centre), high: Math.max(high, centre) };
}

function scoreTrack({ track, games }: TrackGames): TrackScore {
  const points = sum(games, (game) => game.points ?? 0) + PRIOR_GAMES * PRIOR_POINTS;
  const alone = [{ track: { ...track, weight: 1 }, games }];
  return {
    score: games.length === 0 ? 0 : points / (games.length + PRIOR_GAMES),
    games: games.length,
    raw: estimateGames(alone, rawPoints),
    luck_adjusted: estimateGames(alone, adjustedPoints, ADJUSTED_BOUNDS),
  };
}

/** The imagined draws are fixed, so only the real games' part of each track's score is in doubt. */
function overallInterval(tracks: readonly TrackGames[], overall: number): Estimate | null {
  const counted = tracks.filter(({ track }) => track.weight > 0);
  if (counted.some(({ games }) => games.length === 0)) return null;
  const real = counted.map(({ track, games }) => ({
    track: { ...track, weight: (track.weight * games.length) / (games.length + PRIOR_GAMES) },
    games,
  }));
  const share = sum(real, ({ track }) => track.weight) / sum(counted, ({ track }) => track.weight);
  const raw = estimateGames(real, rawPoints);
  return (
    raw && {
      mean: overall,
      low: overall - share * (raw.mean - raw.low),
      high: overall + share * (raw.high - raw.mean),
    }
  );
}

/** Scores the games given, which are one entry's, once each. Those without points are passed over. */
export function scoreGames(results: readonly GameResult[], protocol: Protocol): Scores {
  const scored = results.filter(hasPoints);
  const tracks = protocol.tracks.map((track) => {
    const games = scored.filter((game) => game.track === track.name);
    return { track, games, score: scoreTrack({ track, games }) };
  });
  const total = sum(tracks, ({ track, score }) => track.weight * score.score);
  const weight = sum(tracks, ({ track }) => track.weight);
  const playedWeight = sum(tracks, ({ track, games }) => (games.length > 0 ? track.weight : 0));
  return {
    overall: total / weight,
    overall_interval: overallInterval(tracks, total / weight),
    played: playedWeight > 0 ? total / playedWeight : 0,
    coverage: playedWeight / weight,
    games: sum(tracks, ({ games }) => games.length),
    raw: estimateGames(tracks, rawPoints),
    luck_adjusted: estimateGames(tracks, adjustedPoints, ADJUSTED_BOUNDS),
    tracks: Object.fromEntries(tracks.map(({ track, score }) => [track.name, score])),
  };
}
