/** Which rows and columns a ranking has, in the terminal, in Markdown, on the site and in the app. */

import { figuresOf, type TableRow } from "@lgeneral-bench/scorer";
import {
  type BoardDivision,
  type BoardScale,
  describePlace,
  groupsOf,
  type Landmark,
  plainEntry,
  type Table,
} from "@lgeneral-bench/scorer/internal";
import * as columns from "./columns.js";
import { formatNumber, formatScore, NONE } from "./numbers.js";
import type { RowGroup } from "./wording.js";

/** The line that a division's one leading number is drawn on. */
export interface Axis {
  title: string;
  min: number;
  max: number;
  ticks: number[];
  format(value: number): string;
}

const MOST_TICKS = 8;

export function axisOf({ scale }: Pick<BoardDivision, "scale">): Axis {
  if (!scale)
    return {
      title: "Overall",
      min: 0,
      max: 1,
      ticks: [0, 0.25, 0.5, 0.75, 1],
      format: formatScore,
    };
  const max = scale.levels.length + 1;
  const step = [1, 2, 5].find((each) => max / each <= MOST_TICKS) ?? 10;
  return {
    title: scale.unit === "level" ? "Level" : "Size",
    min: 0,
    max,
    ticks: Array.from({ length: Math.floor(max / step) + 1 }, (_, at) => at * step),
    format: (value) => formatNumber(value, 1),
  };
}

/** A built-in player's measured place, as a row that has no games of this folder behind it. */
function landmarkRow({ model, ...place }: Landmark, division: BoardDivision): TableRow {
  return {
    ...{ id: model, name: model, model, entry: plainEntry("bot"), kind: "reference" },
    ...{ protocol: division.protocol ?? "", division: division.id, table: "full" },
    ...{ rank: null, provisional: false, owed: 0, shipped: true, source: null },
    ...{ overall: place.mean, overall_interval: place, played: place.mean, coverage: 1 },
    ...{ games: 0, raw: null, luck_adjusted: null, tracks: {} },
    versions: { prompt: null },
    ...figuresOf([]),
  };
}

function withLandmarks(table: Table, division: BoardDivision): Table {
  const complete = table.rows.filter((row) => !row.provisional);
  const landmarks = (division.scale?.landmarks ?? [])
    .filter(({ model }) => !complete.some((row) => row.model === model))
    .map((landmark) => landmarkRow(landmark, division));
  const placed = [...complete, ...landmarks].sort((a, b) => b.overall - a.overall);
  return { ...table, rows: [...placed, ...table.rows.filter((row) => row.provisional)] };
}

/**
 * The largest first, and on a scale with its landmarks. Games against a model say as much about
 * the opponent, so they are rated rather than ranked.
 */
export function shownTables(division: BoardDivision): Table[] {
  if (division.opponent_is_model) return [];
  const tables = division.tables.toReversed();
  return division.scale ? tables.map((table) => withLandmarks(table, division)) : tables;
}

/** Each entry's complete row from the largest table, so that none is missing from a chart. */
export function bestRows(tables: readonly Table[]): TableRow[] {
  const rows = tables.flatMap((table) => table.rows).filter((row) => !row.provisional);
  const height = (row: TableRow): number => row.raw?.mean ?? row.overall;
  const first = groupsOf(rows, ({ id }) => id).map(([row]) => row);
  return first.sort((a, b) => height(b) - height(a));
}

const PLACE_HELP = {
  level: "The level at which it wins as much as it loses. Each level is about 100 Elo harder.",
  size: "The size of operation that it solves half the time.",
} as const;

/** The one number that decides the rank. */
export function leadColumn(division: Pick<BoardDivision, "scale">): columns.Column<TableRow> {
  if (!division.scale) return columns.OVERALL;
  const { title, format } = axisOf(division);
  return {
    title,
    help: PLACE_HELP[division.scale.unit],
    align: "right",
    value: (row) => row.overall_interval?.mean ?? null,
    text: (row) => (row.overall_interval ? format(row.overall) : NONE),
  };
}

