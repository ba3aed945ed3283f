/**
 * A protocol that adapts: a scale of levels, on which an entry's place is the level that it breaks
 * even at. This file holds the model of a game, the estimate, and the rule for the next levels.
 *
 * At d levels below its place, an entry's mean score is floor + (1 - 2 floor) / (1 + e^(-slope d)).
 * A seed's score s, from 0 to 1, counts as s wins and 1 - s losses (Wedderburn's quasi-likelihood).
 * So a lower score never gives a higher place.
 */
import { groupsOf, sum } from "./collections.js";
import { ALPHA, type Estimate } from "./interval.js";

export interface Level {
  opponent: `bot/${string}`;
  /** What breaking even here means, in words. */
  meaning: string;
  /** Of operations: the least look-ahead that wins, in turns, on average. */
  horizon?: number;
  /** The name that `loadScenario` makes the game from, for the entry playing `side`. */
  scenario(seed: number, side: string): string;
}

/** A built-in player's place, as measured when the levels were frozen. */
export interface Landmark extends Estimate {
  model: string;
}

/** The variance of a seed's mean points, as a share of that of one toss of a coin. */
export interface Dispersion {
  plain: number;
  /** With luck taken out. */
  adjusted: number;
}

export interface Scale {
  /** What a step is called, and the field of a table's row that holds the entry's place. */
  unit: "level" | "size";
  /** From level 1 upwards. */
  levels: readonly Level[];
  /** The length of a run, unless it is told another. An entry with fewer is provisional. */
  games: number;
  /** How many seeds are played side by side in each wave. The last figure repeats. */
  waves: readonly [number, ...number[]];
  /** Where an entry is expected before its first game. It steers the first waves, and no estimate. */
  start: { level: number; spread: number };
  /** In log odds for each level. */
  slope: number;
  /** Where players differ in slope: those that the estimate weighs, each as likely beforehand. */
  slopes?: readonly number[];
  /** The mean score far above one's place. */
  floor: number;
  /** With it, a game scores its points, which are above a half exactly for a win. Without, it is won or lost. */
  dispersion?: Dispersion;
  /** How many times wider an interval is than the curve implies, since some players' curves are flatter. */
  widening?: number;
  /** A program can solve its games outright, so an agent that may have tools takes no rank. */
  solvedByCode?: true;
  landmarks: readonly Landmark[];
}

/** One seed, played from every side. */
export interface Step {
  level: number;
  score: number;
  /** Whether its seed is odd. The two may be different kinds of game, which every run has equally many of. */
  isOdd?: boolean;
}

/** Places are worked out on a grid of this many points a level, which runs on beyond both ends. */
const GRID = 20;
const OVERHANG = 4;
/** The scale's own dispersion counts as this many seeds, beside the entry's. */
const DISPERSION_SEEDS = 20;
/** A wave is spread over this share of the doubt about the place. */
const WAVE_SPREAD = 0.8;

/** The seeds of a wave, once a run is under way. */
export function fullWave({ waves }: Pick<Scale, "waves">): number {
  return waves.at(-1) ?? waves[0];
}

export function expectedScore(
  { slope, floor }: Pick<Scale, "slope" | "floor">,
  lead: number,
): number {
  return floor + (1 - 2 * floor) / (1 + Math.exp(-slope * lead));
}

const curves = new WeakMap<Scale, Float64Array[]>();

/** For each slope, the log of the expected score at each lead on the grid. The middle one is 0. */
function logCurves(scale: Scale): Float64Array[] {
  const reach = GRID * (scale.levels.length + OVERHANG);
  const { floor, slopes = [scale.slope] } = scale;
  const found =
    curves.get(scale) ??
    slopes.map((slope) =>
      Float64Array.from({ length: 2 * reach + 1 }, (_, at) =>
        Math.log(expectedScore({ slope, floor }, (at - reach) / GRID)),
      ),
    );
  curves.set(scale, found);
  return found;
}

