/** Where each page lies, from the site's root. */
import type { GameResult, NamedEntry } from "@lgeneral-bench/scorer";

export function modelPath({ id }: Pick<NamedEntry, "id">): string {
  return `models/${id}.html`;
}

export function badgePath({ id }: Pick<NamedEntry, "id">): string {
  return `badges/${id}.svg`;
}

export function gamePath({ id }: GameResult): string {
  return `games/${id}.html`;
}

/** As in a results folder, so that `verify` can read data/. */
export function recordPath({ id, record = id }: GameResult): string {
  return `data/games/${record}/record.jsonl`;
}
