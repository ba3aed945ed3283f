/** Two entries on the seeds that both have played: the difference, and whether it is settled. */
import { type AdaptiveProtocol, climbOf } from "./climb.js";
import { sum } from "./collections.js";
import { normalTail } from "./distributions.js";
import { gameKey } from "./division.js";
import {
  ADJUSTED_DIFFERENCE_BOUNDS,
  ALPHA,
  type Bounds,
  DIFFERENCE_BOUNDS,
  type Estimate,
  estimate,
  estimateFromMoments,
  gapBetween,
  type Moments,
  momentsOf,
  type Stratum,
} from "./interval.js";
import { latestResults } from "./parse.js";
import type { Track as ProtocolTrack } from "./protocol.js";
import { adjustedPoints, type GameResult } from "./result.js";
import { fullWave } from "./scale.js";
import { hasPoints, type Measure, rawPoints, stratumOf } from "./scores.js";

/** Beyond this, `more_games` is null. */
const MOST_GAMES = 10_000;
/** The variance of a seed's difference is pulled towards this, by this many seeds, when planning. */
const TYPICAL_VARIANCE = { arena: 0.12, poland: 0.3 };
export const TYPICAL_SEEDS = 3;
/** The sequential test is sharpest at about eight times this many effective samples. */
const MIXTURE_SAMPLES = 5;
const SEEDS_PER_STEP = 2;
/** A track on which nothing has happened is tried until its seeds, squared, are this share of all games. */
const FLAT_TRIALS = 1 / 3;

type Track = Pick<ProtocolTrack, "name" | "kind" | "sides" | "weight">;

/** A protocol, or any other list of tracks. */
export interface Ladder {
  tracks: readonly Track[];
}

function isScale(protocol: Ladder): protocol is AdaptiveProtocol {
  return "scale" in protocol;
}

export interface Difference {
  /** The games that both have played. */
  games: number;
  /** A's mean points less B's, over the tracks that have such games; null if none has. */
  difference: Estimate | null;
  luck_adjusted: Estimate | null;
  tracks: { track: string; games: number; difference: Estimate | null }[];
  /** Who is better, if the interval leaves out 0: the luck-adjusted one, where every game has that. */
  leader: "a" | "b" | null;
  /**
   * The games that each would still have to play for that, if the difference stayed as it is.
   * Null if there is no difference to go on, or it would take more than 10,000.
   */
  more_games: number | null;
}

interface PairedTrack {
  track: Track;
  pairs: { seed: number; a: GameResult; b: GameResult }[];
}

function pairGames(
  a: readonly GameResult[],
  b: readonly GameResult[],
  protocol: Ladder,
): PairedTrack[] {
  const scored = (results: readonly GameResult[]): GameResult[] =>
    latestResults(results, gameKey).filter(hasPoints);
  const others = new Map(scored(b).map((game) => [gameKey(game), game]));
  const pairs = scored(a).flatMap((game) => {
    const other = others.get(gameKey(game));
    return other ? [{ seed: game.seed, a: game, b: other }] : [];
  });
  return protocol.tracks.map((track) => ({
    track,
    pairs: pairs.filter((pair) => pair.a.track === track.name),
  }));
}

/** What a verdict goes by, and the share of plain points' variance that is usually left in it. */
interface Basis {
  measure: Measure;
  bounds: Bounds;
  scatter: number;
}

const PLAIN: Basis = { measure: rawPoints, bounds: DIFFERENCE_BOUNDS, scatter: 1 };
const ADJUSTED: Basis = {
  measure: adjustedPoints,
  bounds: ADJUSTED_DIFFERENCE_BOUNDS,
  scatter: 0.5,
};

/** Of the difference between two entries on one seed, in what a verdict goes by. */
export function typicalVariance({ kind }: Pick<Track, "kind">, basis: Basis = ADJUSTED): number {
  return basis.scatter * TYPICAL_VARIANCE[kind];
}

/** Luck is taken out of all games or of none, since choosing among them would add a bias. */
function basisOf(paired: readonly PairedTrack[]): Basis {
  const games = paired.flatMap(({ pairs }) => pairs.flatMap(({ a, b }) => [a, b]));
  return games.every((game) => adjustedPoints(game) !== null) ? ADJUSTED : PLAIN;
}

function differenceOver(
  paired: readonly PairedTrack[],
  basis: Basis,
  alpha: number,
): Estimate | null {
  return estimate(
    paired.map((track) => differences(track, basis.measure)),
    basis.bounds,
    alpha,
  );
}

