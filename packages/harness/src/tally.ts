/**
 * Counts a turn from its transcript entries, and applies the protocol's limits. A turn that is
 * taken up again is counted from the same entries, so it meets the same limits at the same points.
 */

import { LIMITS } from "@lgeneral-bench/env";
import {
  addTokens,
  emptyTurnMetrics,
  type TurnEnding,
  type TurnMetrics,
} from "@lgeneral-bench/scorer";
import type { EntryOf, TranscriptEntry } from "./transcript.js";

export class Tally {
  readonly #metrics: TurnMetrics;
  #maxReplies: number = LIMITS.replies;
  #repliesWithoutCall = 0;
  #lastRefused = false;
  #timeLimits = 0;
  /** The calls made since the state last changed. */
  readonly #calls = new Set<string>();
  /** Replies running with no accepted order. */
  idleReplies = 0;
  /** Whether the context has been full since the last accepted order. */
  contextWasFull = false;
  /** The agent's time since the turn began, or since its first time limit. */
  clock = 0;
  /** Set once a call or the clock has ended the turn. */
  ending: TurnEnding | undefined;
  /** Whether the last call was a repeat. */
  repeated = false;
  /** Whether a call of the current reply did less than it asked for. */
  cutShort = false;

  constructor(turn: number) {
    this.#metrics = emptyTurnMetrics(turn);
  }

  add(entry: TranscriptEntry): void {
    if (entry.type === "turn_start") this.#maxReplies += LIMITS.repliesPerUnit * entry.units;
    else if (entry.type === "reply") this.#addReply(entry);
    else if (entry.type === "call") this.#addCall(entry);
    else if (entry.type === "result") this.#addResult(entry);
    else if (entry.type === "notice") this.#addNotice(entry);
  }

  /** The limit that has been reached, if any. It is asked once a reply's calls are all played. */
  limit(): TurnEnding | undefined {
    if (this.#repliesWithoutCall >= LIMITS.repliesWithoutCall) {
      return this.#lastRefused ? "refusal" : "no_tool_calls";
    }
    if (this.idleReplies >= LIMITS.idleReplies) return "stalled";
    return this.#metrics.steps >= this.#maxReplies ? "step_limit" : undefined;
  }

  metrics(ending: TurnEnding): TurnMetrics {
    const seconds = Math.round(this.#metrics.seconds * 1000) / 1000;
    return { ...this.#metrics, seconds, ending };
  }

  #addReply(reply: EntryOf<"reply">): void {
    this.#metrics.tokens = addTokens(this.#metrics.tokens, reply.tokens);
    if (reply.discarded) return;
    this.#addStep(reply.seconds);
    this.#metrics.recovered += reply.recovered;
    this.#lastRefused = reply.stop === "refusal";
    if (!reply.content.some((part) => part.type === "toolCall")) this.#repliesWithoutCall++;
  }

  #addCall(call: EntryOf<"call">): void {
    // Where the harness sees no replies, each call stands for one.
    if (call.seconds !== undefined) this.#addStep(call.seconds);
    this.#metrics.calls++;
    const key = JSON.stringify([call.name, call.arguments]);
    this.repeated = this.#calls.has(key);
    this.#calls.add(key);
  }

  #addResult({ orders, refusal, repeat, cut_short, ending }: EntryOf<"result">): void {
    const metrics = this.#metrics;
    metrics.orders += orders;
    if (orders > 0) {
      this.idleReplies = 0;
      this.contextWasFull = false;
      this.#calls.clear();
    }
    if (refusal) metrics.refused[refusal.code] = (metrics.refused[refusal.code] ?? 0) + 1;
    if (refusal?.unseen) metrics.refused_unseen++;
    if (repeat) metrics.repeats++;
    this.cutShort ||= cut_short ?? false;
    this.ending ??= ending;
  }

  #addNotice({ code, seconds = 0 }: EntryOf<"notice">): void {
    this.#metrics.seconds += seconds;
    if (code === "resumed") this.#metrics.interrupted = true;
    if (code === "context_full") this.contextWasFull = true;
    if (code !== "time_limit") return;
    this.#metrics.interrupted = true;
    this.clock = 0;
    if (++this.#timeLimits >= LIMITS.timeLimits) this.ending ??= "time_limit";
  }

  #addStep(seconds: number): void {
    this.#metrics.steps++;
    this.#metrics.seconds += seconds;
    this.clock += seconds;
    this.idleReplies++;
    this.cutShort = false;
  }
}
