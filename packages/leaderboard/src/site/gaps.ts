/** Whether the gaps in a ranking are real, by the same test as `compare`. */

import { plural } from "@lgeneral-bench/core";
import {
  compareGames,
  type Difference,
  type GameResult,
  splitDivisions,
  type TableRow,
} from "@lgeneral-bench/scorer";
import { type BoardDivision, describePlace, type Table } from "@lgeneral-bench/scorer/internal";
import { type Column, textColumn } from "../columns.js";
import { axisOf } from "../ranking.js";
import { groupRows } from "../wording.js";

/** Undefined for two rows that have no games to compare. */
export type Gaps = (above: TableRow, below: TableRow) => Difference | undefined;

/** Gives the gaps of a division, by its id. */
export function findGaps(results: readonly GameResult[]): (division: string) => Gaps {
  const divisions = new Map(splitDivisions(results).map((each) => [each.conditions.id, each]));
  return (id) => (above, below) => {
    const { ladder, members = [] } = divisions.get(id) ?? {};
    const gamesOf = (row: TableRow): GameResult[] =>
      members.flatMap(({ named, results }) => (named.id === row.id ? results : []));
    const gap = ladder ? compareGames(gamesOf(above), gamesOf(below), ladder) : undefined;
    return gap?.difference ? gap : undefined;
  };
}

function nextRanked(rows: readonly TableRow[], row: TableRow): TableRow | undefined {
  const ranked = rows.filter(({ rank }) => rank !== null);
  return ranked.includes(row) ? ranked[ranked.indexOf(row) + 1] : undefined;
}

export function gapColumn(rows: readonly TableRow[], gaps: Gaps): Column<TableRow> {
  const help =
    "Whether its lead over the next ranked entry is more than luck, at 95%. Each pair is tested by itself.";
  return textColumn("Lead", help, (row) => {
    const below = nextRanked(rows, row);
    const gap = below && gaps(row, below);
    if (!gap) return "";
    return gap.leader === "a" ? "real" : "may be luck";
  });
}

function describeGap(gap: Difference | undefined, { name }: TableRow): string {
  if (!gap) return "";
  if (gap.leader === "a") return ` Its lead over ${name} is real.`;
  const more = gap.more_games
    ? `: about ${plural(gap.more_games, "more game")} each would settle it`
    : "";
  return ` Its lead over ${name} may be luck${more}.`;
}

/** Who leads a table, and how surely. Undefined until an entry is ranked. */
export function describeLead(
  division: BoardDivision,
  table: Table,
  gaps: Gaps,
): string | undefined {
  const rows = groupRows(table).find((group) => group.rows.some(({ rank }) => rank !== null))?.rows;
  const leader = rows?.find(({ rank }) => rank !== null);
  if (!rows || !leader) return undefined;
  const { scale } = division;
  const figure = axisOf(division).format(leader.overall);
  const score = scale
    ? `at ${scale.unit} ${figure} (${describePlace(scale, leader.overall)})`
    : `with ${figure}`;
  const second = nextRanked(rows, leader);
  if (!second) return `${leader.name} is the only ranked entry so far, ${score}.`;
  if (second.rank === leader.rank)
    return `${leader.name} and ${second.name} share the lead, ${score}.`;
  return `${leader.name} leads, ${score}.${describeGap(gaps(leader, second), second)}`;
}
