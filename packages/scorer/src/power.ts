/**
 * What a number of games would show, before they are played: the interval of each entry, and the
 * chance that `compare` finds a gap. An entry's own past games give its scatter where it has any.
 */
import { type AdaptiveProtocol, climbOf, isAdaptive } from "./climb.js";
import { mean, sum } from "./collections.js";
import { TYPICAL_SEEDS, typicalVariance } from "./compare.js";
import { normalTail } from "./distributions.js";
import {
  ADJUSTED_BOUNDS,
  ADJUSTED_DIFFERENCE_BOUNDS,
  ALPHA,
  type Bounds,
  estimateFromMoments,
} from "./interval.js";
import type { Protocol, SeedCounts, Track } from "./protocol.js";
import { adjustedPoints, type GameResult } from "./result.js";
import { fullWave } from "./scale.js";
import { hasPoints, stratumOf } from "./scores.js";

/** Figures are in the protocol's own unit: points, levels or sizes. */
export interface Forecast {
  /** For each entry. */
  games: number;
  seeds: SeedCounts;
  /** Half the width of the widest entry's 95% interval. */
  interval: number;
  /** The chance of finding a gap of this size between the two that are hardest to part. */
  power(gap: number): number;
}

/** The scatter of an estimate, and how far its interval reaches towards 0 from a given value. */
interface Doubt {
  error: number;
  reach(value: number, alpha: number): number;
}

/** A run's first levels are guesses, and later ones miss the entry's place a little. */
const SCALE_EFFICIENCY = 0.85;
/** On a scale, the usual scatter counts as this many seeds beside the entry's own. */
const TYPICAL_SCALE_SEEDS = 10;
/**
 * How much wider than its scatter an interval is where the slope is in doubt, in simulated runs.
 * Games near an entry's place say little of its slope, so more of them do not lessen this.
 */
const SLOPE_DOUBT = 1.65;

function normalQuantile(tail: number): number {
  let [low, high] = [0, 10];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (normalTail(middle) > tail) low = middle;
    else high = middle;
  }
  return low;
}

/** The share of a game's points that one step of a scale is worth, at even odds. */
export function pointsPerStep({ scale: { slope, floor } }: AdaptiveProtocol): number {
  return (slope * (1 - 2 * floor)) / 4;
}

function tellingSeeds({ scale }: AdaptiveProtocol, seeds: number): number {
  return SCALE_EFFICIENCY * Math.max(seeds / 2, seeds - fullWave(scale) / 2);
}

function slopeDoubt({ scale }: AdaptiveProtocol): number {
  return scale.slopes ? SLOPE_DOUBT : 1;
}

function placeVariance(protocol: AdaptiveProtocol, past: readonly GameResult[]): number {
  const { dispersion, widening = 1 } = protocol.scale;
  const typical = 0.25 * (dispersion?.adjusted ?? 1) * (widening / pointsPerStep(protocol)) ** 2;
  const { games, place } = climbOf(past, protocol);
  // An interval that an end of the scale has cut short tells nothing of the scatter.
  if (!place || place.low <= 0 || place.high > protocol.scale.levels.length) return typical;
  const seeds = games.length / protocol.tracks[0].sides.length;
  const error = (place.high - place.low) / 2 / normalQuantile(ALPHA / 2) / slopeDoubt(protocol);
  const own = error ** 2 * tellingSeeds(protocol, seeds);
  return (seeds * own + TYPICAL_SCALE_SEEDS * typical) / (seeds + TYPICAL_SCALE_SEEDS);
}

/** An entry's mean points on each seed of a track, with luck taken out where it was measured. */
function samplesOf(track: Track, past: readonly GameResult[]): Map<number, number> {
  const games = past.filter((game) => game.track === track.name && hasPoints(game));
  const { samples } = stratumOf(track, games, (game) => adjustedPoints(game) ?? game.points ?? 0);
  return new Map(samples.map(({ seed, value }) => [seed, value]));
}

function shrunkVariance(values: readonly number[], typical: number): number {
  const centre = mean(values, (value) => value) ?? 0;
  const scatter = sum(values, (value) => (value - centre) ** 2);
  return (scatter + TYPICAL_SEEDS * typical) / (Math.max(0, values.length - 1) + TYPICAL_SEEDS);
}

