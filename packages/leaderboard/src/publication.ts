/** A board as the public may see it, in LEADERBOARD.md and on the site. */
import {
  type BoardOptions,
  buildBoard,
  countedResults,
  type GameResult,
  type Leaderboard,
  type PriceTable,
} from "@lgeneral-bench/scorer";
import { z } from "zod";
import { Redactor } from "./redact.js";
import { DEFAULT_TITLE } from "./report.js";
import { isConcealed } from "./wording.js";

export const SETTINGS_FILE = "board.json";

export const settingsSchema = z.strictObject({
  format: z.literal(1),
  title: z.string().min(1).default(DEFAULT_TITLE),
  /** The results folder, from this one, that holds only games which the maintainer played. */
  maintainer_dir: z.string().min(1).optional(),
  /** The hash of a secret seed. Until it is revealed, its games' seeds, ids and replays are held back. */
  seed_hash: z.string().min(1).optional(),
  seed_revealed: z.boolean().default(false),
});
export type Settings = z.infer<typeof settingsSchema>;

export interface Publication {
  title: string;
  seedHash: string | undefined;
  board: Leaderboard;
  /** Each game once, redacted. A game on a secret seed has a negative one. */
  results: GameResult[];
  prices: PriceTable;
  /** By public id, the id in the results folder, where the two differ. */
  storedIds: ReadonlyMap<string, string>;
  /** Whether the board differs from that of the results as they were. */
  redacted: boolean;
  /** How many games were left out as dry runs. */
  dryRuns: number;
}

export interface PublicationOptions extends BoardOptions {
  /** The runner's. An id follows from its players' names, so a redacted game needs a new one to verify. */
  gameId?: (game: GameResult) => string;
}

/** By stored id. A wrong id stays wrong, and a secret one hidden. */
function newIds(
  games: readonly GameResult[],
  redactor: Redactor,
  { gameId }: PublicationOptions,
): Map<string, string> {
  const ids = new Map<string, string>();
  if (!gameId) return ids;
  for (const game of games) {
    const redacted = redactor.result(game);
    if (redacted !== game && redacted.id === game.id && gameId(game) === game.id)
      ids.set(game.id, gameId(redacted));
  }
  return ids;
}

/** The game under another id, and with the record that it shares under another too. */
export function withIds(game: GameResult, ids: ReadonlyMap<string, string>): GameResult {
  const id = ids.get(game.id);
  return id ? { ...game, id, record: game.record && (ids.get(game.record) ?? game.record) } : game;
}

export function preparePublication(
  attempts: readonly GameResult[],
  options: PublicationOptions = {},
  settings: Settings = settingsSchema.parse({ format: 1 }),
): Publication {
  const redactor = new Redactor(settings.seed_hash !== undefined && !settings.seed_revealed);
  const maintainers = new Set<GameResult>();
  const counted = countedResults(attempts);
  const publicIds = newIds(counted, redactor, options);
  const results = counted.map((result) => {
    const redacted = withIds(redactor.result(result), publicIds);
    if (options.isMaintainerRun?.(result)) maintainers.add(redacted);
    return redacted;
  });
  const prices = Object.fromEntries(
    Object.entries(options.prices ?? {}).map(([model, price]) => [redactor.name(model), price]),
  );
  const isMaintainerRun = (result: GameResult): boolean => maintainers.has(result);
  const board = buildBoard(results, { ...options, prices, isMaintainerRun });
  const storedIds = new Map([...publicIds].map(([stored, id]) => [id, stored]));
  const { title, seed_hash: seedHash } = settings;
  const dryRuns = new Set(attempts.filter((game) => game.dry_run).map(({ id }) => id)).size;
  const redacted = redactor.changedNames;
  return { title, seedHash, board, results, prices, storedIds, redacted, dryRuns };
}

/** The games whose records the site may tell of, with their public names and their ids in the folder. */
export function storedGames({ results, storedIds }: Publication): GameResult[] {
  return results.filter(({ seed }) => !isConcealed(seed)).map((game) => withIds(game, storedIds));
}
