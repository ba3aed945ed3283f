/** Where each page lies, from the site's root. */
import type { Entrant, GameResult } from "@lgeneral-bench/scorer";

export function modelPath({ id }: Pick<Entrant, "id">): string {
  return `models/${id}.html`;
}

export function badgePath({ id }: Pick<Entrant, "id">): string {
  return `badges/${id}.svg`;
}

export function gamePath({ id }: GameResult): string {
  return `games/${id}.html`;
}

/** As in a results folder, so that `verify` can read data/. */
export function recordPath({ id, record = id }: GameResult): string {
  return `data/games/${record}/record.jsonl`;
}
