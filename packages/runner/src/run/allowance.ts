/** How much output a budget allows one request. */
import type { Bound } from "@lgeneral-bench/models/internal";
import type { Price } from "@lgeneral-bench/scorer/internal";
import { type Habits, worstCost } from "../folder/charges.js";

/**
 * A request that ends with no counts is charged all that it was allowed, and what it holds is kept
 * from the others. So it gets ample room, and not all that is left: this many times the model's
 * longest reply, or this many tokens, or this share of what is left, whichever is most.
 */
const AMPLE = { times: 4, tokens: 8192, share: 0.005 };
/** Where a server's own limit is unknown, a share of a large budget must not run far past it. */
const LIKELY_LIMIT = 16_384;
/** The last of a budget is kept back only up to this share, however long a reply has been. */
const KEPT_BACK = 0.1;
/** A request may cost this many times one that has passed its bound. */
const OVERRUN_MARGIN = 2;
/** A server may ignore the limit on output, and write this much unseen. */
const UNCHECKED_OUTPUT = 32_768;

export interface Purse {
  /** In dollars: the budget, and what is neither charged nor held. */
  budget: number;
  left: number;
  price: Price;
  habits: Habits;
}

export interface Allowance {
  /** Output tokens. */
  output: number;
  /** The least to set aside, whatever those tokens cost. */
  dollars: number;
  /** False if this is all that is left, and less than the request should have. */
  ample: boolean;
}

/** Undefined if too little is left. */
export function allowance(
  bound: Bound,
  { budget, left, price, habits }: Purse,
): Allowance | undefined {
  const prompt = worstCost({ input: bound.input, output: 0 }, price);
  const perToken = worstCost({ input: bound.input, output: 1 }, price) - prompt;
  const tokensFor = (dollars: number): number =>
    perToken > 0 ? Math.floor(dollars / perToken) : Number.POSITIVE_INFINITY;
  const most = bound.output ?? Number.POSITIVE_INFINITY;

  const share = Math.min(tokensFor(AMPLE.share * left), bound.output ?? LIKELY_LIMIT);
  const room = Math.max(
    AMPLE.times * habits.longest,
    habits.silent ? 0 : Math.max(AMPLE.tokens, share),
  );
  const wanted = Math.min(most, bound.least + room);
  const usual = Math.min(habits.longest, tokensFor(KEPT_BACK * budget));
  const least = Math.min(most, Math.max(bound.least, usual));
  const output = Math.min(wanted, tokensFor(left - prompt));
  const dollars = OVERRUN_MARGIN * habits.overrun;
  if (output < least || Math.max(prompt, dollars) > left) return undefined;
  return { output, dollars, ample: output === wanted };
}

/** Whether what is left would cover this many requests at once, were the limits on output ignored. */
export function coversUnchecked(requests: number, { left, price }: Purse): boolean {
  return requests * worstCost({ input: 0, output: UNCHECKED_OUTPUT }, price) <= left;
}
