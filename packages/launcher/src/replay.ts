/** Checks records by playing them again. */
import type { CallOptions, Result } from "@lgeneral-bench/client";
import { runEngine } from "./process.js";

/** By the label of a result, as in the scorer. A label that it lacks gives 1 and 0. */
export type Points = Readonly<Record<string, { won: number; lost: number }>>;

/** A record whose replay is also to measure the luck of some sides, as `measureLuck` does. */
export interface LuckRequest {
  record: string;
  points?: Points | null;
  luck: readonly string[];
  /** The value function to measure it by, as in a result's `versions.luck`. By default the latest. */
  luck_version?: number | undefined;
  /** For a record of an earlier version of a built-in player: its orders need only be legal. */
  trust_players?: boolean;
}

export type ReplayReport =
  | {
      ok: true;
      seed: number;
      controls: Record<string, string>;
      rules_version: number;
      /** How many orders were given, by all sides. */
      orders: number;
      /** Of the last position. */
      hash: string;
      /** Null if the record stops before the game's end. */
      result: Result | null;
      /** By side, if any was asked for. */
      luck?: Record<string, number>;
    }
  | {
      ok: false;
      /** The first fault. `line` counts from 1, and is 0 if the file could not be read. */
      error: { code: string; message: string; line: number };
    };

/**
 * Replays each file, all in one process, and answers in the same order. It checks that every order
 * is legal, that a built-in player's is the one it would give, and that every hash, event and view
 * is the one that the rules give. Whether the header names the right game is the caller's to check.
 */
export function replayRecords(
  records: readonly (string | LuckRequest)[],
  { signal }: CallOptions = {},
): Promise<ReplayReport[]> {
  return runEngine("replay", { records }, signal);
}