/** Whether the two have had the same points in every game, as where both always lose. */
function isFlat({ pairs }: PairedTrack): boolean {
  return pairs.every(({ a, b }) => a.points === b.points);
}

function differences({ track, pairs }: PairedTrack, of: Measure): Stratum {
  return stratumOf(track, pairs, ({ a, b }) => (of(a) ?? 0) - (of(b) ?? 0));
}

function leaderOf(difference: Estimate | null): "a" | "b" | null {
  if (difference && difference.low > 0) return "a";
  return difference && difference.high < 0 ? "b" : null;
}

/** A track with games, and how much a seed of it is expected to scatter. */
interface Planned extends Moments {
  track: Track;
  expectedVariance: number;
}

function plan(paired: readonly PairedTrack[], basis: Basis): Planned[] {
  const played = paired.filter(({ track, pairs }) => pairs.length > 0 && track.weight > 0);
  return momentsOf(played.map((track) => differences(track, basis.measure))).map(
    (moments, index) => {
      const { track } = played[index] as PairedTrack;
      const typical = typicalVariance(track, basis);
      const scatter = moments.count * moments.variance + TYPICAL_SEEDS * typical;
      return { ...moments, track, expectedVariance: scatter / (moments.count - 1 + TYPICAL_SEEDS) };
    },
  );
}

/** Neyman's allocation: seeds in proportion to weight times scatter, over the root of their cost. */
function seedShare({ weight, expectedVariance, track }: Planned): number {
  return weight * Math.sqrt(expectedVariance / track.sides.length);
}

function gamesToSettle(
  tracks: readonly Planned[],
  { bounds }: Basis,
  alpha: number,
): number | null {
  const gamesPerUnit = sum(tracks, (track) => seedShare(track) * track.track.sides.length);
  const grown = (games: number): Planned[] =>
    tracks.map((track) => {
      const count = Math.max(track.count, Math.round((games * seedShare(track)) / gamesPerUnit));
      const scatter = track.count * track.variance + (count - track.count) * track.expectedVariance;
      return { ...track, count, variance: scatter / count };
    });
  const gamesOf = (all: readonly Planned[]): number =>
    sum(all, (t) => t.count * t.track.sides.length);
  const settles = (games: number): boolean =>
    leaderOf(estimateFromMoments(grown(games), bounds, alpha)) !== null;
  let [tooFew, enough] = [1, gamesOf(tracks) + MOST_GAMES];
  if (!settles(enough)) return null;
  while (enough - tooFew > Math.max(1, enough / 50)) {
    const middle = Math.sqrt(tooFew * enough);
    if (settles(middle)) enough = middle;
    else tooFew = middle;
  }
  return Math.max(1, gamesOf(grown(enough)) - gamesOf(tracks));
}

/**
 * On a scale the two play different games, so their places are compared, each from all its games.
 * A built-in player may come as the place that was measured for it.
 */
export function comparePlaces(
  a: readonly GameResult[] | Estimate,
  b: readonly GameResult[] | Estimate,
  protocol: AdaptiveProtocol,
  alpha: number,
): Difference {
  const climb = (of: typeof a): { games: { length: number }; place: Estimate | null } =>
    "mean" in of ? { games: { length: Infinity }, place: of } : climbOf(of, protocol, alpha);
  const [ofA, ofB] = [climb(a), climb(b)];
  const games = Math.min(ofA.games.length, ofB.games.length);
  const difference = ofA.place && ofB.place && gapBetween(ofA.place, ofB.place);
  const leader = leaderOf(difference);
  const shared = { games, difference, luck_adjusted: null, tracks: [], leader };
  if (!difference || leader) return { ...shared, more_games: leader && 0 };
  const { mean, low, high } = difference;
  const reach = mean > 0 ? mean - low : high - mean;
  const sides = protocol.tracks[0].sides.length;
  const more = sides * Math.max(1, Math.ceil((games / sides) * ((reach / mean) ** 2 - 1)));
  return { ...shared, more_games: more <= MOST_GAMES ? more : null };
}