function intervalColumn(division: Pick<BoardDivision, "scale">): columns.Column<TableRow> {
  const { title, format } = axisOf(division);
  return {
    title: "95% interval",
    help: `Where its ${title.toLowerCase()} would lie without the luck of these games, 19 times in 20.`,
    align: "right",
    value: (row) => row.overall_interval?.low ?? null,
    text: ({ overall_interval: it }) => (it ? `${format(it.low)}–${format(it.high)}` : NONE),
  };
}

export function meaningColumn(scale: BoardScale): columns.Column<TableRow> {
  return columns.textColumn("In words", `What the nearest ${scale.unit} means.`, (row) =>
    row.overall_interval && !row.shipped ? describePlace(scale, row.overall) : "",
  );
}

/** On a scale a scored game may not count yet, as when its battle is still owed from the other side. */
export function progressColumn({ scale }: Pick<BoardDivision, "scale">): columns.Column<TableRow> {
  return {
    title: "Games",
    help: "How many of the table's games have a score.",
    align: "right",
    value: (row) => row.games,
    text: ({ shipped, provisional, games, owed }) => {
      if (!provisional) return shipped && games === 0 ? NONE : String(games);
      const size = scale?.games ?? games + owed;
      return `${size - owed} of ${size}`;
    },
  };
}

function soFar(column: columns.Column<TableRow>, title: string): columns.Column<TableRow> {
  return { ...column, title, help: `${column.help} It rests on the games played so far.` };
}

/**
 * The columns that say where a row stands. An unfinished ladder has no overall score to show,
 * since the tracks that it has not reached would count as 0.
 */
export function standingColumns(
  division: Pick<BoardDivision, "scale">,
  { kind }: Pick<RowGroup, "kind">,
): columns.Column<TableRow>[] {
  const lead = leadColumn(division);
  if (kind !== "provisional") return [lead, intervalColumn(division)];
  const progress = progressColumn(division);
  if (!division.scale) return [progress, soFar(columns.MEAN, "Mean so far")];
  return [progress, soFar(lead, `${lead.title} so far`), intervalColumn(division)];
}

/** All that a full ranking shows after the entry's name. */
export function rankingColumns(
  division: Pick<BoardDivision, "scale">,
  group: RowGroup,
): columns.Column<TableRow>[] {
  const { DNF, COST, OVERALL, MEAN, LUCK_ADJUSTED, TRACK_SCORES } = columns;
  const provisional = group.kind === "provisional";
  const standing = standingColumns(division, group);
  if (division.scale)
    return [
      ...standing,
      ...(provisional ? [] : [progressColumn(division)]),
      DNF,
      COST,
      meaningColumn(division.scale),
    ];
  const luck = group.rows.some((row) => row.luck_adjusted) ? [LUCK_ADJUSTED] : [];
  return [...(provisional ? standing : [OVERALL, MEAN]), ...luck, ...TRACK_SCORES, DNF, COST];
}

const PLOT_WIDTH = 24;

/** The interval drawn in letters, for a terminal. */
export function textPlotColumn(division: Pick<BoardDivision, "scale">): columns.Column<TableRow> {
  const { min, max } = axisOf(division);
  const cell = (value: number): number =>
    Math.round(((PLOT_WIDTH - 1) * (value - min)) / (max - min));
  const title = String(min) + String(max).padStart(PLOT_WIDTH - String(min).length);
  return columns.textColumn(title, "", ({ overall_interval: it, kind }) => {
    if (!it) return "";
    const mark = (at: number): string => {
      if (at === cell(it.mean)) return kind === "reference" ? "○" : "●";
      return at >= cell(it.low) && at <= cell(it.high) ? "─" : "·";
    };
    return Array.from({ length: PLOT_WIDTH }, (_, at) => mark(at)).join("");
  });
}
