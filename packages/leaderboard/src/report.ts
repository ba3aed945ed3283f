/** The leaderboard as text, for a terminal and for LEADERBOARD.md. */
import {
  type Board,
  type BoardDivision,
  type DetailRow,
  groupsOf,
  type RatingPool,
  type Table,
  type TableRow,
} from "@lgeneral-bench/scorer";
import * as columns from "./columns.js";
import { type Block, grid, heading, note, toMarkdown, toTerminal } from "./document.js";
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

function rankingColumns({ kind, rows }: RowGroup, marks: boolean): columns.Column<TableRow>[] {
  const provisional = kind === "provisional";
  return [
    ...(provisional ? [] : [columns.RANK]),
    columns.NAME,
    columns.OVERALL,
    ...(provisional ? columns.PROVISIONAL_COLUMNS : []),
    columns.MEAN,
    ...(rows.some((row) => row.luck_adjusted) ? [columns.LUCK_ADJUSTED] : []),
    ...columns.TRACK_SCORES,
    columns.DNF,
    columns.COST,
    ...(marks && rows.some((row) => row.source) ? [columns.SOURCE] : []),
  ];
}

function tableBlocks(table: Table, brief: boolean, marks: boolean): Block[] {
  const rankings = groupRows(table).flatMap((group) => [
    ...(group.title ? [heading(4, group.title)] : []),
    grid(rankingColumns(group, marks), group.rows),
  ]);
  const played = table.rows.filter((row) => row.games > 0);
  const means = [
    heading(4, "Mean points by track (95% interval)"),
    grid([columns.NAME, ...columns.TRACK_MEANS], played),
  ];
  return [heading(3, tableTitle(table)), ...rankings, ...(brief || !played[0] ? [] : means)];
}

/** Performance on each scenario, where entries may have played different ones. */
export function scenarioColumns({ tables, details }: BoardDivision): columns.Column<DetailRow>[] {
  if (tables.length > 0) return [];
  const names = details.flatMap((row) => row.scenarios.map(({ scenario }) => scenario));
  return [...new Set(names)].map(columns.scenarioColumn);
}

function practicalBlocks(division: BoardDivision, board: Board): Block[] {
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

/** Games against a model say as much about the opponent, so they are rated rather than ranked. */
export function shownTables(division: BoardDivision): Table[] {
  return division.opponent_is_model ? [] : division.tables.toReversed();
}

/** Each entry's complete row from the largest table, so that none is missing from a chart. */
export function bestRows(tables: readonly Table[]): TableRow[] {
  const rows = tables.flatMap((table) => table.rows).filter((row) => !row.provisional);
  const first = groupsOf(rows, ({ id }) => id).map(([row]) => row);
  return first.sort((a, b) => (b.raw?.mean ?? 0) - (a.raw?.mean ?? 0));
}

/** Whether the head-to-head ratings already speak for every entry of a division. */
export function isRated(
  { opponent_is_model, details }: BoardDivision,
  { ratings }: Board,
): boolean {
  const rated = new Set(ratings.flatMap((pool) => pool.ratings.map(({ id }) => id)));
  return opponent_is_model && details.every(({ id }) => rated.has(id));
}

function divisionBlocks(
  division: BoardDivision,
  board: Board,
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
    ...tables.flatMap((table) => tableBlocks(table, brief, marks)),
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

function boardBlocks(board: Board, options: ReportOptions, marks: boolean): Block[] {
  const { brief = false, seedHash } = options;
  const divisions = board.divisions.filter((division) => !(brief && isRated(division, board)));
  const empty = board.divisions.every(({ details }) => details.length === 0);
  return [
    ...divisions.flatMap((division) => divisionBlocks(division, board, brief, marks)),
    ...board.ratings.flatMap(ratingBlocks),
    ...(divisions.some((division) => shownTables(division)[0]) ? [note(SCORE_NOTE)] : []),
    ...(seedHash ? [note(`Hash of the maintainer's secret seed: ${seedHash}`)] : []),
    ...(empty
      ? [note(`${whyEmpty(options.dryRuns)} Play some with: lgeneral-bench run --model MODEL`)]
      : []),
  ];
}

/** Some entries' leading scores, without ranks: a table for each protocol. */
export function entryBlocks(rows: readonly TableRow[]): Block[] {
  const { NAME, GAMES, OVERALL, MEAN, COST } = columns;
  const protocol = columns.textColumn<TableRow>("Protocol", "", (row) => row.protocol);
  return groupsOf(rows, (row) => row.protocol).map((same) =>
    grid<TableRow>([NAME, protocol, GAMES, OVERALL, MEAN, COST], same),
  );
}

export function formatTerminal(board: Board, options: ReportOptions = {}): string {
  const marks = board.entries.some(({ source }) => source === "maintainer");
  return toTerminal(boardBlocks(board, options, marks));
}

export function formatMarkdown(board: Board, options: ReportOptions = {}): string {
  const title = heading(1, options.title ?? DEFAULT_TITLE);
  return toMarkdown([title, ...boardBlocks(board, options, true)]);
}
