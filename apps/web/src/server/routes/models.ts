/** The leaderboard, and how each entry behaves. */

import { isDeepStrictEqual } from "node:util";
import { PROMPT_HASH } from "@lgeneral-bench/harness";
import { pricesOf } from "@lgeneral-bench/publish";
import type { GameStatus } from "@lgeneral-bench/runner/folder";
import { readSkills } from "@lgeneral-bench/runner/internal/orders";
import {
  buildBoard,
  type GameResult,
  type Leaderboard,
  type NamedEntry,
  type PriceTable,
} from "@lgeneral-bench/scorer";
import {
  describeSettings,
  entryKey,
  type GameMetrics,
  isReferenceModel,
  nameEntries,
  type PlayerVersions,
  sumGames,
} from "@lgeneral-bench/scorer/internal";
import { Hono } from "hono";
import type { ComparisonRow, ModelsView, ModelView } from "../../contract.js";
import { WebError } from "../errors.js";
import { resultRow, statusRow } from "../rows.js";
import type { Runs } from "../runs.js";

interface EntryGames {
  named: NamedEntry;
  saved: GameResult[];
  running: GameStatus[];
}

/** A game that has begun and has no score counts as running. Dry runs are left out. */
async function gamesByEntry(runs: Runs): Promise<EntryGames[]> {
  const begun = (await runs.read())
    .flatMap(({ games }) => games)
    .filter(({ state, turn, server }) => state !== "scored" && turn > 0 && server !== "dry-run");
  // A run's status names no versions, and whatever is being played reads today's prompt.
  const versionsOf = ({ id, model }: (typeof begun)[number]): PlayerVersions =>
    runs.results().get(id)?.versions ?? { prompt: isReferenceModel(model) ? null : PROMPT_HASH };
  const running = new Map(begun.map((game) => [game.id, { ...game, versions: versionsOf(game) }]));
  const saved = [...runs.results().values()].filter(
    ({ id, dry_run }) => !dry_run && !running.has(id),
  );
  const names = nameEntries([...saved, ...running.values()]);
  const entries = new Map(
    [...names].map(([key, named]): [string, EntryGames] => [
      key,
      { named, saved: [], running: [] },
    ]),
  );
  for (const game of saved) entries.get(entryKey(game))?.saved.push(game);
  for (const game of running.values()) entries.get(entryKey(game))?.running.push(game);
  return [...entries.values()];
}

async function entryGames(runs: Runs, id: string): Promise<EntryGames> {
  const found = (await gamesByEntry(runs)).find(({ named }) => named.id === id);
  if (found) return found;
  throw new WebError(
    "unknown_entry",
    "This folder has no games of that entry. Choose one under Models.",
    404,
  );
}

function comparisonRow({ named, saved, running }: EntryGames): ComparisonRow {
  const metrics = [...saved, ...running].flatMap((game): GameMetrics[] =>
    game.metrics ? [game.metrics] : [],
  );
  return {
    id: named.id,
    name: named.name,
    saved: saved.length,
    running: running.length,
    totals: sumGames(metrics),
  };
}

export function modelRoutes(dir: string, runs: Runs): Hono {
  /** The page asks every few seconds, and scoring a large folder would hold up the runs. */
  let last: { results: GameResult[]; prices: PriceTable; board: Leaderboard } | undefined;
  async function board(): Promise<Leaderboard> {
    const results = [...runs.results().values()];
    const prices = await pricesOf(dir, results);
    if (!last || !isDeepStrictEqual([last.results, last.prices], [results, prices]))
      last = { results, prices, board: buildBoard(results, { prices }) };
    return last.board;
  }

  return new Hono()
    .get("/", async (c) => {
      const { divisions, practical_weights } = await board();
      const comparison = (await gamesByEntry(runs))
        .filter(({ named }) => named.kind !== "reference")
        .map(comparisonRow);
      return c.json({ divisions, practical_weights, comparison } satisfies ModelsView);
    })
    .get("/:id/skills", async (c) => {
      const { saved } = await entryGames(runs, c.req.param("id"));
      const among = [...runs.results().values()];
      return c.json(await readSkills(dir, saved, { among, quick: true }));
    })
    .get("/:id", async (c) => {
      const found = await entryGames(runs, c.req.param("id"));
      const prices = await pricesOf(dir, found.saved);
      const games = [
        ...found.running.map(statusRow),
        ...found.saved.map((game) => resultRow(game, prices)),
      ];
      const settings = describeSettings(found.named.entry);
      return c.json({ named: found.named, settings, games } satisfies ModelView);
    });
}
