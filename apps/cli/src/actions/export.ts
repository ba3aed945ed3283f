/** `export`: games, turns, orders, skills, entries or tracks as CSV or JSON. */
import { writeFile } from "node:fs/promises";
import { formatCsv } from "@lgeneral-bench/leaderboard";
import { pricesOf } from "@lgeneral-bench/publish";
import { readTurns } from "@lgeneral-bench/runner/folder";
import { readOrderRows, readSkills } from "@lgeneral-bench/runner/internal/orders";
import {
  buildBoard,
  entryRows,
  type GameResult,
  gameRows,
  type PriceTable,
  type Row,
  trackRows,
  turnRows,
} from "@lgeneral-bench/scorer";
import { skillRows } from "@lgeneral-bench/scorer/internal";
import type { CommonOptions } from "../usage.js";
import { chosenGames } from "./read-results.js";

export interface ExportFlags extends CommonOptions {
  protocol?: string;
  model?: string;
  out?: string;
}

type RowsOf = (games: GameResult[], prices: PriceTable, dir: string) => Row[] | Promise<Row[]>;

const ROWS = {
  games: gameRows,
  turns: (games, prices, dir) =>
    games.flatMap((game) => turnRows(readTurns(dir, game), game, prices)),
  orders: (games, _prices, dir) => readOrderRows(dir, games, { warn: console.error }),
  skills: async (games, _prices, dir) =>
    skillRows(await readSkills(dir, games, { warn: console.error })),
  entries: (games, prices) => entryRows(buildBoard(games, { prices })),
  tracks: (games) => trackRows(buildBoard(games)),
} satisfies Record<string, RowsOf>;

export async function exportRows(kind: keyof typeof ROWS, flags: ExportFlags): Promise<void> {
  const { dir, model, out } = flags;
  const { games } = chosenGames(flags, model);
  const rows = await ROWS[kind](games, await pricesOf(dir, games), dir);
  const text = flags.json ? `${JSON.stringify(rows)}\n` : formatCsv(rows);
  if (rows.length === 0) console.error(`There are no ${kind} to export.`);
  if (out) await writeFile(out, text);
  // Unlike a plain write, this is quiet when a reader such as `head` stops early.
  else if (text) console.log(text.slice(0, -1));
}
