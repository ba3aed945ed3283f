/** Finds what the start of an id names. */
import { usageError } from "@lgeneral-bench/core";
import { unknownName } from "@lgeneral-bench/scenarios/internal";
import type { GameResult } from "@lgeneral-bench/scorer";
import { idsIn } from "./files.js";

/** The one of `ids` that begins with `name`. `kind` is what they are, such as `game`. */
export function findId(kind: string, name: string, ids: readonly string[]): string {
  const start = name.trim().toLowerCase();
  const [found, ...others] = new Set(start ? ids.filter((id) => id.startsWith(start)) : []);
  if (found === undefined) throw unknownName(kind, name, ids);
  if (others.length === 0) return found;
  const some = [found, ...others.slice(0, 2)].join(", ");
  throw usageError(
    "ambiguous_id",
    `${name} is the start of several ids, such as ${some}. Give more of it.`,
  );
}

/** Among the games of a folder that have begun or have one of its `results`. */
export function findGameId(dir: string, results: readonly GameResult[], name: string): string {
  return findId("game", name, [...idsIn(dir, "games"), ...results.map(({ id }) => id)]);
}
