/** What whoever pays is asked before each request, and told after it. All of it is plain JSON. */
import type { Tokens } from "@lgeneral-bench/scorer";

/** The most tokens that a request can be billed for. */
export interface Bound {
  input: number;
  /** If it is sent as the entry has it; null where only the server knows its limit. */
  output: number | null;
  /** With less output than this, it is not worth sending. */
  least: number;
}

export interface Charge {
  /** As the server reported them. */
  tokens: Tokens;
  /** Our own count, where the request may have been billed and the server gave no final one. */
  counted?: { input: number; output: number };
  /** `cut`: it reached the output that was allowed, so it is not played but asked for again. */
  ending: "whole" | "cut" | "failed";
}

/** Covers every request of one call: retries and probes too. They are made one at a time. */
export interface Meter {
  /**
   * Waits until the request may go, and gives the output tokens that it may take; null if there is
   * no budget. It rejects only once the call's `signal` is aborted.
   */
  allow(bound: Bound): Promise<number | null>;
  /** Follows each `allow`, whatever came of the request. */
  charge(charge: Charge): void;
}
