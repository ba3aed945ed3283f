/** `compare`: two entries, a variant and its plain entry, or all pairs, on the seeds that they share. */

import { formatComparisons } from "@lgeneral-bench/leaderboard";
import { pricesOf } from "@lgeneral-bench/publish";
import { withSkillChanges } from "@lgeneral-bench/runner/internal/orders";
import { compareAll, compareEntries } from "@lgeneral-bench/scorer";
import { compareVariants } from "@lgeneral-bench/scorer/internal";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { ofProtocol, readAttempts } from "./read-results.js";

interface CompareFlags extends CommonOptions {
  protocol?: string;
  trackWeights?: Record<string, number>;
}

export async function compare(
  a: string | undefined,
  b: string | undefined,
  flags: CompareFlags,
): Promise<void> {
  const attempts = ofProtocol(readAttempts(flags.dir), flags.protocol);
  const settings = [flags.trackWeights, await pricesOf(flags.dir, attempts)] as const;
  const scores =
    a === undefined
      ? compareAll(attempts, ...settings)
      : b === undefined
        ? compareVariants(attempts, a, ...settings)
        : compareEntries(attempts, a, b, ...settings);
  const comparisons = await withSkillChanges(flags.dir, attempts, scores, { warn: console.error });
  print(flags, { comparisons }, () => formatComparisons(comparisons));
}
