/** Finds the name that was meant, and suggests some for one that is misspelt. */

import { type CodedError, usageError } from "@lgeneral-bench/core";
import { distance } from "fastest-levenshtein";
import { quote } from "./errors.js";

const COMPARED_LENGTH = 200;

/**
 * The candidates most like `name`, nearest first and whatever the letter case. Those that contain
 * the name come first, so `ancona` finds `kukgen/Ancona`. Empty only if there are no candidates.
 */
export function nearestNames(name: string, candidates: Iterable<string>, count = 3): string[] {
  const wanted = name.trim().toLowerCase().slice(0, COMPARED_LENGTH);
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, gap: gapBetween(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

function gapBetween(wanted: string, candidate: string): number {
  if (wanted.length > 1 && candidate.includes(wanted)) return 1 - wanted.length / candidate.length;
  const lastPart = candidate.slice(candidate.lastIndexOf("/") + 1);
  return Math.min(distance(wanted, candidate), distance(wanted, lastPart) + 0.5);
}

/** The end of a message about an unknown name: ` (nearest: "a", "b")`, or nothing. */
export function nearestHint(name: string, candidates: Iterable<string>): string {
  const nearest = nearestNames(name, candidates);
  return nearest.length > 0 ? ` (nearest: ${nearest.map(quote).join(", ")})` : "";
}

/** The same as a sentence of its own, `The nearest are a, b.`, or nothing. */
export function nearestSentence(
  name: string,
  candidates: Iterable<string>,
  count?: number,
): string {
  const nearest = nearestNames(name, candidates, count);
  return nearest.length > 0 ? `The nearest are ${nearest.join(", ")}.` : "";
}

/** The one of `words` that `text` spells, in any letter case. */
export function findWord<Word extends string>(
  text: string,
  words: readonly Word[],
): Word | undefined {
  const wanted = text.trim().toLowerCase();
  return words.find((word) => word === text) ?? words.find((word) => word.toLowerCase() === wanted);
}

/** `kind` is what was named, such as `track`. */
export function unknownName(kind: string, name: string, known: Iterable<string>): CodedError {
  const nearest = nearestSentence(name, known, 5);
  return usageError(
    `unknown_${kind.replaceAll(" ", "_")}`,
    `There is no ${kind} ${quote(name)}. ${nearest}`.trimEnd(),
  );
}

/** The one of `known` that `name` spells, in any letter case. */
export function chooseName<T extends string>(kind: string, name: string, known: readonly T[]): T {
  const found = findWord(name, known);
  if (found === undefined) throw unknownName(kind, name, known);
  return found;
}
