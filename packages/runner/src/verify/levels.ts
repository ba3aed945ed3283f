/** Repeats the rule that chooses each game's level, in the protocols that adapt. */

import type { GameResult } from "@lgeneral-bench/scorer";
import {
  type AdaptiveProtocol,
  DEFAULT_FIRST_SEED,
  finderOf,
  findProtocol,
  groupsOf,
  isAdaptive,
  settingsKey,
  wavesOf,
} from "@lgeneral-bench/scorer/internal";
import type { VerifyFailure } from "./failure.js";

function climbKey({
  model,
  entry,
  protocol,
  versions,
  limits,
  first_seed = DEFAULT_FIRST_SEED,
}: GameResult): string {
  const { prompt, rules } = versions;
  return JSON.stringify([
    settingsKey(model, entry),
    protocol,
    versions.protocol,
    prompt,
    rules,
    limits,
    first_seed,
  ]);
}

function climbFailures(
  rows: readonly [GameResult, ...GameResult[]],
  protocol: AdaptiveProtocol,
): VerifyFailure[] {
  const { unit, waves } = protocol.scale;
  const first = rows[0].first_seed ?? DEFAULT_FIRST_SEED;
  // However far off a seed lies, no more waves can be known than these rows can fill.
  const known = wavesOf(protocol, first, rows.length + Math.max(...waves), finderOf(rows));
  const due = new Map(
    known.flatMap(({ seeds, levels }) => seeds.map((seed, at) => [seed, levels?.[at]])),
  );
  return rows
    .filter(({ seed, level }) => level !== due.get(seed))
    .map(({ id, seed, level }) => ({
      code: "wrong_level",
      game: id,
      message: due.get(seed)
        ? `It was played at ${unit} ${level}, but the entry's earlier games call for ${unit} ${due.get(seed)}.`
        : `Its ${unit} cannot be checked, since some of the games that decide it have no scored result.`,
    }));
}

/** `scored` holds one result for each game. */
export function wrongLevels(scored: Iterable<GameResult>): VerifyFailure[] {
  return groupsOf(scored, climbKey).flatMap((rows) => {
    const protocol = findProtocol(rows[0].protocol);
    return isAdaptive(protocol) ? climbFailures(rows, protocol) : [];
  });
}
