/** The leaderboard as text, for a terminal and for LEADERBOARD.md. */

import type { Leaderboard, RatingPool, TableRow } from "@lgeneral-bench/scorer";
import type { BoardDivision, DetailRow, Table } from "@lgeneral-bench/scorer/internal";
import * as columns from "./columns.js";
import { type Block, grid, heading, note, toMarkdown, toTerminal } from "./document.js";
import {
  axisOf,
  leadColumn,
  rankingColumns,
  shownTables,
  standingColumns,
  textPlotColumn,
} from "./ranking.js";
import {
  describeConditions,
  describePool,
  describePractical,
  divisionTitle,
  groupRows,
  type RowGroup,
  SCORE_NOTE,
  tableTitle,
  whyEmpty,
} from "./wording.js";

export const DEFAULT_TITLE = "LGeneral-bench leaderboard";

const NO_REFERENCES =
  "No reference rows ship for these games. To add them, repeat the run with --model dummy/dummy --model bot/cpu.";

export interface ReportOptions {
  /** Only the rankings, and the practical score where there is no ranking. */
  brief?: boolean;
  title?: string;
  /** The published hash of a secret seed. */
  seedHash?: string;
  /** How many games the board leaves out as dry runs. An empty board says so. */
  dryRuns?: number;
}

function rankingGrid(division: BoardDivision, group: RowGroup, marks: boolean): Block {
  const figures = rankingColumns(division, group);
  // A scale's plot follows its interval.
  if (division.scale)
    figures.splice(standingColumns(division, group).length, 0, textPlotColumn(division));
  const sent = group.rows.some(({ source, entry }) => (marks && source) || entry.submission);
  return grid<TableRow>(
    [
      ...(group.kind === "provisional" ? [] : [columns.RANK]),
      columns.NAME,
      ...figures,
      ...(sent ? [columns.SOURCE] : []),
    ],
    group.rows,
  );
}

function tableBlocks(
  division: BoardDivision,
  table: Table,
  brief: boolean,
  marks: boolean,
): Block[] {
  const rankings = groupRows(table).flatMap((group) => [
    ...(group.title ? [heading(4, group.title)] : []),
    rankingGrid(division, group, marks),
  ]);
  const played = table.rows.filter((row) => row.raw);
  const means = [
    heading(4, "Mean points by track (95% interval)"),
    grid([columns.NAME, ...columns.TRACK_MEANS], played),
  ];
  return [
    heading(3, tableTitle(table, division)),
    ...rankings,
    ...(division.scale ? [note(`${axisOf(division).title}: ${leadColumn(division).help}`)] : []),
    ...(brief || !played[0] ? [] : means),
  ];
}

/** Performance on each scenario, where entries may have played different ones. */
export function scenarioColumns({ tables, details }: BoardDivision): columns.Column<DetailRow>[] {
  if (tables.length > 0) return [];
  const names = details.flatMap((row) => row.scenarios.map(({ scenario }) => scenario));
  return [...new Set(names)].map(columns.scenarioColumn);
}

function practicalBlocks(division: BoardDivision, board: Leaderboard): Block[] {
  const { NAME, PRACTICAL_COLUMNS, GAMES, UNSCORED } = columns;
  const rows = division.details;
  const unscored = rows.some((row) => row.unscored > 0) ? [UNSCORED] : [];
  return [
    heading(3, "Practical score"),
    note(describePractical(board.practical_weights)),
    grid([NAME, ...PRACTICAL_COLUMNS, GAMES, ...unscored, ...scenarioColumns(division)], rows),
  ];
}

function comparisonBlocks({ details }: BoardDivision): Block[] {
  const { NAME, GAMES, GAME_COLUMNS, TURN_COLUMNS, TOKEN_COLUMNS, FAULT_COLUMNS } = columns;
  const withTurns = details.filter(({ totals }) => totals.turns > 0);
  const turns = [
    grid([NAME, ...TURN_COLUMNS], withTurns),
    grid([NAME, ...TOKEN_COLUMNS, ...FAULT_COLUMNS], withTurns),
  ];
  return [
    heading(3, "Comparison, over all scored games"),
    grid([NAME, GAMES, ...GAME_COLUMNS], details),
    ...(withTurns.length > 0 ? turns : []),
  ];
}

/** Whether the head-to-head ratings already speak for every entry of a division. */
export function isRated(
  { opponent_is_model, details }: BoardDivision,
  { ratings }: Leaderboard,
): boolean {
  const rated = new Set(ratings.flatMap((pool) => pool.ratings.map(({ id }) => id)));
  return opponent_is_model && details.every(({ id }) => rated.has(id));
}

function divisionBlocks(
  division: BoardDivision,
  board: Leaderboard,
  brief: boolean,
  marks: boolean,
): Block[] {
  const tables = shownTables(division);
  const played = division.details.length > 0;
  const alone =
    tables.length > 0 && !tables.some(({ rows }) => rows.some(({ kind }) => kind === "reference"));
  return [
    heading(2, divisionTitle(division)),
    note(describeConditions(division)),
    ...tables.flatMap((table) => tableBlocks(division, table, brief, marks)),
    ...(alone ? [note(NO_REFERENCES)] : []),
    ...(played && (!brief || tables.length === 0) ? practicalBlocks(division, board) : []),
    ...(played && !brief ? comparisonBlocks(division) : []),
  ];
}

function ratingBlocks(pool: RatingPool): Block[] {
  return [
    heading(2, "Head to head"),
    note(describePool(pool)),
    grid([columns.NAME, ...columns.RATING_COLUMNS], pool.ratings),
    grid(columns.RECORD_COLUMNS, pool.records),
  ];
}

function boardBlocks(board: Leaderboard, options: ReportOptions, marks: boolean): Block[] {
  const { brief = false, seedHash } = options;
  const divisions = board.divisions.filter((division) => !(brief && isRated(division, board)));
  const empty = board.divisions.every(({ details }) => details.length === 0);
  return [
    ...divisions.flatMap((division) => divisionBlocks(division, board, brief, marks)),
    ...board.ratings.flatMap(ratingBlocks),
    ...(divisions.some((each) => !each.scale && shownTables(each)[0]) ? [note(SCORE_NOTE)] : []),
    ...(seedHash ? [note(`Hash of the maintainer's secret seed: ${seedHash}`)] : []),
    ...(empty
      ? [note(`${whyEmpty(options.dryRuns)} Play some with: lgeneral-bench run --model MODEL`)]
      : []),
  ];
}

/** The leading scores of a board's own entries, without ranks: a table for each division. */
export function entryBlocks({
  divisions,
  entries,
}: Pick<Leaderboard, "divisions" | "entries">): Block[] {
  return divisions.flatMap((division) => {
    const rows = entries.filter((row) => row.division === division.id && !row.shipped);
    const { NAME, GAMES, COST } = columns;
    const standing = standingColumns(division, { kind: "ranked" });
    return [note(divisionTitle(division)), grid<TableRow>([NAME, GAMES, ...standing, COST], rows)];
  });
}

export function formatTerminal(board: Leaderboard, options: ReportOptions = {}): string {
  const marks = board.entries.some(({ source }) => source === "maintainer");
  return toTerminal(boardBlocks(board, options, marks));
}

export function formatMarkdown(board: Leaderboard, options: ReportOptions = {}): string {
  const title = heading(1, options.title ?? DEFAULT_TITLE);
  return toMarkdown([title, ...boardBlocks(board, options, true)]);
}
