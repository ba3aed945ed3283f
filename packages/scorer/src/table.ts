/** The quick and the full table of a division: who is ranked, who is provisional, and in what order. */
import { type AdaptiveProtocol, climbOf, isAdaptive } from "./climb.js";
import { groupsOf } from "./collections.js";
import type { Division, EntryResults } from "./division.js";
import { type Figures, figuresOf } from "./figures.js";
import type { Estimate } from "./interval.js";
import type { NamedEntry } from "./named-entry.js";
import {
  type Protocol,
  protocolGames,
  type SeedCounts,
  TABLE_NAMES,
  TABLE_SEEDS,
  type TableName,
  type Track,
} from "./protocol.js";
import type { GameResult } from "./result.js";
import { hasPoints, reweight, type Scores, scoreGames, type TrackWeights } from "./scores.js";
import type { PriceTable } from "./usage.js";

export interface TableRow extends NamedEntry, Scores, Figures {
  protocol: string;
  /** The id of the division's conditions. */
  division: string;
  table: TableName;
  /** Among the complete rows of the same kind. Null for provisional and reference rows. */
  rank: number | null;
  provisional: boolean;
  /** The table's games that have no score yet. */
  owed: number;
  /** From the games that ship with the scorer. */
  shipped: boolean;
  /** Null for a shipped row. */
  source: "maintainer" | "self-reported" | null;
  /** On a scale, the one that it names holds the entry's place, and `overall` is its mean. */
  level?: Estimate;
  size?: Estimate;
}

/** Undefined for a row that is on no scale, or has no game that counts yet. */
export function placeOf(row: Pick<TableRow, "level" | "size">): Estimate | undefined {
  return row.level ?? row.size;
}

export interface Table {
  name: TableName;
  games: number;
  seeds: SeedCounts;
  /** Complete rows from the best down, then provisional ones. */
  rows: TableRow[];
}

export interface TableOptions {
  prices?: PriceTable;
  trackWeights?: TrackWeights;
  /** Whether the board's maintainer played a game. An entry is so marked if that is true of all. */
  isMaintainerRun?: (result: GameResult) => boolean;
}

/** Scores that differ only by the order of addition are a tie. */
const TIE = 1e-9;

/** Those of an entry's results that are games of a table. */
function tableResults(
  results: readonly GameResult[],
  protocol: Protocol,
  table: TableName,
  firstSeed: number,
): GameResult[] {
  const tracks = new Map<string | null, Track>(protocol.tracks.map((track) => [track.name, track]));
  return results.filter(({ track: name, side, seed }) => {
    const track = tracks.get(name);
    if (!track?.sides.includes(side)) return false;
    return seed >= firstSeed && seed < firstSeed + TABLE_SEEDS[table][track.kind];
  });
}

function rank(rows: readonly TableRow[]): void {
  const ranked = rows.filter(
    (row) => !row.provisional && (row.kind === "model" || row.kind === "agent"),
  );
  for (const peers of groupsOf(ranked, ({ kind }) => kind)) {
    for (const [index, row] of peers.entries()) {
      const above = peers[index - 1];
      row.rank = above && above.overall - row.overall < TIE ? above.rank : index + 1;
    }
  }
}

function sourceOf(games: readonly GameResult[], options: TableOptions): TableRow["source"] {
  const { isMaintainerRun } = options;
  const own = isMaintainerRun && games.length > 0 && games.every(isMaintainerRun);
  return own ? "maintainer" : "self-reported";
}

function inOrder(rows: TableRow[]): TableRow[] {
  return rows.sort(
    (a, b) =>
      Number(a.provisional) - Number(b.provisional) ||
      b.overall - a.overall ||
      (a.name < b.name ? -1 : 1),
  );
}

/** A scale has one table, and every game beyond its length sharpens an entry's place. */
function scaleTable(division: Division, protocol: AdaptiveProtocol, options: TableOptions): Table {
  const { unit, games: size } = protocol.scale;
  const rows = division.members.map(({ named, results }): TableRow => {
    const { games, place } = climbOf(results, protocol);
    const overall = place?.mean ?? 0;
    return {
      ...named,
      protocol: protocol.name,
      division: division.conditions.id,
      table: "full",
      rank: null,
      provisional: games.length < size,
      owed: Math.max(0, size - results.filter(hasPoints).length, Number(games.length < size)),
      shipped: false,
      source: sourceOf(games, options),
      ...(place && { [unit]: place }),
      ...{ overall, played: overall, coverage: Number(place !== null), games: games.length },
      ...{ overall_interval: place, raw: null, luck_adjusted: null, tracks: {} },
      ...figuresOf(games, options.prices),
    };
  });
  rank(inOrder(rows).filter(({ kind }) => kind === "model" || !protocol.scale.solvedByCode));
  const seeds = { arena: size / protocol.tracks[0].sides.length, poland: 0 };
  return { name: "full", games: size, seeds, rows };
}

/** An entry is in the full table once it has gone beyond the quick table's games. */
export function buildTables(division: Division, options: TableOptions): Table[] {
  if (!division.ladder) return [];
  if (isAdaptive(division.ladder)) return [scaleTable(division, division.ladder, options)];
  const protocol = reweight(division.ladder, options.trackWeights);
  const gamesIn = ({ results }: EntryResults, name: TableName): GameResult[] =>
    tableResults(results, protocol, name, division.conditions.first_seed);

  return TABLE_NAMES.flatMap((name) => {
    const members = division.members.filter(
      (member) =>
        name === "quick" || gamesIn(member, name).length > gamesIn(member, "quick").length,
    );
    if (members.every(isShipped) && !division.members.every(isShipped)) return [];
    const size = protocolGames(protocol, TABLE_SEEDS[name]).length;
    const all = members.map((member): TableRow => {
      const games = gamesIn(member, name).filter(hasPoints);
      return {
        ...member.named,
        protocol: protocol.name,
        division: division.conditions.id,
        table: name,
        rank: null,
        provisional: games.length < size,
        owed: size - games.length,
        shipped: member.shipped,
        source: member.shipped ? null : sourceOf(games, options),
        ...scoreGames(games, protocol),
        ...figuresOf(games, options.prices),
      };
    });
    const complete = new Set(all.filter((r) => !r.shipped && !r.provisional).map(({ id }) => id));
    const rows = all.filter((row) => !row.shipped || !(row.provisional || complete.has(row.id)));
    rank(inOrder(rows));
    return [{ name, games: size, seeds: TABLE_SEEDS[name], rows }];
  });
}

function isShipped({ shipped }: EntryResults): boolean {
  return shipped;
}

/**
 * Each entry once: from the largest table that it completed, or else the largest that it began.
 * A reference player's own games come before the shipped ones.
 */
export function leadingRows(tables: readonly Table[]): TableRow[] {
  const rows = tables.toReversed().flatMap((table) => table.rows);
  const complete = rows.filter((row) => !row.provisional);
  const ordered = [...complete, ...rows.filter((row) => row.provisional)];
  const chosen = groupsOf(ordered, ({ id }) => id).map(
    (same) => same.find((row) => !row.shipped) ?? same[0],
  );
  const order = new Map(ordered.map((row, index) => [row, index]));
  return chosen.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
}
