/** How much of a game was luck, and where it was won or lost. docs/statistics.md gives the method. */

import type {
  CallOptions,
  Mistake,
  Review,
  ReviewMoment,
  ReviewTurn,
} from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import { analyzeInPool } from "./pool.js";
import { runEngine } from "./process.js";
import type { LuckRequest, Points, ReplayReport } from "./replay.js";

const MOST_MOMENTS = 3;

type Analysis = Extract<ReplayReport, { ok: true }> & {
  review:
    | { cannot_judge: string }
    | { mistake: Mistake | null }
    | {
        cannot_judge: null;
        start: number;
        turns: Omit<ReviewTurn, "play">[];
        moments: ReviewMoment[];
      };
};

async function analyze(
  request: LuckRequest & { review?: string },
  signal?: AbortSignal,
): Promise<Analysis> {
  // Only a process of its own can be cut short.
  const [report] = signal
    ? await runEngine<[ReplayReport]>("analyze", { records: [request] }, signal)
    : [await analyzeInPool<ReplayReport>(request)];
  if (report.ok) return report as Analysis;
  const { code, message, line } = report.error;
  const usage = code === "unknown_side" || code === "bad_job";
  const place = usage || line === 0 ? request.record : `${request.record}, line ${line}`;
  throw Object.assign(new CodedError(code, `${place}: ${message}.`), { usage });
}

export interface LuckOptions extends CallOptions {
  /** The path of a record, finished or not. */
  record: string;
  side: string;
  points?: Points | null;
}

/** The points that the dice of all sides' orders gave one side. Over many games they come to 0. */
export async function measureLuck({ record, side, points, signal }: LuckOptions): Promise<number> {
  const { luck } = await analyze({ record, points, luck: [side] }, signal);
  return luck?.[side] as number;
}

/**
 * Lets `master` play on from every turn many times, which takes a second or two. An operation is
 * judged by the solver instead.
 */
export async function reviewRecord({ record, side, points, signal }: LuckOptions): Promise<Review> {
  const { review, result } = await analyze({ record, points, luck: [], review: side }, signal);
  const finished = result !== null;
  if ("mistake" in review)
    return { side, cannot_judge: null, finished, mistake: review.mistake, turns: [], moments: [] };
  if (review.cannot_judge !== null)
    return { side, cannot_judge: review.cannot_judge, finished, turns: [], moments: [] };
  const { start } = review;
  const turns = review.turns.map((turn, index) => {
    const before = review.turns[index - 1]?.expected ?? start;
    return { ...turn, play: rounded(turn.expected - before - turn.luck) };
  });
  const end = turns.at(-1)?.expected ?? start;
  const luck = rounded(turns.reduce((sum, turn) => sum + turn.luck, 0));
  const play = rounded(end - start - luck);
  const own = rounded(turns.reduce((sum, turn) => sum + turn.own, 0));
  const error = rounded(Math.hypot(...turns.map((turn) => turn.error)));
  const moments = review.moments.sort((a, b) => b.cost - a.cost).slice(0, MOST_MOMENTS);
  return { side, cannot_judge: null, start, end, finished, play, luck, own, error, turns, moments };
}

/** To the engine's six places. */
function rounded(points: number): number {
  return Number(points.toFixed(6));
}
