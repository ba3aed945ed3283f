/** Finds entries by name, and compares one pair or every pair within each division. */

import { CodedError, usageError } from "@lgeneral-bench/core";
import { groupsOf } from "./collections.js";
import { compareGames, type Difference } from "./compare.js";
import {
  type Conditions,
  type Division,
  entrantsOf,
  type Member,
  splitDivisions,
} from "./division.js";
import type { Entrant } from "./entrant.js";
import { ALPHA } from "./interval.js";
import { performanceOf } from "./practical.js";
import { entryKey, type GameResult } from "./result.js";
import type { Scale } from "./scale.js";
import { reweight, type TrackWeights } from "./scores.js";

export interface Comparison extends Difference {
  a: Entrant;
  b: Entrant;
  conditions: Conditions;
  /** On a scale, its unit. Where no protocol applies, the practical score's performance, from 0 to 1. */
  measure: "points" | "performance" | Scale["unit"];
  /** The level of the intervals: 0.95, or more where many pairs are compared at once. */
  confidence: number;
  verdict: string;
}

/** Whether `wanted` is an entry's id, name, display name, model or `MODEL:THINKING`. */
export function isCalled({ id, name, model, entry }: Entrant, wanted: string): boolean {
  return [id, name, model, entry.display_name, `${model}:${entry.thinking}`].includes(wanted);
}

/** The entry that a name, an id, a model or `MODEL:THINKING` picks out. */
export function findEntrant(candidates: readonly Entrant[], wanted: string): Entrant {
  const entrants = groupsOf(candidates, ({ id }) => id).map(([entrant]) => entrant);
  const byId = entrants.filter(({ id }) => id === wanted);
  const byName = entrants.filter((entrant) => isCalled(entrant, wanted));
  const [found, ...others] = byId.length > 0 ? byId : byName;
  if (found && others.length === 0) return found;
  if (!found) {
    const known = entrants.map(({ name }) => name).join(", ") || "none";
    throw usageError("unknown_entry", `No entry is called "${wanted}". There are: ${known}.`);
  }
  const choices = byName.map(({ id, name }) => `${id} for ${name}`).join("; ");
  throw usageError("ambiguous_entry", `"${wanted}" fits several entries. Use ${choices}.`);
}

/** The games of the entry that `findEntrant` picks out. */
export function gamesOfEntry(results: readonly GameResult[], wanted: string): GameResult[] {
  const entrants = entrantsOf(results);
  const { model, entry } = findEntrant([...entrants.values()], wanted);
  const key = entryKey(model, entry);
  return results.filter((result) => entryKey(result.model, result.entry) === key);
}

function verdictOf(a: Entrant, b: Entrant, { difference, leader, more_games }: Difference): string {
  if (!difference) return "They have no game in common.";
  if (leader) return `${(leader === "a" ? a : b).name} is better.`;
  if (more_games === null) return "Too close to call, and more games are unlikely to settle it.";
  const games = more_games === 1 ? "1 more game" : `${more_games} more games`;
  return `Too close to call. About ${games} each would settle a gap of this size.`;
}

/** A reference player's own games and its shipped ones, as one. */
function contestants({ members }: Division): Member[] {
  return groupsOf(members, ({ entrant }) => entrant.id).map((same) => ({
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

function comparePairs(
  { ladder, conditions }: Division,
  pairs: readonly (readonly [Member, Member])[],
  weights: TrackWeights | undefined,
): Comparison[] {
  const measure = ladder ? (ladder.scale?.unit ?? "points") : "performance";
  // Bonferroni's correction: all the intervals hold together 95% of the time.
  const alpha = ALPHA / pairs.length;
  return pairs.map(([{ entrant: a, results: ofA }, { entrant: b, results: ofB }]) => {
    const difference = ladder
      ? compareGames(ofA, ofB, ladder.scale ? ladder : reweight(ladder, weights), alpha)
      : comparePerformance(ofA, ofB, alpha);
    const verdict = verdictOf(a, b, difference);
    return { a, b, conditions, measure, confidence: 1 - alpha, ...difference, verdict };
  });
}

/** Compares two entries, by name, in each division that has both. */
export function compareEntries(
  attempts: readonly GameResult[],
  nameA: string,
  nameB: string,
  weights?: TrackWeights,
): Comparison[] {
  const divisions = splitDivisions(attempts);
  const entrants = divisions.flatMap(({ members }) => members.map(({ entrant }) => entrant));
  const [a, b] = [findEntrant(entrants, nameA), findEntrant(entrants, nameB)];
  if (a.id === b.id) {
    throw usageError("same_entry", `"${nameA}" and "${nameB}" are one entry. Name two.`);
  }
  const comparisons = divisions.flatMap((division) => {
    const members = contestants(division);
    const [first, second] = [a, b].map(({ id }) => members.find((m) => m.entrant.id === id));
    return first && second ? comparePairs(division, [[first, second]], weights) : [];
  });
  if (comparisons.some(({ games }) => games > 0)) return comparisons;
  const message =
    `${a.name} and ${b.name} have no scored game in common. ` +
    "Run both on one protocol or scenario, with the same seeds, opponent and version.";
  throw new CodedError("nothing_shared", message);
}

/** Compares every two entries that have played in a division, corrected for the number of pairs. */
export function compareAll(attempts: readonly GameResult[], weights?: TrackWeights): Comparison[] {
  return splitDivisions(attempts).flatMap((division) => {
    const members = division.members.filter(({ shipped }) => !shipped);
    const pairs = members.flatMap((a, at) => members.slice(at + 1).map((b) => [a, b] as const));
    return comparePairs(division, pairs, weights);
  });
}
