/** Finds entries by name, and compares one pair or every pair within each division. */

import { CodedError, plural, usageError } from "@lgeneral-bench/core";
import { isAdaptive } from "./climb.js";
import { groupsOf } from "./collections.js";
import { compareGames, comparePlaces, type Difference } from "./compare.js";
import {
  type Conditions,
  type Division,
  type EntryResults,
  entriesOf,
  gameKey,
  splitDivisions,
} from "./division.js";
import { type Figures, figuresOf } from "./figures.js";
import { ALPHA } from "./interval.js";
import { type NamedEntry, nameEntry } from "./named-entry.js";
import { performanceOf } from "./practical.js";
import {
  entryKey,
  type GameResult,
  isScored,
  laterVersions,
  plainEntry,
  settingsKey,
} from "./result.js";
import type { Landmark, Scale } from "./scale.js";
import { reweight, type TrackWeights } from "./scores.js";
import type { SkillChange } from "./skills.js";
import type { PriceTable } from "./usage.js";
import { describeVariant } from "./variant.js";

export interface Comparison extends Difference {
  a: NamedEntry;
  b: NamedEntry;
  conditions: Conditions;
  /** On a scale, its unit. Where no protocol applies, the practical score's performance, from 0 to 1. */
  measure: "points" | "performance" | Scale["unit"];
  /** The level of the intervals: 0.95, or more where many pairs are compared at once. */
  confidence: number;
  verdict: string;
  /** Where A is a variant and B its plain entry: the variant, in words. */
  variant: string | null;
  /** Over the games that both have played; on a scale, over all of each one's. */
  cost: { a: Cost; b: Cost };
  /** Of a variant, over the same games. It takes their records, so the runner adds it. */
  skills?: SkillChange[];
}

type Cost = Pick<Figures, "tokens_per_game" | "cost_per_game" | "seconds_per_turn">;

/** With a `landmark`, it is a built-in player that has a known place on a scale, and no games here. */
type Member = EntryResults & { landmark?: Landmark };
type Pair = readonly [Member, Member];

/** Whether `wanted` is an entry's id, name, display name, model or `MODEL:THINKING`. */
export function isCalled({ id, name, model, entry }: NamedEntry, wanted: string): boolean {
  return [id, name, model, entry.display_name, `${model}:${entry.thinking}`].includes(wanted);
}

/**
 * The entry that a name, an id, a model or `MODEL:THINKING` picks out, once for each version of its
 * prompt or its code, with the first version last. A model's name means its plain entry.
 */
function findVersions(
  candidates: readonly NamedEntry[],
  wanted: string,
): [NamedEntry, ...NamedEntry[]] {
  const entries = groupsOf(candidates, ({ id }) => id).map(([named]) => named);
  const called = entries.filter((named) => isCalled(named, wanted));
  const fitting = [
    called.filter(({ id }) => id === wanted),
    called.filter(({ kind }) => kind !== "variant"),
    called,
  ].find((some) => some.length > 0);
  const [found, ...others] = groupsOf(fitting ?? [], ({ model, entry }) =>
    settingsKey(model, entry),
  );
  const isFirst = ({ versions }: NamedEntry): number =>
    Number(laterVersions(versions).length === 0);
  if (found && others.length === 0) return found.sort((a, b) => isFirst(a) - isFirst(b));
  if (!fitting) {
    const known = entries.map(({ name }) => name).join(", ") || "none";
    throw usageError("unknown_entry", `No entry is called "${wanted}". There are: ${known}.`);
  }
  const choices = fitting.map(({ id, name }) => `${id} for ${name}`).join("; ");
  throw usageError("ambiguous_entry", `"${wanted}" fits several entries. Use ${choices}.`);
}

/** The entry that a name, an id, a model or `MODEL:THINKING` picks out. A later version comes first. */
export function findEntry(candidates: readonly NamedEntry[], wanted: string): NamedEntry {
  return findVersions(candidates, wanted)[0];
}

/** The games of the entry that `findEntry` picks out. */
export function gamesOfEntry(results: readonly GameResult[], wanted: string): GameResult[] {
  const key = entryKey(findEntry([...entriesOf(results).values()], wanted));
  return results.filter((result) => entryKey(result) === key);
}

