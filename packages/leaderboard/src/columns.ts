/** The columns of every table, defined once for the terminal, Markdown, the site and the web app. */

import type { Figures, NamedEntry, Practical, Scores, TableRow } from "@lgeneral-bench/scorer";
import {
  type BilledTokens,
  countRefused,
  type DetailRow,
  type GameMetrics,
  type HeadToHead,
  hasTokens,
  type Rating,
  TRACK_NAMES,
  turnFigures,
} from "@lgeneral-bench/scorer/internal";
import {
  formatCount,
  formatDollars,
  formatEstimate,
  formatNumber,
  formatPercent,
  formatScore,
  formatSeconds,
  NONE,
} from "./numbers.js";

export interface Column<Row> {
  title: string;
  /** One sentence for a tooltip. */
  help: string;
  align: "left" | "right";
  /** What to sort by. */
  value: (row: Row) => number | string | null;
  text: (row: Row) => string;
}

function numeric<Row>(
  title: string,
  help: string,
  value: (row: Row) => number | null,
  format: (value: number | null, row: Row) => string = formatCount,
): Column<Row> {
  return { title, help, align: "right", value, text: (row) => format(value(row), row) };
}

export function textColumn<Row>(
  title: string,
  help: string,
  text: (row: Row) => string,
): Column<Row> {
  return { title, help, align: "left", value: text, text };
}

function decimals(digits: number): (value: number | null) => string {
  return (value) => formatNumber(value, digits);
}

/** Such as `stalled 3, refusal 1`, the most frequent first. */
function formatCounts(counts: Partial<Record<string, number>>, most: number): string {
  const sorted = Object.entries(counts)
    .filter(([, count]) => count)
    .sort(([, a = 0], [, b = 0]) => b - a)
    .map(([name, count]) => `${name} ${count}`);
  return [...sorted.slice(0, most), ...(sorted.length > most ? ["…"] : [])].join(", ") || NONE;
}

export const NAME = textColumn<Pick<NamedEntry, "name">>(
  "Entry",
  "A model with its server, agent and settings.",
  (row) => row.name,
);

export const RANK = numeric<TableRow>(
  "#",
  "The rank. Reference players take none.",
  (row) => row.rank,
  (rank, row) => (row.kind === "reference" ? "ref" : formatCount(rank)),
);

export const OVERALL = numeric<Scores>(
  "Overall",
  "The score that decides the rank, from 0 to 1: the mean points of five tracks, each with four drawn games added.",
  (row) => row.overall,
  formatScore,
);

export const MEAN = numeric<Scores>(
  "Mean (95%)",
  "The weighted mean of the points themselves, with its 95% interval.",
  (row) => row.raw?.mean ?? null,
  (_, row) => formatEstimate(row.raw),
);

export const LUCK_ADJUSTED = numeric<Scores>(
  "Luck-adjusted",
  "The same mean with the luck of the dice taken out. It does not decide the rank.",
  (row) => row.luck_adjusted?.mean ?? null,
  (_, row) => formatEstimate(row.luck_adjusted),
);

export const GAMES = numeric<{ games: number }>("Games", "Scored games.", (row) => row.games);

export const SOURCE = textColumn<TableRow>(
  "Run by",
  "Whether the board's maintainer played these games, or someone sent them in.",
  ({ source, entry: { submission } }) =>
    submission ? `${submission.by}, ${submission.date}` : (source ?? NONE),
);

export const TRACK_SCORES: Column<Scores>[] = TRACK_NAMES.map((name) =>
  numeric(
    name.replace("poland-", ""),
    `The score on ${name}: (points + 2) / (games + 4).`,
    ({ tracks }) => (tracks[name]?.games ? tracks[name].score : null),
    decimals(2),
  ),
);

export const TRACK_MEANS: Column<Scores>[] = TRACK_NAMES.map((name) =>
  numeric(
    name,
    `The mean points on ${name}, with their 95% interval.`,
    ({ tracks }) => tracks[name]?.raw?.mean ?? null,
    (_, { tracks }) => formatEstimate(tracks[name]?.raw ?? null),
  ),
);

export const DNF = numeric<Figures>(
  "DNF",
  "Games in which the model answered but did not play. They score 0.",
  (row) => row.dnf_rate,
  formatPercent,
);

export const COST = numeric<Figures & { games: number }>(
  "Cost/game",
  "In dollars, at today's prices.",
  (row) => row.cost_per_game,
  (cost, row) => (row.games === 0 ? NONE : formatDollars(cost)),
);

function practicalPart(title: string, help: string, part: keyof Practical): Column<DetailRow> {
  return numeric(title, help, (row) => row.practical?.[part] ?? null, decimals(1));
}

export const PRACTICAL_COLUMNS: Column<DetailRow>[] = [
  practicalPart("Practical", "The weighted mean of the next three, out of 100.", "score"),
  practicalPart(
    "Performance",
    "100 for a win, otherwise the share of the standing.",
    "performance",
  ),
  practicalPart("Reliability", "Clean turns, less refused and repeated calls.", "reliability"),
  practicalPart("Speed", "100 at 20 seconds a turn, and 0 at 30 minutes.", "speed"),
];

