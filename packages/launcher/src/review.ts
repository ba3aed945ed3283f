/** Where a game was won or lost, and how much of it was luck. docs/luck.md gives the method. */
import type { CallOptions, Review, ReviewMoment } from "@lgeneral-bench/client";
import { runEngine } from "./process.js";

const MOST_MOMENTS = 3;
/** A smaller cost is within the noise of its estimate. */
const LEAST_COST = 0.02;

/** By the label of a result, as in the scorer. A label that it lacks gives 1 and 0. */
export type Points = Readonly<Record<string, { won: number; lost: number }>>;

export interface ReviewOptions extends CallOptions {
  /** The path of a record, finished or not. */
  record: string;
  side: string;
  points?: Points | null;
}

/** Plays each of the side's turns again with `search`, so it takes up to a few seconds. */
export async function reviewRecord(options: ReviewOptions): Promise<Review> {
  const { record, side, points, signal } = options;
  const review = await runEngine<Review>("review", { record, side, points }, signal);
  return { ...review, moments: costliest(review.moments) };
}

function costliest(moments: readonly ReviewMoment[]): ReviewMoment[] {
  const costly = moments.filter(({ cost }) => cost >= LEAST_COST);
  return costly.sort((a, b) => b.cost - a.cost).slice(0, MOST_MOMENTS);
}