function verdictOf(
  a: NamedEntry,
  b: NamedEntry,
  { difference, leader, more_games }: Difference,
): string {
  if (!difference) return "They have no game in common.";
  if (leader) return `${(leader === "a" ? a : b).name} is better.`;
  if (more_games === null) return "Too close to call, and more games are unlikely to settle it.";
  const games = plural(more_games, "more game");
  return `Too close to call. About ${games} each would settle a gap of this size.`;
}

/** A reference player's own games and its shipped ones, as one. */
function comparable({ members }: Division): EntryResults[] {
  return groupsOf(members, ({ named }) => named.id).map((same) => ({
    ...same[0],
    results: same.flatMap(({ results }) => results),
  }));
}

/** Outside a protocol, each scenario is a track, and all weigh the same. */
function comparePerformance(
  a: readonly GameResult[],
  b: readonly GameResult[],
  alpha: number,
): Difference {
  const regrade = (game: GameResult): GameResult => {
    const {
      scenario,
      opponent: { aggression },
    } = game;
    const track =
      game.track ?? (aggression === null ? scenario : `${scenario}, aggression ${aggression}`);
    return { ...game, track, points: performanceOf(game) / 100, luck_adjusted_points: undefined };
  };
  const [ofA, ofB] = [a.map(regrade), b.map(regrade)];
  const tracks = groupsOf([...ofA, ...ofB], ({ track }) => track).map((games) => ({
    name: games[0].track ?? "",
    kind: "arena" as const,
    sides: [...new Set(games.map(({ side }) => side))],
    weight: 1,
  }));
  return compareGames(ofA, ofB, { tracks }, alpha);
}

/** Whether `a` is `b` under a variant. */
function isVariantOf(a: NamedEntry, b: NamedEntry): boolean {
  const plain = { ...a, entry: { ...a.entry, variant: undefined } };
  return a.kind === "variant" && entryKey(plain) === entryKey(b);
}

function variantPairs(members: readonly EntryResults[]): Pair[] {
  return members.flatMap((a) =>
    members.filter((b) => isVariantOf(a.named, b.named)).map((b): Pair => [a, b]),
  );
}

/** Those of `games` that `others` have scored too; on a scale, where few are shared, all. */
function sharedGames(
  { ladder }: Division,
  games: GameResult[],
  others: GameResult[],
): GameResult[] {
  const shared = new Set(others.filter(({ status }) => isScored(status)).map(gameKey));
  return ladder?.scale ? games : games.filter((game) => shared.has(gameKey(game)));
}

function costOf(games: GameResult[], prices?: PriceTable): Cost {
  const { tokens_per_game, cost_per_game, seconds_per_turn } = figuresOf(games, prices);
  return { tokens_per_game, cost_per_game, seconds_per_turn };
}

/** The games of A, and those of B, that a comparison of two entries of the folder rests on. */
export function comparedGames(
  attempts: readonly GameResult[],
  { a, b, conditions }: Comparison,
): GameResult[][] {
  const division = splitDivisions(attempts).find((each) => each.conditions.id === conditions.id);
  const [ofA, ofB] = [a, b].map(
    ({ id }) => division?.members.find(({ named }) => named.id === id)?.results,
  );
  return division && ofA && ofB
    ? [sharedGames(division, ofA, ofB), sharedGames(division, ofB, ofA)]
    : [];
}

function comparePairs(
  division: Division,
  pairs: readonly Pair[],
  weights: TrackWeights | undefined,
  prices: PriceTable | undefined,
): Comparison[] {
  const { ladder, conditions } = division;
  const measure = ladder ? (ladder.scale?.unit ?? "points") : "performance";
  // Bonferroni's correction: all the intervals hold together 95% of the time.
  const alpha = ALPHA / pairs.length;
  return pairs.map(([first, second]) => {
    const [{ named: a, results: ofA }, { named: b, results: ofB }] = [first, second];
    const difference = isAdaptive(ladder)
      ? comparePlaces(first.landmark ?? ofA, second.landmark ?? ofB, ladder, alpha)
      : ladder
        ? compareGames(ofA, ofB, reweight(ladder, weights), alpha)
        : comparePerformance(ofA, ofB, alpha);
    const verdict = verdictOf(a, b, difference);
    const variant = isVariantOf(a, b) ? describeVariant(a.entry.variant) : null;
    const cost = {
      a: costOf(sharedGames(division, ofA, ofB), prices),
      b: costOf(sharedGames(division, ofB, ofA), prices),
    };
    return {
      a,
      b,
      conditions,
      measure,
      confidence: 1 - alpha,
      ...difference,
      verdict,
      variant,
      cost,
    };
  });
}

