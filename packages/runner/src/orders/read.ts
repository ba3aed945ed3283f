/**
 * One side's orders in a stored game: what it saw and was offered as it gave each, and what came of
 * it. The record has the orders and the views, the engine the offers, and the transcript the refusals.
 */
import {
  advancePosition,
  type Order,
  type Position,
  type RecordHeader,
  startPosition,
} from "@lgeneral-bench/client";
import { CodedError, errorCode, errorMessage } from "@lgeneral-bench/core";
import { type Offer, readOffers } from "@lgeneral-bench/launcher/internal";
import type { GameResult } from "@lgeneral-bench/scorer";
import { countRefused } from "@lgeneral-bench/scorer/internal";
import { gamePaths } from "../folder/paths.js";
import { readRecord, readTranscript } from "../folder/read.js";
import { type RefusedOrder, refusedOrders } from "./refusals.js";

export interface GivenOrder {
  action: Order;
  offer: Offer;
  /** The side's own view. `before.step` is the order's place in the record. */
  before: Position;
  after: Position;
}

export interface GameOrders {
  game: GameResult;
  scenario: RecordHeader["scenario"];
  accepted: GivenOrder[];
  /** Null if some were refused and the game has no transcript, as in a submission. */
  refused: RefusedOrder[] | null;
}

export interface OrderOptions {
  /** Is told of each game that is left out, because its record is missing or cannot be replayed. */
  warn?: ((message: string) => void) | undefined;
}

/** The engine replays the next games while this process reads one. */
const GAMES_AT_ONCE = 8;
/** What is wrong with one game's files, as opposed to the engine or the machine. */
const DAMAGE =
  /^(no_record|bad_id|bad_record|bad_transcript|record_|wrong_|illegal_order|unknown_side)/;

async function readGameOrders(dir: string, game: GameResult): Promise<GameOrders> {
  const path = gamePaths(dir, game).record;
  const record = readRecord(dir, game);
  if (!record) throw new CodedError("no_record", `${path} is missing.`);
  const offers = await readOffers(path, game.side);
  const positions = [startPosition(record.header, game.side)];
  const accepted: GivenOrder[] = [];
  for (const step of record.steps) {
    const before = positions.at(-1) as Position;
    const after = advancePosition(before, step);
    positions.push(after);
    const offer = step.side === game.side && offers[accepted.length];
    if (offer) accepted.push({ action: step.action, offer, before, after });
  }
  const read = { game, scenario: record.header.scenario, accepted };
  if (countRefused(game.metrics) === 0) return { ...read, refused: [] };
  const { entries } = readTranscript(dir, game);
  const own = entries.filter((entry) => entry.side === game.side);
  return { ...read, refused: own.length > 0 ? refusedOrders(own, record, positions) : null };
}

/** Reads each game's orders and keeps only what `digest` makes of them, in the games' order. */
export async function digestGames<T>(
  dir: string,
  games: readonly GameResult[],
  digest: (orders: GameOrders) => T,
  { warn }: OrderOptions,
): Promise<Map<GameResult, T>> {
  const digests = new Map<GameResult, T>();
  const waiting = games.values();
  const work = async (): Promise<void> => {
    for (const game of waiting) {
      try {
        digests.set(game, digest(await readGameOrders(dir, game)));
      } catch (error) {
        if (!DAMAGE.test(errorCode(error) ?? "")) throw error;
        warn?.(`Game ${game.id} is left out. ${errorMessage(error)}`);
      }
    }
  };
  await Promise.all(Array.from({ length: GAMES_AT_ONCE }, work));
  return new Map(
    games.flatMap((game) => (digests.has(game) ? [[game, digests.get(game) as T]] : [])),
  );
}
