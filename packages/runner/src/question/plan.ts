/** Prices a question on each protocol: its games, dollars and hours. It plays and writes nothing. */
import { usageError } from "@lgeneral-bench/core";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import { type GameResult, PROTOCOLS, type Protocol, splitDivisions } from "@lgeneral-bench/scorer";
import {
  DEFAULT_FIRST_SEED,
  type Forecast,
  forecaster,
  fullWave,
  isAdaptive,
  isScored,
  PROTOCOL_NAMES,
  pointsPerStep,
  type SeedCounts,
  type Track,
} from "@lgeneral-bench/scorer/internal";
import { readResults } from "../folder/read.js";
import { sumKnown } from "../folder/run-status.js";
import { Grounds } from "../plan/ground.js";
import { describeCandidate, playedMembers, type QuotedEntry } from "./candidate.js";

export type GapUnit = "points" | "level" | "size";

/** Without a unit, it is in that of the one protocol asked for, or else points below 1 and levels from 1. */
export interface Amount {
  value: number;
  unit?: GapUnit;
}

/** Exactly one of `gap`, `interval` and `budget` is the question. */
export interface PlanOptions {
  dir: string;
  /** As for `run`, or the names of entries in the folder. */
  models: readonly string[];
  /** The smallest difference between two of them that must be found. */
  gap?: Amount;
  /** Half the width of each one's 95% interval. */
  interval?: Amount;
  /** In dollars, for all of them together. */
  budget?: number;
  /** The chance of finding the gap. The default is 0.8. */
  power?: number;
  /** The default is all but `pg`, which needs `data`. */
  protocols?: readonly string[];
  data?: string;
  /** Games at once for each model. The default is its server's. */
  parallel?: number;
}

export interface Quote {
  protocol: string;
  unit: GapUnit;
  /** For each model, those that it has already played included. */
  games: number;
  seeds: SeedCounts;
  /** Of the games that are still to be played. Null where a price is unknown. */
  dollars: number | null;
  hours: number;
  /** The gap that is found with this chance, and half the width of an entry's interval. */
  gap: number;
  power: number;
  interval: number;
  /** Why this protocol cannot answer the question; null if it can. */
  problem: string | null;
  models: {
    name: string;
    played: number;
    dollars: number | null;
    hours: number;
    measured: boolean;
  }[];
}

export interface Plan {
  quotes: Quote[];
  /** The cheapest protocol, or under a budget the one that finds the smallest gap. */
  best: string | null;
}

const DEFAULT_POWER = 0.8;
/** The longest run that is considered. */
const MOST_STEPS = 2000;
const NO_PRICE = "a model's price is unknown";

/** The least whole number up to `MOST_STEPS` that passes, where all above it do too. */
function leastStep(passes: (step: number) => boolean): number | undefined {
  if (!passes(MOST_STEPS)) return undefined;
  let [fails, enough] = [0, MOST_STEPS];
  while (enough - fails > 1) {
    const middle = Math.floor((fails + enough) / 2);
    if (passes(middle)) enough = middle;
    else fails = middle;
  }
  return enough;
}

function pointsPer(unit: GapUnit): number {
  const scale = Object.values(PROTOCOLS)
    .filter(isAdaptive)
    .find((each) => each.scale.unit === unit);
  return scale ? pointsPerStep(scale) : 1;
}

function unitOf({ scale }: Protocol): GapUnit {
  return scale?.unit ?? "points";
}

/** The turns of a game on each track: those that the model has needed there, or else all that it has. */
async function turnsByTrack(
  protocol: Protocol,
  past: readonly GameResult[],
  grounds: Grounds,
): Promise<Map<Track, number>> {
  const middle = protocol.scale?.levels[Math.floor(protocol.scale.levels.length / 2)];
  const turnsOf = async (track: Track): Promise<[Track, number]> => {
    const games = past.filter((game) => game.track === track.name && game.metrics.turns > 0);
    if (games.length > 0)
      return [track, games.reduce((all, game) => all + game.metrics.turns, 0) / games.length];
    const side = track.sides[0] ?? "";
    const loading = middle
      ? grounds.ofLevel(middle, DEFAULT_FIRST_SEED, side)
      : grounds.ofTrack(track, DEFAULT_FIRST_SEED);
    return [track, (await loading).turns];
  };
  return new Map(await Promise.all(protocol.tracks.map(turnsOf)));
}

type Bill = (seeds: SeedCounts) => Quote["models"][number];

async function billOf(
  candidate: QuotedEntry,
  protocol: Protocol,
  grounds: Grounds,
  parallel?: number,
): Promise<Bill> {
  const past = candidate.past(protocol.name).filter(({ status }) => isScored(status));
  const turnsOn = await turnsByTrack(protocol, past, grounds);
  const { dollars, seconds, measured } = candidate.turn(protocol.name);
  // A scale's next wave waits for the last.
  const wave = isAdaptive(protocol)
    ? fullWave(protocol.scale) * protocol.tracks[0].sides.length
    : Infinity;
  const atOnce = Math.min(wave, parallel ?? candidate.gamesAtOnce);
  return (seeds) => {
    let [played, turns] = [0, 0];
    for (const [{ name, kind, sides }, length] of turnsOn) {
      const wanted = sides.length * seeds[kind];
      const done = Math.min(wanted, past.filter(({ track }) => track === name).length);
      played += done;
      turns += (wanted - done) * length;
    }
    const cost = turns === 0 ? 0 : dollars && dollars * turns;
    return {
      name: candidate.name,
      played,
      dollars: cost,
      hours: (turns * seconds) / atOnce / 3600,
      measured,
    };
  };
}