function landmarksOf({ ladder }: Division): Member[] {
  return (ladder?.scale?.landmarks ?? []).map((landmark) => ({
    named: nameEntry({ model: landmark.model, entry: plainEntry("bot") }),
    ...{ results: [], shipped: true, landmark },
  }));
}

/** Compares two entries, by name, in each division that has both. */
export function compareEntries(
  attempts: readonly GameResult[],
  nameA: string,
  nameB: string,
  weights?: TrackWeights,
  prices?: PriceTable,
): Comparison[] {
  const divisions = splitDivisions(attempts);
  const played = divisions.flatMap(({ members }) => members.map(({ named }) => named));
  const known = divisions.flatMap(landmarksOf).map(({ named }) => named);
  const entries = [
    ...played,
    ...known.filter((it) => !played.some(({ model }) => model === it.model)),
  ];
  const wanted = [findVersions(entries, nameA), findVersions(entries, nameB)] as const;
  const [[a], [b]] = wanted;
  if (a.id === b.id) {
    throw usageError("same_entry", `"${nameA}" and "${nameB}" are one entry. Name two.`);
  }
  const comparisons = divisions.flatMap((division) => {
    const members = comparable(division);
    const [first, second] = wanted.map(
      (versions): Member | undefined =>
        members.find(({ named }) => versions.some(({ id }) => id === named.id)) ??
        landmarksOf(division).find(({ named }) => named.model === versions[0].model),
    );
    if (!first || !second || (first.landmark && second.landmark)) return [];
    return comparePairs(division, [[first, second]], weights, prices);
  });
  if (comparisons.some(({ games }) => games > 0)) return comparisons;
  const message =
    `${a.name} and ${b.name} have no scored game in common. ` +
    "Run both on one protocol or scenario, with the same seeds, opponent and version.";
  throw new CodedError("nothing_shared", message);
}

/** Compares a variant with its plain entry, or each variant of a plain entry with it. */
export function compareVariants(
  attempts: readonly GameResult[],
  name: string,
  weights?: TrackWeights,
  prices?: PriceTable,
): Comparison[] {
  const divisions = splitDivisions(attempts);
  const entries = divisions.flatMap(({ members }) => members.map(({ named }) => named));
  const { id, kind, name: found } = findEntry(entries, name);
  const comparisons = divisions.flatMap((division) => {
    const pairs = variantPairs(division.members);
    const own = pairs.filter((pair) => pair.some(({ named }) => named.id === id));
    return comparePairs(division, own, weights, prices);
  });
  if (comparisons.length > 0) return comparisons;
  if (kind === "variant") {
    const message = `${found} has no plain entry to pair with. Play the same games without the variant.`;
    throw new CodedError("nothing_shared", message);
  }
  const message = `${found} has no variant. Name an entry to compare it with, such as bot/cpu, or none for all pairs.`;
  throw usageError("bad_arguments", message);
}

/**
 * Compares every two entries that have played in a division, corrected for the number of pairs. A
 * variant is compared with its plain entry alone.
 */
export function compareAll(
  attempts: readonly GameResult[],
  weights?: TrackWeights,
  prices?: PriceTable,
): Comparison[] {
  return splitDivisions(attempts).flatMap((division) => {
    const played = division.members.filter(({ shipped }) => !shipped);
    const plain = played.filter(({ named }) => named.kind !== "variant");
    const pairs = plain.flatMap((a, at) => plain.slice(at + 1).map((b): Pair => [a, b]));
    return comparePairs(division, [...pairs, ...variantPairs(played)], weights, prices);
  });
}
