/** What names a game. */
import type { Scenario } from "@lgeneral-bench/scenarios";

/** `remote`, or a built-in player such as `cpu`, for each side: by id, or in order of play. */
export type Controls = Readonly<Record<string, string>> | readonly string[];

export interface GameOptions {
  scenario: Scenario;
  controls: Controls;
  /** A whole number from 0 to 2^53 - 1. The default is 1. */
  seed?: number;
  /**
   * The file, in a folder that exists, to which each order is appended before it is answered. If
   * it already holds this game, play goes on from its end; any other game in it is an error.
   */
  record?: string;
}
