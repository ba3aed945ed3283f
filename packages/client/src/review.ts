/** A game's review, as the launcher's `reviewRecord` gives it. All figures are one side's points. */
import type { Action } from "./types.js";

export interface Review {
  side: string;
  /** Expected before the first order. */
  start: number;
  /** The game's points; for an unfinished one, those expected where its record stops. */
  end: number;
  finished: boolean;
  /** The sums over all turns: `start + play + luck = end`. */
  play: number;
  luck: number;
  turns: ReviewTurn[];
  /** The side's costliest turns, worst first: at most three, and none if it kept up. */
  moments: ReviewMoment[];
}

export interface ReviewTurn {
  turn: number;
  /** How many of the record's steps had been played when the turn ended. */
  step: number;
  /** The points expected then. */
  expected: number;
  /** The change over the turn, split into what both sides' orders did and what the dice did. */
  play: number;
  luck: number;
}

export interface ReviewMoment {
  turn: number;
  /** How many of the record's steps had been played when the side began to move. */
  step: number;
  /** How many points more `search` would have expected from the turn, luck aside. */
  cost: number;
  /** Each list starts from the position at `step`, and leaves out `end_turn`. */
  played: Action[];
  /** The orders of `search`, from the side's view and with the game's own dice. */
  suggested: Action[];
}