function totalDollars(models: Quote["models"]): number | null {
  return sumKnown(models.map(({ dollars }) => dollars));
}

/** The smallest gap that is found with this chance, to a thousandth of the largest that there can be. */
function leastGap(forecast: Forecast, power: number, largest: number): number {
  const gapAt = (step: number): number => (largest * step) / MOST_STEPS;
  return gapAt(leastStep((step) => forecast.power(gapAt(step)) >= power) ?? MOST_STEPS);
}

/** Entries that all score within the gap of one end of a ladder cannot differ there by that much. */
function isCrowded(pasts: readonly GameResult[][], gap: number): boolean {
  const means = pasts.map(
    (games) => games.reduce((all, { points }) => all + (points ?? 0), 0) / games.length,
  );
  return (
    means.length > 1 && (means.every((mean) => mean < gap) || means.every((mean) => mean > 1 - gap))
  );
}

async function quote(
  protocol: Protocol,
  candidates: QuotedEntry[],
  options: PlanOptions,
  grounds: Grounds,
): Promise<Quote> {
  const { budget, power = DEFAULT_POWER, parallel } = options;
  const unit = unitOf(protocol);
  const [gap, interval] = [options.gap, options.interval].map(
    (amount) => amount && (amount.value * pointsPer(amount.unit ?? unit)) / pointsPer(unit),
  );
  const pasts = candidates.map((candidate) => candidate.past(protocol.name));
  const forecastAt = forecaster(protocol, pasts);
  const bills = await Promise.all(
    candidates.map((each) => billOf(each, protocol, grounds, parallel)),
  );
  const modelsAt = (step: number): Quote["models"] =>
    bills.map((bill) => bill(forecastAt(step).seeds));
  const largest = protocol.scale?.levels.length ?? 1;

  let [step, problem]: [number | undefined, string | null] = [undefined, null];
  if (budget !== undefined) {
    const tooDear = leastStep((each) => (totalDollars(modelsAt(each)) ?? Infinity) > budget);
    step = Math.max(1, (tooDear ?? MOST_STEPS + 1) - 1);
    if (tooDear === 1)
      problem = totalDollars(modelsAt(1)) === null ? NO_PRICE : "its shortest run costs more";
  } else if (gap !== undefined && gap >= largest) {
    [step, problem] = [1, "its scale has no room for such a gap"];
  } else {
    step = leastStep((each) =>
      gap === undefined
        ? forecastAt(each).interval <= (interval ?? 0)
        : forecastAt(each).power(gap) >= power,
    );
    if (step === undefined) problem = "it would take more games than these";
    else if (gap && !protocol.scale && isCrowded(pasts, gap))
      problem = "these models all score near one end of it";
  }
  const forecast = forecastAt(step ?? MOST_STEPS);
  const models = modelsAt(step ?? MOST_STEPS);
  const found = Math.min(largest, gap ?? leastGap(forecast, power, largest));
  return {
    protocol: protocol.name,
    unit,
    games: forecast.games,
    seeds: forecast.seeds,
    dollars: totalDollars(models),
    hours: models.reduce((all, { hours }) => all + hours, 0),
    gap: found,
    power: forecast.power(found),
    interval: forecast.interval,
    problem,
    models,
  };
}

/** Operations measure planning, so they do not stand in for a protocol that measures strength. */
function bestOf(quotes: readonly Quote[], { budget }: PlanOptions): string | null {
  const able = quotes.filter(
    ({ problem, unit }) => problem === null && (unit !== "size" || quotes.length === 1),
  );
  const priced = able.every(({ dollars }) => dollars !== null);
  const cost = (each: Quote): number =>
    budget === undefined ? (priced && each.dollars) || 0 : each.gap * pointsPer(each.unit);
  return (
    able.toSorted((a, b) => cost(a) - cost(b) || a.hours - b.hours || a.games - b.games)[0]
      ?.protocol ?? null
  );
}

function withUnit(amount: Amount | undefined, protocols: readonly Protocol[]): Amount | undefined {
  if (!amount) return undefined;
  if (!(amount.value > 0))
    throw usageError("bad_question", "A gap or an interval must be more than 0.");
  const [only, ...others] = protocols;
  const usual = only && others.length === 0 ? unitOf(only) : amount.value < 1 ? "points" : "level";
  return { unit: usual, ...amount };
}

export async function planQuestion(options: PlanOptions): Promise<Plan> {
  const { dir, models, gap, interval, budget, power = DEFAULT_POWER } = options;
  if ([gap, interval, budget].filter((part) => part !== undefined).length !== 1) {
    const message =
      "Ask one question: a gap to detect (--gap), an interval to reach (--interval) or a budget (--budget).";
    throw usageError("bad_question", message);
  }
  if (models.length === 0) throw usageError("bad_question", "Name at least one model (--model).");
  if (!(power > 0 && power < 1))
    throw usageError("bad_question", "The power must lie between 0 and 1, such as 0.8.");
  const names = options.protocols?.map((name) => chooseName("protocol", name, PROTOCOL_NAMES));
  const protocols = [...new Set(names ?? PROTOCOL_NAMES.filter((name) => name !== "pg"))].map(
    (name) => PROTOCOLS[name],
  );
  const asked = {
    ...options,
    gap: withUnit(gap, protocols),
    interval: withUnit(interval, protocols),
  };
  const played = playedMembers(splitDivisions(readResults(dir)));
  const candidates = await Promise.all(
    [...new Set(models)].map((name) => describeCandidate(name, played, dir)),
  );
  const grounds = new Grounds(options.data);
  const quotes = await Promise.all(
    protocols.map((protocol) => quote(protocol, candidates, asked, grounds)),
  );
  return { quotes, best: bestOf(quotes, options) };
}