/** How the games went. */
export const GAME_COLUMNS: Column<Figures & { games: number }>[] = [
  numeric(
    "W-D-L",
    "Games won, drawn and lost. A DNF is none of them.",
    (row) => row.wins,
    (_, row) => `${row.wins}-${row.draws}-${row.losses}`,
  ),
  DNF,
  numeric(
    "Exchange",
    "Strength destroyed over strength lost.",
    (r) => r.exchange_ratio,
    decimals(2),
  ),
  numeric("Turns to win", "The mean length of the games won.", (r) => r.turns_to_win, decimals(1)),
  numeric("Tokens/game", "Input, cached and output.", (row) => row.tokens_per_game),
  COST,
];

type Totals = { totals: GameMetrics };

function perTurn(
  title: string,
  help: string,
  figure: keyof ReturnType<typeof turnFigures>,
  format: (value: number | null) => string,
): Column<Totals> {
  return numeric(title, help, ({ totals }) => turnFigures(totals)[figure], format);
}

/** How the turns went. They need only `totals`, so games still being played can be added in. */
export const TURN_COLUMNS: Column<Totals>[] = [
  numeric("Turns", "Turns played to an ending.", ({ totals }) => totals.turns),
  perTurn("s/turn", "The model's own time, in seconds.", "seconds_per_turn", formatSeconds),
  numeric(
    "Longest",
    "The longest turn, in seconds.",
    ({ totals }) => (totals.timed_turns > 0 ? totals.longest_seconds : null),
    formatSeconds,
  ),
  perTurn("Steps", "Replies a turn.", "steps_per_turn", decimals(1)),
  perTurn("Calls", "Tool calls a turn.", "calls_per_turn", decimals(1)),
  perTurn("Illegal", "Orders refused for a visible reason.", "illegal_order_rate", formatPercent),
  perTurn("Repeats", "Calls repeated to no effect, a turn.", "repeats_per_turn", decimals(2)),
  numeric("Recovered", "Calls found in a reply's text.", ({ totals }) => totals.recovered),
  perTurn("Clean", "Turns that the model ended itself.", "clean_turn_rate", formatPercent),
];

function tokens(
  title: string,
  help: string,
  kind: keyof BilledTokens | "reasoning",
): Column<Totals> {
  return numeric(title, help, ({ totals }) => (hasTokens(totals) ? totals.tokens[kind] : null));
}

export const TOKEN_COLUMNS: Column<Totals>[] = [
  numeric("Input", "Input tokens that were not read from a cache.", ({ totals }) =>
    hasTokens(totals) ? totals.tokens.input + totals.tokens.cache_write : null,
  ),
  tokens("Cached", "Input tokens read from a cache.", "cached"),
  tokens("Output", "Output tokens, reasoning included.", "output"),
  tokens("Reasoning", "Output tokens that were reasoning.", "reasoning"),
];

export const FAULT_COLUMNS: Column<Totals>[] = [
  {
    ...textColumn("Refused", "Refused calls, by code.", (r) => formatCounts(r.totals.refused, 3)),
    value: ({ totals }) => countRefused(totals),
  },
  textColumn("Turns ended for it", "Turns that were not clean, by reason.", ({ totals }) =>
    formatCounts({ ...totals.endings, end_turn: 0, game_over: 0 }, 5),
  ),
  textColumn("Retries", "Times that it was stopped and asked again, by cause.", ({ totals }) =>
    formatCounts(totals.retries ?? {}, 3),
  ),
];

export const UNSCORED = numeric<DetailRow>(
  "Unscored",
  "Games that a fault of the server or the harness has stopped. They continue later.",
  (row) => row.unscored,
);

export function scenarioColumn(scenario: string): Column<DetailRow> {
  const played = (row: DetailRow): DetailRow["scenarios"][number] | undefined =>
    row.scenarios.find((each) => each.scenario === scenario);
  return numeric(
    scenario,
    "Performance, and the number of games.",
    (row) => played(row)?.performance ?? null,
    (value, row) => (value === null ? NONE : `${formatNumber(value, 1)} (${played(row)?.games})`),
  );
}

export const RATING = numeric<Rating>(
  "Rating",
  "400 more means ten times the odds.",
  (row) => row.rating,
  decimals(0),
);

export const RATING_INTERVAL = numeric<Rating>(
  "95% interval",
  "Of the gap to the anchor.",
  (row) => row.low,
  (low, { high }) => (low === null ? "anchor" : `${low.toFixed(0)} to ${high?.toFixed(0)}`),
);

export const RATING_COLUMNS: Column<Rating>[] = [RATING, RATING_INTERVAL, GAMES];

export const RECORD_COLUMNS: Column<HeadToHead>[] = [
  textColumn("Entry", "The wins and losses are this entry's.", (row) => row.a),
  textColumn("Against", "Its opponent.", (row) => row.b),
  numeric("Won", "Games won.", (row) => row.wins),
  numeric("Drawn", "Games drawn.", (row) => row.draws),
  numeric("Lost", "Games lost or not finished.", (row) => row.losses),
];
