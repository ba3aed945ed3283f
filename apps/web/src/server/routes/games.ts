/** A game's record, transcript and review, for watching and replay. */

import { readFile } from "node:fs/promises";
import { parseRecordHeader, type Review } from "@lgeneral-bench/client";
import {
  parseTranscript,
  parseTranscriptEntry,
  type TranscriptEntry,
} from "@lgeneral-bench/harness/transcript";
import { reviewRecord } from "@lgeneral-bench/launcher";
import { formatCsv } from "@lgeneral-bench/leaderboard";
import { loadPrices } from "@lgeneral-bench/models";
import { type GamePaths, gamePaths } from "@lgeneral-bench/runner/folder";
import { standing, turnRows } from "@lgeneral-bench/scorer";
import { isScored, pointsTableOf } from "@lgeneral-bench/scorer/internal";
import { type Context, Hono } from "hono";
import type { GameInfo } from "../../contract.js";
import { WebError } from "../errors.js";
import { resultNote, statusNote } from "../notes.js";
import type { HumanGames } from "../play/games.js";
import { resultRow, statusRow } from "../rows.js";
import type { Runs } from "../runs.js";
import { tail } from "../tail.js";

/** A long transcript goes in pieces, so that its first turns show at once and runs are not held up. */
const TRANSCRIPT_PIECE_BYTES = 1e6;

interface Found {
  info: GameInfo;
  paths: GamePaths;
}

/** Drops what only a provider needs, such as signatures. */
function forReading(entry: TranscriptEntry): TranscriptEntry {
  if (entry.type !== "reply") return entry;
  const content = entry.content.flatMap((part): typeof entry.content => {
    if (part.type === "thinking") return [{ type: "thinking", thinking: part.thinking }];
    return part.type === "text" ? [{ type: "text", text: part.text }] : [];
  });
  return { ...entry, content, envelope: {} };
}

function offsetOf(c: Context): number {
  const from = c.req.query("from") ?? "0";
  if (/^\d{1,15}$/.test(from)) return Number(from);
  throw new WebError("bad_request", "from must be a whole number of bytes.");
}

/** Without `runs`, only the human's own game is served. */
export function gameRoutes(dir: string, runs: Runs | undefined, humanGames: HumanGames): Hono {
  async function find(id: string): Promise<Found> {
    const finished = runs || humanGames.current?.id === id ? humanGames.finished(id) : undefined;
    if (finished) return finished;
    const result = runs?.results().get(id);
    const owing = result && isScored(result.status) ? [] : ((await runs?.read()) ?? []);
    const holders = owing.flatMap((run) =>
      run.games.flatMap((game) => (game.id === id ? { run, game } : [])),
    );
    const { run, game } = holders.find((each) => each.run.driven) ?? holders[0] ?? {};
    const paths = gamePaths(dir, result ?? id);
    if (run && game && game.state !== "scored") {
      const note = statusNote(game, run);
      return { info: { ...statusRow(game), live: true, run: run.id, note }, paths };
    }
    // It may have been scored while the runs were being read.
    const ended = runs?.results().get(id);
    if (!ended)
      throw new WebError(
        "unknown_game",
        "This folder has no such game. Choose one under Runs.",
        404,
      );
    const live = !isScored(ended.status);
    const info = { ...resultRow(ended), live, run: null, note: resultNote(ended) };
    return { info, paths: gamePaths(dir, ended) };
  }

  /** A review takes seconds, and that of an ended game never changes. */
  const reviews = new Map<string, Review>();
  async function review(id: string): Promise<Review> {
    const { info, paths } = await find(id);
    if (info.live)
      throw new WebError("not_ended", "A game can be reviewed once it has ended.", 409);
    const [header = ""] = (await readFile(paths.record, "utf8")).trimStart().split("\n", 1);
    const { scenario } = parseRecordHeader(header, paths.record);
    const points = scenario.points ?? pointsTableOf(scenario.name);
    const made =
      reviews.get(id) ?? (await reviewRecord({ record: paths.record, side: info.side, points }));
    reviews.set(id, made);
    return made;
  }

  return new Hono()
    .get("/:id/review", async (c) => c.json(await review(c.req.param("id"))))
    .get("/:id", async (c) => c.json((await find(c.req.param("id"))).info))
    .get("/:id/record", async (c) => {
      const { paths } = await find(c.req.param("id"));
      return c.json(tail(paths.record, offsetOf(c)));
    })
    .get("/:id/transcript", async (c) => {
      const { paths } = await find(c.req.param("id"));
      const found = tail(paths.transcript, offsetOf(c), TRANSCRIPT_PIECE_BYTES);
      return c.json({
        ...found,
        lines: found.lines.map((line) => forReading(parseTranscriptEntry(line))),
      });
    })
    .get("/:id/turns.csv", async (c) => {
      const id = c.req.param("id");
      const { info, paths } = await find(id);
      const { lines } = tail(paths.transcript, 0);
      const own = parseTranscript(lines.join("\n")).entries.filter(
        ({ side }) => side === info.side,
      );
      const turns = own.flatMap((entry) => (entry.type === "turn_end" ? entry.metrics : []));
      const standings = new Map(
        own.flatMap((entry) =>
          entry.type === "turn_start" ? [[entry.turn, standing(entry.facts, info.side)]] : [],
        ),
      );
      const result = runs?.results().get(id);
      const prices = result && (await loadPrices([result.model], { dir }));
      c.header("content-type", "text/csv; charset=utf-8");
      const rows = turnRows(turns, result, prices).map((row) => ({
        ...row,
        standing: standings.get(Number(row.turn)) ?? null,
      }));
      return c.body(formatCsv(rows));
    });
}
