/** Names that are not known, and a full disk. */
import { usageError } from "@lgeneral-bench/core";
import { findWord, nearestSentence } from "@lgeneral-bench/scenarios/internal";

/** `kind` is what was named, such as `track`. */
export function unknownName(kind: string, name: string, known: Iterable<string>): Error {
  const nearest = nearestSentence(name, known, 5);
  return usageError(
    `unknown_${kind.replaceAll(" ", "_")}`,
    `There is no ${kind} ${JSON.stringify(name)}. ${nearest}`.trimEnd(),
  );
}

/** The one of `known` that `name` spells, in any letter case. */
export function chooseName<T extends string>(kind: string, name: string, known: readonly T[]): T {
  const found = findWord(name, known);
  if (found === undefined) throw unknownName(kind, name, known);
  return found;
}

/** The engine tells of a full disk in the system's words, or only as a record that it cannot write. */
export function isDiskFull(error: unknown): boolean {
  const { code, message } = Object(error);
  return /\b(ENOSPC|EDQUOT|EFBIG|record_failed)\b|No space left on device|Disk quota exceeded|File too large/.test(
    `${code} ${message}`,
  );
}
