/** A paragraph of method for one division, with every version that its scores depend on. */

import { plural } from "@lgeneral-bench/core";
import type { Division, GameResult } from "@lgeneral-bench/scorer";
import {
  type BoardDivision,
  describeSettings,
  type EntryResults,
} from "@lgeneral-bench/scorer/internal";
import { explainDivision } from "./explanations.js";
import { isConcealed } from "./wording.js";

const LIST = new Intl.ListFormat("en");

function distinct(values: readonly (string | number | undefined | null)[]): string[] {
  return [...new Set(values.flatMap((value) => (value == null ? [] : String(value))))].sort();
}

function describeMember({ named: { name, model, entry }, results }: EntryResults): string {
  const served = distinct(results.map(({ served_model }) => served_model));
  const parts = [
    name !== model && model,
    served.length > 0 && `answering as ${LIST.format(served)}`,
    `agent ${entry.agent}`,
    ...describeSettings(entry),
    plural(results.length, "game"),
  ];
  return `${name} (${parts.filter(Boolean).join(", ")})`;
}

/** The versions that a division's conditions do not name. */
function otherVersions(games: readonly GameResult[]): string[] {
  const luck = distinct(games.map(({ versions }) => versions.luck));
  const players = games.flatMap(({ model, versions, opponent }) =>
    [{ model, versions }, opponent]
      .filter((player) => player.model.startsWith("bot/"))
      .map((bot) => `${bot.model} version ${bot.versions?.players?.[bot.model] ?? 1}`),
  );
  return [...distinct(players), ...(luck.length > 0 ? [`luck measure ${LIST.format(luck)}`] : [])];
}

export function describeMethod(shown: BoardDivision, { members }: Division): string {
  const { protocol, protocol_version, rules, prompt, content, opponent, limits, first_seed } =
    shown;
  const played = members.filter(({ shipped }) => !shipped);
  const games = played.flatMap(({ results }) => results);
  const releases = distinct(games.map(({ versions }) => versions.harness));
  const days = distinct(games.map(({ ended_at }) => ended_at.slice(0, 10)));
  const versions = [
    `rules version ${rules}`,
    ...(prompt === null ? [] : [`prompt ${prompt}`]),
    `scenario content ${content}`,
    ...otherVersions(games),
  ];
  const sentences = [
    `Scores are from LGeneral-bench${releases[0] ? ` ${LIST.format(releases)}` : ""}, protocol ${protocol} version ${protocol_version}, against ${opponent}.`,
    explainDivision(shown).replace(/^This asks/, "The protocol asks"),
    `The games used ${LIST.format(versions)}.`,
    isConcealed(first_seed)
      ? "Their seeds are secret."
      : `Their seeds count up from ${first_seed}.`,
    limits.turn_seconds !== null && `A turn was limited to ${limits.turn_seconds} seconds.`,
    days[0] &&
      `They were played ${days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `on ${days[0]}`}, by ${LIST.format(played.map(describeMember))}.`,
    "A game in which a model gave no accepted order for three turns running scores 0. Intervals are at 95%, and take each seed, with its sides, as one sample.",
  ];
  return sentences.filter(Boolean).join(" ");
}
