/** A board as the public may see it, in LEADERBOARD.md and on the site. */
import {
  type Board,
  type BoardOptions,
  buildBoard,
  countedResults,
  type GameResult,
  type PriceTable,
} from "@lgeneral-bench/scorer";
import { z } from "zod";
import { Redactor } from "./redact.js";
import { DEFAULT_TITLE } from "./report.js";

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
  board: Board;
  /** Each game once, redacted. A game on a secret seed has a negative one. */
  results: GameResult[];
  prices: PriceTable;
  /** Whether the board differs from that of the results as they were. */
  redacted: boolean;
}

export function preparePublication(
  attempts: readonly GameResult[],
  options: BoardOptions = {},
  settings: Settings = settingsSchema.parse({ format: 1 }),
): Publication {
  const redactor = new Redactor(settings.seed_hash !== undefined && !settings.seed_revealed);
  const maintainers = new Set<GameResult>();
  const results = countedResults(attempts).map((result) => {
    const redacted = redactor.result(result);
    if (options.isMaintainerRun?.(result)) maintainers.add(redacted);
    return redacted;
  });
  const prices = Object.fromEntries(
    Object.entries(options.prices ?? {}).map(([model, price]) => [redactor.name(model), price]),
  );
  const isMaintainerRun = (result: GameResult): boolean => maintainers.has(result);
  const board = buildBoard(results, { ...options, prices, isMaintainerRun });
  const { title, seed_hash: seedHash } = settings;
  return { title, seedHash, board, results, prices, redacted: redactor.changedNames };
}
