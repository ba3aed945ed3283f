/** A game's review, as the launcher's `reviewRecord` gives it. All figures are one side's points. */
import type { Order } from "./types.js";

export type Review = JudgedReview | UnjudgedReview | OperationReview;

/** Of an operation, which the solver judges exactly. */
export interface OperationReview {
  side: string;
  cannot_judge: null;
  finished: boolean;
  /** Null if no order gave up the win. */
  mistake: Mistake | null;
  turns: [];
  moments: [];
}

/** The first order after which an operation could not be won, in every weather still possible. */
export interface Mistake {
  turn: number;
  /** How many of the record's steps had been played when that turn began. */
  step: number;
  /** The turn's orders as far as the fatal one, which is the last, and may be `end_turn`. */
  played: Order[];
  /** From the position at `step`, the orders of each turn to a win, without `end_turn`. */
  line: Order[][];
  /** The type of the unit that the line has bought, if any. */
  bought: string | null;
}

/** Of a scenario that is too unlike those that `master` learned on. */
export interface UnjudgedReview {
  side: string;
  /** Why, as a clause such as "it has ships". */
  cannot_judge: string;
  finished: boolean;
  turns: [];
  moments: [];
}

/** What is expected is what the side would get if both sides played on as `master` does. */
export interface JudgedReview {
  side: string;
  cannot_judge: null;
  /** Expected before the first order. */
  start: number;
  /** The game's points; for an unfinished one, those expected where its record stops. */
  end: number;
  finished: boolean;
  /** The sums over all turns: `start + play + luck = end`. */
  play: number;
  luck: number;
  /** The part of `play` that came of the side's own orders, and how far that may be off. */
  own: number;
  error: number;
  turns: ReviewTurn[];
  /** The side's costliest turns, worst first: at most three, each with a cost beyond its error. */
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
  /** The part of `play` that came of the side's own orders, and how far that may be off. */
  own: number;
  error: number;
}

export interface ReviewMoment {
  turn: number;
  /** How many of the record's steps had been played when the side began to move. */
  step: number;
  /** How many points more `master` would have expected from the turn, luck aside. */
  cost: number;
  error: number;
  /** Each list starts from the position at `step`, and leaves out `end_turn`. */
  played: Order[];
  /** The orders of `master`, from the side's view and with the game's own dice. */
  suggested: Order[];
  /** The side's units that were then waiting to be deployed. */
  reserve: { id: number; type: string }[];
}

/** What a review comes to, in a sentence or two. */
export function reviewVerdict(review: Review): string {
  if (review.cannot_judge !== null)
    return `This game cannot be judged, because ${review.cannot_judge}.`;
  if ("mistake" in review) {
    if (review.mistake)
      return `The operation could be won until turn ${review.mistake.turn}, when an order made that impossible.`;
    return `No order gave up the win${review.finished ? "" : ": it could still be won where the record stops"}.`;
  }
  const { own, error, moments } = review;
  const sum = `${Math.abs(own).toFixed(2)} ± ${error.toFixed(2)} points`;
  const overall =
    Math.abs(own) <= error
      ? `In all, its own orders cannot be told from those of master, to within ${error.toFixed(2)} points.`
      : `In all, its own orders ${own < 0 ? "lost" : "gained"} ${sum} beside those of master.`;
  return moments.length > 0 ? overall : `${overall} No single turn lost more than its error.`;
}
