/** `export`: games, turns, orders, skills, entries or tracks as CSV or JSON. */
import { formatCsv } from "@lgeneral-bench/leaderboard";
import { pricesOf } from "@lgeneral-bench/publish";
import { readTurns } from "@lgeneral-bench/runner/folder";
import { readOrderRows, readSkills } from "@lgeneral-bench/runner/internal/orders";
import {
  buildBoard,
  entryRows,
  type GameResult,
  type PriceTable,
  type Row,
  trackRows,
  turnRows,
} from "@lgeneral-bench/scorer";
import { gameRowMaker, skillRows } from "@lgeneral-bench/scorer/internal";
import type { CommonOptions } from "../usage.js";
import { chosenGames } from "./read-results.js";
import { writeOut } from "./write-out.js";

export interface ExportFlags extends CommonOptions {
  protocol?: string;
  model?: string;
  out?: string;
}

/** The rows of a large folder would not fit in memory, nor in one string. */
const GAMES_AT_ONCE = 64;

/** Each gives its rows in parts, or the promise of each part. */
type RowsOf = (
  games: GameResult[],
  prices: PriceTable,
  dir: string,
) => Iterable<Row[] | Promise<Row[]>>;

function* inParts<T>(games: GameResult[], rowsOf: (part: GameResult[]) => T): Generator<T> {
  for (let at = 0; at < games.length; at += GAMES_AT_ONCE)
    yield rowsOf(games.slice(at, at + GAMES_AT_ONCE));
}

const ROWS = {
  games(games, prices) {
    const rowOf = gameRowMaker(games, prices);
    return inParts(games, (part) => part.map(rowOf));
  },
  turns: (games, prices, dir) =>
    inParts(games, (part) => part.flatMap((game) => turnRows(readTurns(dir, game), game, prices))),
  orders: (games, _prices, dir) =>
    inParts(games, (part) => readOrderRows(dir, part, { warn: console.error })),
  skills: (games, _prices, dir) => [
    readSkills(dir, games, { warn: console.error }).then(skillRows),
  ],
  entries: (games, prices) => [entryRows(buildBoard(games, { prices }))],
  tracks: (games) => [trackRows(buildBoard(games))],
} satisfies Record<string, RowsOf>;

export async function exportRows(kind: keyof typeof ROWS, flags: ExportFlags): Promise<void> {
  const { dir, model, json } = flags;
  const { games } = chosenGames(flags, model);
  const parts = ROWS[kind](games, await pricesOf(dir, games), dir);
  async function* pieces(): AsyncGenerator<string> {
    let heading = true;
    for await (const rows of parts) {
      if (rows.length === 0) continue;
      if (json) yield (heading ? "[" : ",") + JSON.stringify(rows).slice(1, -1);
      else yield formatCsv(rows, { heading });
      heading = false;
    }
    if (heading) console.error(`There are no ${kind} to export.`);
    if (json) yield heading ? "[]\n" : "]\n";
  }
  await writeOut(flags.out, pieces());
}