/** Compares two entries of one division. The intervals are wrong with a chance of `alpha`. */
export function compareGames(
  a: readonly GameResult[],
  b: readonly GameResult[],
  protocol: Ladder,
  alpha: number = ALPHA,
): Difference {
  if (isScale(protocol)) return comparePlaces(a, b, protocol, alpha);
  const paired = pairGames(a, b, protocol);
  const basis = basisOf(paired);
  const decisive = differenceOver(paired, basis, alpha);
  const leader = leaderOf(decisive);
  return {
    games: sum(paired, ({ pairs }) => pairs.length),
    difference: differenceOver(paired, PLAIN, alpha),
    luck_adjusted: basis === ADJUSTED ? decisive : null,
    tracks: paired.map((track) => ({
      track: track.track.name,
      games: track.pairs.length,
      difference: differenceOver([track], PLAIN, alpha),
    })),
    leader,
    more_games: leader ? 0 : decisive && gamesToSettle(plan(paired, basis), basis, alpha),
  };
}

/** Robbins's normal-mixture boundary, as the level of an interval after so many samples. */
function sequentialAlpha(samples: number): number {
  const information = Math.max(1, samples) / MIXTURE_SAMPLES;
  const boundary = Math.sqrt((1 + 1 / information) * Math.log((1 + information) / ALPHA ** 2));
  return 2 * normalTail(boundary);
}

export interface Decision {
  decided: boolean;
  leader: "a" | "b" | null;
  /** The games that both have played. */
  games: number;
  /** Whether the difference is of luck-adjusted points, as it is where every game has them. */
  luck_adjusted: boolean;
  /** Wider than `compareGames` gives, because it holds however often it is looked at. */
  difference: Estimate | null;
  /** By track, the seeds that both have played. */
  seeds: Record<string, number>;
  /** Every track, starting with the one where another seed helps most for the games it costs. */
  next: string[];
  /** The track of each seed to add now, enough for several games at once. One may come twice. */
  step: string[];
}

/**
 * A sequential test that may be asked after every game, with 5% false alarms in all. Its boundary
 * is Robbins's normal mixture, in standard errors; the interval is taken at the matching level.
 */
export function decide(
  a: readonly GameResult[],
  b: readonly GameResult[],
  protocol: Ladder,
): Decision {
  if (isScale(protocol)) {
    const { name, sides } = protocol.tracks[0];
    const seeds = comparePlaces(a, b, protocol, ALPHA).games / sides.length;
    const { leader, games, difference } = comparePlaces(a, b, protocol, sequentialAlpha(seeds));
    const decided = leader !== null;
    const step = Array<string>(fullWave(protocol.scale)).fill(name);
    const tracks = { seeds: { [name]: seeds }, next: [name], step };
    return { decided, leader, games, luck_adjusted: false, difference, ...tracks };
  }
  const paired = pairGames(a, b, protocol);
  const basis = basisOf(paired);
  const planned = plan(paired, basis);
  const games = sum(paired, ({ pairs }) => pairs.length);
  const unplayed = paired.filter(({ track, pairs }) => pairs.length === 0 && track.weight > 0);
  const alpha = sequentialAlpha(1 / sum(planned, ({ weight, count }) => weight ** 2 / count));
  const difference = differenceOver(paired, basis, alpha);
  const leader = unplayed.length === 0 ? leaderOf(difference) : null;

  // A flat track rests, unless the others have parted the two and only its doubt is left.
  const live = paired.filter((track) => !isFlat(track));
  const mayRest = live.length > 0 && !leaderOf(differenceOver(live, basis, alpha));
  const rests = ({ track, count }: Planned): boolean =>
    mayRest && count ** 2 >= FLAT_TRIALS * games && !live.some((each) => each.track === track);
  const gain = (t: Planned): number => seedShare(t) ** 2 / (t.count * (t.count + 1));
  const byGain = (tracks: readonly Planned[]): Planned[] =>
    tracks.toSorted((x, y) => Number(rests(x)) - Number(rests(y)) || gain(y) - gain(x));
  const step = unplayed.map(({ track }) => track.name);
  for (let tracks = planned; step.length < SEEDS_PER_STEP; ) {
    const [best, ...rest] = byGain(tracks);
    if (!best) break;
    step.push(best.track.name);
    tracks = [{ ...best, count: best.count + 1 }, ...rest];
  }
  const seedsOf = ({ pairs }: PairedTrack): number => new Set(pairs.map(({ seed }) => seed)).size;
  return {
    decided: leader !== null,
    leader,
    games,
    luck_adjusted: basis === ADJUSTED && games > 0,
    difference,
    seeds: Object.fromEntries(paired.map((each) => [each.track.name, seedsOf(each)])),
    next: [...unplayed, ...byGain(planned)].map(({ track }) => track.name),
    step,
  };
}
