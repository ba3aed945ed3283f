/** Headings and groupings that the terminal, Markdown and the site have in common. */

import { plural } from "@lgeneral-bench/core";
import type { PracticalWeights, RatingPool, TableRow } from "@lgeneral-bench/scorer";
import {
  type BoardDivision,
  type Conditions,
  laterVersions,
  type Table,
} from "@lgeneral-bench/scorer/internal";

/** Hashes are long; this much tells them apart. */
const HASH_DIGITS = 8;

export function divisionTitle({ protocol, opponent }: Conditions): string {
  return `${protocol === null ? "Chosen scenarios" : `Protocol ${protocol}`}, against ${opponent}`;
}

/** A concealed seed is stood in for by a negative one. */
export function isConcealed(seed: number): boolean {
  return seed < 0;
}

/** All else that keeps a division apart from others. */
export function describeConditions(conditions: Conditions): string {
  const { protocol, protocol_version, rules, prompt, content, limits, first_seed } = conditions;
  const parts = [
    protocol_version !== null && `version ${protocol_version}`,
    `rules ${rules}`,
    prompt !== null && `prompt ${prompt.slice(0, HASH_DIGITS)}`,
    ...laterVersions({ players: conditions.opponent_versions }),
    `scenarios ${content}`,
    protocol !== null && (isConcealed(first_seed) ? "secret seed" : `seeds from ${first_seed}`),
    limits.turns !== null && `at most ${plural(limits.turns, "turn")}`,
    limits.turn_seconds !== null && `at most ${limits.turn_seconds} s a turn`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function tableTitle(
  { name, games }: Table,
  division?: Pick<BoardDivision, "scale">,
): string {
  if (division?.scale) return `By ${division.scale.unit}, from ${games} games or more`;
  return `${name === "quick" ? "Quick" : "Full"} table, ${games} games`;
}

export interface RowGroup {
  kind: "ranked" | "agents" | "variants" | "provisional";
  /** Null for the main ranking. */
  title: string | null;
  rows: TableRow[];
}

/** A table's rows as they are shown: the ranking, other agents, and then unfinished entries. */
export function groupRows({ rows }: Table): RowGroup[] {
  const complete = rows.filter((row) => !row.provisional);
  const agents = complete.filter((row) => row.kind === "agent");
  const groups: RowGroup[] = [
    {
      kind: "ranked",
      title: null,
      rows: complete.filter((row) => row.kind === "model" || row.kind === "reference"),
    },
    {
      kind: "agents",
      title: agents.some(({ rank }) => rank === null)
        ? "Other agents, which take no rank, as code can solve these games"
        : "Other agents, ranked apart",
      rows: agents,
    },
    {
      kind: "variants",
      title: "Variants, which take no rank",
      rows: complete.filter((row) => row.kind === "variant"),
    },
    {
      kind: "provisional",
      title: "Provisional: not ranked until all their games are played",
      rows: rows.filter((row) => row.provisional),
    },
  ];
  return groups.filter((group) => group.rows.length > 0);
}

export function describePractical(weights: PracticalWeights): string {
  const total = weights.performance + weights.reliability + weights.speed;
  const parts = Object.entries(weights).map(
    ([part, weight]) => `${Math.round((100 * weight) / total)}% ${part}`,
  );
  return `${parts.join(", ")}. For choosing a model to run; it is not the ranking.`;
}

export function describePool({ anchor, ratings, protocol, rules, prompt }: RatingPool): string {
  const fixed = ratings.find(({ low }) => low === null)?.rating;
  const parts = [
    `Bradley-Terry, with ${anchor} at ${fixed}`,
    protocol === null ? "chosen scenarios" : `protocol ${protocol}`,
    `rules ${rules}`,
    prompt !== null && `prompt ${prompt.slice(0, HASH_DIGITS)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export const SCORE_NOTE =
  "Overall and track scores add four drawn games to each track; Mean does not. " +
  "A gap within the intervals may be luck.";

export function whyEmpty(dryRuns = 0): string {
  if (dryRuns === 0) return "No results yet.";
  return `No results yet: the folder holds only a dry run, of ${plural(dryRuns, "game")}. A script plays those in place of a model, so they get no score.`;
}