/** Of one entry's seed, or of the difference between two on the same seed. */
function seedVariance(track: Track, pasts: readonly (readonly GameResult[])[]): number {
  const [a = new Map(), b] = pasts.map((past) => samplesOf(track, past));
  const own = (samples: Map<number, number>): number =>
    shrunkVariance([...samples.values()], typicalVariance(track) / 2);
  if (!b) return own(a);
  const shared = [...b].flatMap(([seed, value]) => (a.has(seed) ? a.get(seed) - value : []));
  return shrunkVariance(shared, own(a) + own(b));
}

function ladderDoubt(
  { tracks }: Protocol,
  pasts: readonly (readonly GameResult[])[],
  bounds: Bounds,
): (seeds: SeedCounts) => Doubt {
  const total = sum(tracks, ({ weight }) => weight);
  const variances = tracks.map((track) => seedVariance(track, pasts));
  return (seeds) => {
    const planned = tracks.map(({ weight, kind }, at) => ({
      weight: weight / total,
      count: seeds[kind],
      variance: variances[at] ?? 0,
    }));
    const share = (t: (typeof planned)[number]): number => (t.weight ** 2 * t.variance) / t.count;
    // The interval widens where tracks happen to move together, and never narrows where they do not.
    const together = sum(planned, (a) =>
      sum(planned, (b) => (a === b ? 0 : (share(a) * share(b)) / Math.max(a.count, b.count))),
    );
    const shared = Math.sqrt(together / Math.PI);
    return {
      error: Math.sqrt(sum(planned, share)),
      reach(value, alpha) {
        const expected = planned.map(({ weight, count, variance }) => {
          // About the range of so many normal samples.
          const spread = Math.sqrt(variance * 2 * Math.log(count));
          return {
            weight,
            count,
            mean: value,
            variance: (variance * (count - 0.5)) / count,
            min: value - spread,
            max: value + spread,
          };
        });
        return value - estimateFromMoments(expected, bounds, alpha, shared).low;
      },
    };
  };
}

function scaleDoubt(
  protocol: AdaptiveProtocol,
  pasts: readonly (readonly GameResult[])[],
): (seeds: SeedCounts) => Doubt {
  const variance = sum(pasts, (past) => placeVariance(protocol, past));
  return ({ arena: seeds }) => {
    const error = Math.sqrt(variance / tellingSeeds(protocol, seeds));
    return { error, reach: (_, alpha) => error * slopeDoubt(protocol) * normalQuantile(alpha / 2) };
  };
}

/** A scale grows by a seed at a time. A ladder keeps its tables' two arena seeds to one of Poland. */
function seedsAt(protocol: Protocol, step: number): SeedCounts {
  if (protocol.scale) return { arena: step + fullWave(protocol.scale) - 1, poland: 0 };
  return { arena: step + 1, poland: Math.ceil((step + 1) / 2) };
}

/**
 * Gives the forecast for each length of run, counted from 1. `pasts` holds each entry's games on
 * this protocol, if any. A lone entry is compared with one of the usual scatter.
 */
export function forecaster(
  protocol: Protocol,
  pasts: readonly (readonly GameResult[])[],
): (step: number) => Forecast {
  const doubtOf = (
    some: (readonly GameResult[])[],
    bounds: Bounds,
  ): ((seeds: SeedCounts) => Doubt) =>
    isAdaptive(protocol) ? scaleDoubt(protocol, some) : ladderDoubt(protocol, some, bounds);
  const rivals = pasts.length > 1 ? pasts : [...pasts, []];
  const alone = pasts.map((past) => doubtOf([past], ADJUSTED_BOUNDS));
  const pairs = rivals.flatMap((a, at) =>
    rivals.slice(at + 1).map((b) => doubtOf([a, b], ADJUSTED_DIFFERENCE_BOUNDS)),
  );
  return (step) => {
    const seeds = seedsAt(protocol, step);
    const gaps = pairs.map((doubt) => doubt(seeds));
    const chance = (gap: number, { error, reach }: Doubt): number =>
      normalTail((reach(gap, ALPHA / pairs.length) - gap) / error);
    return {
      games: sum(protocol.tracks, ({ sides, kind }) => sides.length * seeds[kind]),
      seeds,
      interval: Math.max(...alone.map((doubt) => doubt(seeds).reach(0.5, ALPHA))),
      power: (gap) => Math.min(...gaps.map((doubt) => chance(gap, doubt))),
    };
  };
}
