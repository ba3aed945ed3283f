/** A maintainer's secret first seed, and the hash that is published before the games are played. */
import { randomBytes, scryptSync } from "node:crypto";

/** Large enough not to be guessed, with room above it for the seeds that count up from it. */
export function newSecretSeed(): number {
  return 2 ** 51 + Number(randomBytes(8).readBigUInt64BE() % 2n ** 52n);
}

/** There are few enough seeds to try them all against a fast hash, so this one is slow. */
export function seedHash(seed: number): string {
  return scryptSync(String(seed), "lgeneral-bench seed", 32, { N: 16384, r: 8, p: 1 }).toString(
    "hex",
  );
}
