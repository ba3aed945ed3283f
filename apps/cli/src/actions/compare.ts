/** `compare`: two entries, or all pairs, on the seeds that they share. */
import { usageError } from "@lgeneral-bench/core";
import { formatComparisons } from "@lgeneral-bench/leaderboard";
import { compareAll, compareEntries } from "@lgeneral-bench/scorer";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { ofProtocol, readAttempts } from "./read-results.js";

interface CompareFlags extends CommonOptions {
  protocol?: string;
  trackWeights?: Record<string, number>;
}

export function compare(a: string | undefined, b: string | undefined, flags: CompareFlags): void {
  if (a !== undefined && b === undefined) {
    const message = `Name an entry to compare "${a}" with, such as bot/cpu, or none for all pairs.`;
    throw usageError("bad_arguments", message);
  }
  const attempts = ofProtocol(readAttempts(flags.dir), flags.protocol);
  const comparisons =
    a === undefined || b === undefined
      ? compareAll(attempts, flags.trackWeights)
      : compareEntries(attempts, a, b, flags.trackWeights);
  print(flags, { comparisons }, () => formatComparisons(comparisons));
}
