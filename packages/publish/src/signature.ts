/** Ties the lines of a submission together, so that none can be added to it or taken away. */
import { createHash } from "node:crypto";
import type { GameResult } from "@lgeneral-bench/scorer";
import { isReferenceModel, type Submission } from "@lgeneral-bench/scorer/internal";

/** The reference players play the same games for everyone, so theirs carry no one's name. */
export function isSigned({ model }: GameResult): boolean {
  return !isReferenceModel(model);
}

/** Stored submissions hold this hash, so what goes into it must never change. */
export function submissionId(games: readonly GameResult[]): Submission["id"] {
  const lines = games
    .filter(isSigned)
    .map(({ scenario, side, seed, points, ended_at }) =>
      JSON.stringify([scenario, side, seed, points, ended_at]),
    );
  return createHash("sha256").update(lines.sort().join()).digest("hex").slice(0, 12);
}
