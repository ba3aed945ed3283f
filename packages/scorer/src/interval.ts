/**
 * The interval of a weighted mean over tracks, from a handful of bounded samples on each.
 *
 * A t interval fails here: five wins in five give it no width. So each end is found apart, after
 * adding to the samples a fraction of an imagined one at that end of the scale. The mean of the
 * result is given the Bayesian bootstrap's first two moments, a beta distribution is matched to
 * them, and its quantile is the end. For wins and losses on one track, a whole imagined sample
 * would give exactly the Clopper-Pearson interval.
 */
import { groupsOf, sum } from "./collections.js";
import { betaQuantile } from "./distributions.js";

export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

/** One track: its weight, and one value for each seed. */
export interface Stratum {
  weight: number;
  samples: readonly { seed: number; value: number }[];
}

export interface Bounds {
  min: number;
  max: number;
  /** The size of the imagined sample, on one track. */
  caution: number;
  /** Its size over several, where the scatter of some makes up for what others happen not to show. */
  jointCaution: number;
  /** Where samples can lie off the scale, the imagined one lies at least this far from the mean. */
  reach?: number;
}

/** With 0.7, wins and losses on ten seeds are covered less than 93% of the time. */
export const POINTS_BOUNDS: Bounds = { min: 0, max: 1, caution: 0.75, jointCaution: 0.41 };
/** One who never wins still has luck, so adjusted points scatter to both sides of 0. */
export const ADJUSTED_BOUNDS: Bounds = { ...POINTS_BOUNDS, jointCaution: 0.3, reach: 0.15 };
/** A difference is at an end of its scale only when both players are at theirs, so it needs less. */
export const DIFFERENCE_BOUNDS: Bounds = { min: -1, max: 1, caution: 0.5, jointCaution: 0.26 };
export const ADJUSTED_DIFFERENCE_BOUNDS: Bounds = { ...DIFFERENCE_BOUNDS, jointCaution: 0.15 };

/**
 * Tracks share the imagined sample by how far it would move the mean in each, to this power.
 * At 2 the shares would add up to one, but two seeds a track would be covered too rarely.
 */
const SHARING = 1.2;

/** What tracks share on a seed is judged from those few seeds alone, so it is counted generously. */
const SHARED_CAUTION = 1.6;

export const ALPHA = 0.05;

export interface Moments {
  /** The weights of all tracks add up to 1. */
  weight: number;
  count: number;
  mean: number;
  /** Of the samples themselves, so divided by `count`. */
  variance: number;
  min: number;
  max: number;
}

export function momentsOf(strata: readonly Stratum[]): Moments[] {
  const totalWeight = sum(strata, ({ weight }) => weight);
  return strata.map(({ weight, samples }) => {
    const count = samples.length;
    const mean = sum(samples, ({ value }) => value) / count;
    return {
      weight: weight / totalWeight,
      count,
      mean,
      variance: sum(samples, ({ value }) => (value - mean) ** 2) / count,
      min: samples.reduce((least, { value }) => Math.min(least, value), Infinity),
      max: samples.reduce((most, { value }) => Math.max(most, value), -Infinity),
    };
  });
}

/** The variance that tracks add by going up and down together on the same seed; never negative. */
function sharedVariance(strata: readonly Stratum[], moments: readonly Moments[]): number {
  if (strata.length < 2) return 0;
  const deviations = moments.flatMap(({ weight, count, mean }, index) =>
    (strata[index]?.samples ?? []).map(({ seed, value }) => ({
      seed,
      size: (weight * (value - mean)) / Math.sqrt(count * Math.max(1, count - 1)),
    })),
  );
  const bySeed = groupsOf(deviations, ({ seed }) => seed);
  const together = sum(bySeed, (group) => sum(group, ({ size }) => size) ** 2);
  return SHARED_CAUTION * Math.max(0, together - sum(deviations, ({ size }) => size ** 2));
}

/** Two seeds a track show too little scatter to make up for anything. */
function cautionOf(tracks: readonly Moments[], { caution, jointCaution }: Bounds): number {
  const seeds = sum(tracks, ({ count }) => count) / tracks.length;
  const fewness = tracks.length === 1 ? 1 : Math.min(1, (2 / seeds) ** 2);
  return jointCaution + fewness * (caution - jointCaution);
}

function upperEnd(
  tracks: readonly Moments[],
  shared: number,
  bounds: Bounds,
  tail: number,
): number {
  const topOf = (track: Moments): number =>
    Math.max(bounds.max, track.max, track.mean + (bounds.reach ?? 0));
  const pullOf = (track: Moments): number =>
    (track.weight * (topOf(track) - track.mean)) / track.count;
  const pull = Math.hypot(...tracks.map(pullOf)) || 1;
  const caution = cautionOf(tracks, bounds);
  let [mean, variance, floor, ceiling] = [0, shared, 0, 0];
  for (const track of tracks) {
    const { weight, count } = track;
    const top = topOf(track);
    const imagined = caution * Math.max(0, pullOf(track) / pull) ** SHARING;
    const part = imagined / (count + imagined);
    const gap = top - track.mean;
    mean += weight * (track.mean + part * gap);
    variance +=
      (weight ** 2 * (1 - part) * (track.variance + part * gap ** 2)) / (count + imagined + 1);
    floor += weight * track.min;
    ceiling += weight * top;
  }
  const span = ceiling - floor;
  if (span < 1e-9) return ceiling;
  const position = (mean - floor) / span;
  const size = Math.max((position * (1 - position) * span ** 2) / variance - 1, 0.01);
  return floor + span * betaQuantile(1 - tail, position * size, (1 - position) * size);
}

/** As `estimate`, from the tracks' moments. */
export function estimateFromMoments(
  tracks: readonly Moments[],
  bounds: Bounds,
  alpha: number,
  shared = 0,
): Estimate {
  const mean = sum(tracks, (track) => track.weight * track.mean);
  const mirrored = tracks.map((t) => ({ ...t, mean: -t.mean, min: -t.max, max: -t.min }));
  const mirroredBounds = { ...bounds, min: -bounds.max, max: -bounds.min };
  // Luck-adjusted samples can lie off the scale, but the true mean cannot.
  const low = Math.max(bounds.min, 0 - upperEnd(mirrored, shared, mirroredBounds, alpha / 2));
  const high = Math.min(bounds.max, upperEnd(tracks, shared, bounds, alpha / 2));
  return { mean, low: Math.min(mean, low), high: Math.max(mean, high) };
}

/** The weighted mean of the tracks that have samples, with its interval; null if none has. */
export function estimate(
  strata: readonly Stratum[],
  bounds: Bounds = POINTS_BOUNDS,
  alpha: number = ALPHA,
): Estimate | null {
  const played = strata.filter(({ weight, samples }) => weight > 0 && samples.length > 0);
  if (played.length === 0) return null;
  const moments = momentsOf(played);
  return estimateFromMoments(moments, bounds, alpha, sharedVariance(played, moments));
}

/** A less B, with Newcombe's interval: each end adds up the two doubts that point that way. */
export function gapBetween(a: Estimate, b: Estimate): Estimate {
  const mean = a.mean - b.mean;
  return {
    mean,
    low: mean - Math.hypot(a.mean - a.low, b.high - b.mean),
    high: mean + Math.hypot(a.high - a.mean, b.mean - b.low),
  };
}
