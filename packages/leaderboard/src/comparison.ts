/** The answers of `compare`, as text for a terminal. */

import { plural } from "@lgeneral-bench/core";
import type { Comparison, Estimate } from "@lgeneral-bench/scorer";
import { groupsOf } from "@lgeneral-bench/scorer/internal";
import { type Column, GAMES, textColumn } from "./columns.js";
import { type Block, grid, heading, note, toTerminal } from "./document.js";
import { formatCount, formatDollars, formatEstimate, NONE } from "./numbers.js";
import { skillChangeBlocks } from "./skills.js";
import { describeConditions, divisionTitle } from "./wording.js";

function gapColumn<Row>(title: string, gap: (row: Row) => Estimate | null): Column<Row> {
  return textColumn(title, "", (row) => formatEstimate(gap(row), true));
}

const DIFFERENCE = gapColumn<{ difference: Estimate | null }>("A − B", (row) => row.difference);

function opening({ conditions }: Comparison): Block[] {
  return [heading(2, divisionTitle(conditions)), note(describeConditions(conditions))];
}

function measured({ measure }: Comparison): string {
  return measure === "level" || measure === "size"
    ? `Gap in ${measure}`
    : `Mean ${measure} on shared seeds`;
}

/** A figure of each of the two, and how far A's lies from B's. */
function formatChange(
  a: number | null,
  b: number | null,
  format: (value: number | null) => string,
): string {
  if (a === null && b === null) return format(null);
  const change =
    a !== null && b ? ` (${a < b ? "−" : "+"}${Math.round(100 * Math.abs(a / b - 1))}%)` : "";
  return `${format(a)} against ${format(b)}${change}`;
}

function variantBlocks(comparisons: readonly Comparison[]): Block[] {
  const variants = comparisons.filter(({ variant }) => variant !== null);
  if (variants.length === 0) return [];
  const columns: Column<Comparison>[] = [
    textColumn("Entry", "", ({ b }) => b.name),
    textColumn("Variant", "", ({ variant }) => variant ?? ""),
    GAMES,
    gapColumn("Change in score", ({ difference }) => difference),
    textColumn("Tokens a game", "", ({ cost: { a, b } }) =>
      formatChange(a.tokens_per_game, b.tokens_per_game, formatCount),
    ),
    textColumn("Cost a game", "", ({ cost: { a, b } }) =>
      formatChange(a.cost_per_game, b.cost_per_game, formatDollars),
    ),
  ];
  return [
    heading(3, "Each variant against its plain entry:"),
    grid(columns, variants),
    ...variants.flatMap(({ a, skills }) => (skills ? skillChangeBlocks(a.name, skills) : [])),
  ];
}

function pairBlocks(comparison: Comparison): Block[] {
  const { a, b, games, difference, luck_adjusted, tracks, verdict } = comparison;
  const rows = [
    ...tracks,
    { track: "overall", games, difference },
    ...(luck_adjusted ? [{ track: "luck-adjusted", games, difference: luck_adjusted }] : []),
  ];
  const track = textColumn<{ track: string }>("Track", "", (row) => row.track);
  const remarks = [
    luck_adjusted && "The verdict goes by the luck-adjusted row.",
    games > 0 &&
      tracks.some((each) => each.games === 0) &&
      "This covers only the tracks that both have played.",
  ];
  return [
    ...opening(comparison),
    heading(3, `A is ${a.name} and B is ${b.name}. ${measured(comparison)} (95% interval):`),
    grid<(typeof rows)[number]>([track, GAMES, DIFFERENCE], rows),
    note([verdict, ...remarks].filter(Boolean).join(" ")),
  ];
}

function shortVerdict({ leader, difference, more_games }: Comparison): string {
  if (leader) return `${leader.toUpperCase()} is better`;
  if (!difference) return NONE;
  return more_games === null ? "too close" : `too close; about ${more_games} more games each`;
}

function allPairsBlocks(pairs: readonly [Comparison, ...Comparison[]]): Block[] {
  const level = Number((100 * pairs[0].confidence).toPrecision(5));
  const luck = gapColumn<Comparison>("Luck-adjusted", (pair) => pair.luck_adjusted);
  const columns: Column<Comparison>[] = [
    textColumn("A", "", (pair) => pair.a.name),
    textColumn("B", "", (pair) => pair.b.name),
    GAMES,
    DIFFERENCE,
    ...(pairs.some((pair) => pair.luck_adjusted) ? [luck] : []),
    textColumn("Verdict", "", shortVerdict),
  ];
  return [
    ...opening(pairs[0]),
    heading(
      3,
      `${measured(pairs[0])}, for ${plural(pairs.length, "pair")}; intervals at ${level}%, so that all hold at 95%:`,
    ),
    grid(columns, pairs),
  ];
}

/** One pair is shown track by track, and several as one table for each division. */
export function formatComparisons(comparisons: readonly Comparison[]): string {
  if (comparisons.length === 0) return "No two entries have played the same games yet.";
  const divisions = groupsOf(comparisons, ({ conditions }) => conditions.id);
  return toTerminal(
    divisions.flatMap((pairs) => [
      ...(pairs.length > 1 ? allPairsBlocks(pairs) : pairBlocks(pairs[0])),
      ...variantBlocks(pairs),
    ]),
  );
}
