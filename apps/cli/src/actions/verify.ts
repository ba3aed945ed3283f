/** `verify`: replays a results folder, and names each failure. */

import { plural } from "@lgeneral-bench/core";
import { plainText } from "@lgeneral-bench/leaderboard/internal";
import {
  newSecretSeed,
  seedHash,
  type Verification,
  verifyFolder,
} from "@lgeneral-bench/runner/verify";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";

export interface VerifyFlags extends CommonOptions {
  data?: string;
  seedHash?: string;
  newSeed?: boolean;
}

function formatVerification({ ok, games, orders, other_luck, failures }: Verification): string {
  const lines = failures.map(({ code, game, message }) =>
    plainText(`${code}${game ? ` ${game}` : ""}: ${message}`),
  );
  if (other_luck > 0) {
    lines.push(
      `Another release measured the luck of ${plural(other_luck, "result")}. Those figures are not checked, and no board shows them.`,
    );
  }
  const replayed = `Replayed ${plural(games, "game")}, ${plural(orders, "order")}`;
  const verdict = ok
    ? `${replayed}: every score follows from its orders.\nThis cannot show who chose the orders, or how many tries it took.`
    : `${replayed}: ${plural(failures.length, "failure")}.`;
  return [...lines, verdict].join("\n");
}

export async function verify(flags: VerifyFlags): Promise<void> {
  if (flags.newSeed) {
    const seed = newSecretSeed();
    return print(
      flags,
      { seed, hash: seedHash(seed) },
      ({ hash }) => `Keep secret, for --seed: ${seed}\nPublish first: ${hash}`,
    );
  }
  const verification = await verifyFolder(flags);
  print(flags, verification, formatVerification);
  if (!verification.ok) process.exitCode = EXIT.failed;
}
