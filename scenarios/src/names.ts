/** Suggestions for a misspelt name. */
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