/** The quantiles of an entry's place, given its steps. */
function posterior(
  scale: Scale,
  steps: readonly Step[],
  dispersion: number,
  logPrior: (place: number) => number = () => 0,
): (share: number) => number {
  const placeAt = (point: number): number => 1 - OVERHANG + point / GRID;
  const points = GRID * (scale.levels.length - 1 + 2 * OVERHANG) + 1;
  const prior = new Float64Array(points).map((_, point) => logPrior(placeAt(point)));
  const byLevel = groupsOf(steps, ({ level }) => level);
  const bySlope = logCurves(scale).map((curve) => {
    const even = (curve.length - 1) / 2;
    const logs = prior.slice();
    for (const same of byLevel) {
      const won = sum(same, ({ score }) => score) / dispersion;
      const lost = same.length / dispersion - won;
      const first = GRID * (1 - OVERHANG - same[0].level);
      for (let point = 0; point < points; point++) {
        const lead = first + point;
        logs[point] =
          (logs[point] ?? 0) + won * (curve[even + lead] ?? 0) + lost * (curve[even - lead] ?? 0);
      }
    }
    return logs;
  });
  const peak = Math.max(...bySlope.map((logs) => logs.reduce((most, log) => Math.max(most, log))));
  const masses = new Float64Array(points);
  for (const logs of bySlope)
    for (let point = 0; point < points; point++)
      masses[point] = (masses[point] ?? 0) + Math.exp((logs[point] ?? 0) - peak);
  const total = masses.reduce((all, mass) => all + mass);
  return (share) => {
    let left = share * total;
    for (const [point, mass] of masses.entries()) {
      if (left < mass) return placeAt(point - 0.5 + left / mass);
      left -= mass;
    }
    return placeAt(masses.length - 1);
  };
}

/**
 * The levels of a wave of `count` seeds, after these steps: evenly spaced quantiles of the entry's
 * place, rounded. It is frozen with the protocols, as `verify` repeats it.
 */
export function chooseLevels(scale: Scale, steps: readonly Step[], count: number): number[] {
  const { start, dispersion, levels } = scale;
  const logPrior = (place: number): number => -(((place - start.level) / start.spread) ** 2) / 2;
  const quantile = posterior(scale, steps, dispersion?.plain ?? 1, logPrior);
  const chosen = Array.from({ length: count }, (_, at) => {
    const place = quantile(0.5 + WAVE_SPREAD * ((at + 0.5) / count - 0.5));
    // Even results give a place of exactly a half, which rounding errors must not decide.
    return Math.max(1, Math.min(levels.length, Math.round(place + 1e-6)));
  });
  // Every other wave runs downwards, so that odd seeds are no easier than even ones.
  const isSwapped = steps.length % (2 * count) >= count;
  return isSwapped ? chosen.reverse() : chosen;
}

/** The variance of the steps' scores about what a place predicts, as a share of that of a coin. */
export function dispersionOf(scale: Scale, steps: readonly Step[], place: number): number {
  const expected = ({ level }: Step): number => expectedScore(scale, place - level);
  const surprise = (step: Step): number => step.score - expected(step);
  const kinds = groupsOf(steps, ({ isOdd }) => isOdd);
  const squares = sum(
    kinds,
    (kind) => sum(kind, (step) => surprise(step) ** 2) - sum(kind, surprise) ** 2 / kind.length,
  );
  const coins = sum(steps, (step) => expected(step) * (1 - expected(step)));
  return (squares / coins) * (steps.length / Math.max(1, steps.length - kinds.length));
}

/**
 * The median of the place, and its interval. That is wider for an entry whose margins scatter more
 * than usual. A place of 0 is below the scale, and one more than the top level is above it.
 */
export function estimatePlace(
  scale: Scale,
  steps: readonly Step[],
  dispersion: number | undefined,
  alpha: number = ALPHA,
): Estimate {
  const quantile = posterior(scale, steps, dispersion ?? 1);
  const mean = quantile(0.5);
  const trust = steps.length / (steps.length + DISPERSION_SEEDS);
  // Less scatter than usual narrows nothing: it comes as often of a flat curve as of a steady player.
  const excess = dispersion ? Math.max(0, dispersionOf(scale, steps, mean) / dispersion - 1) : 0;
  const stretch = (scale.widening ?? 1) * Math.sqrt(1 + trust * excess);
  const onScale = (place: number): number => Math.max(0, Math.min(scale.levels.length + 1, place));
  const end = (share: number): number => onScale(mean + stretch * (quantile(share) - mean));
  return { mean: onScale(mean), low: end(alpha / 2), high: end(1 - alpha / 2) };
}

/** What a place means, in words. */
export function describePlace(
  { unit, levels }: { unit: Scale["unit"]; levels: readonly Pick<Level, "meaning">[] },
  place: number,
): string {
  const nearest = Math.round(place);
  const level = levels[nearest - 1];
  if (level) return level.meaning;
  return nearest < 1 ? `below ${unit} 1` : `above ${unit} ${levels.length}, the highest`;
}
