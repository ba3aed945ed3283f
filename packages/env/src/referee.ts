/**
 * Judges one turn of one side: answers its calls, counts them, and applies the limits. All that it
 * knows comes through `add`, so a turn that is taken up from stored facts meets the same limits at
 * the same points.
 */

import type { Tokens, TurnMetrics } from "@lgeneral-bench/scorer";
import {
  AGENT_FAILED,
  addTokens,
  emptyTurnMetrics,
  type TurnEnding,
  withRetries,
} from "@lgeneral-bench/scorer/internal";
import { type Call, type CallContext, type CallResult, playCall } from "./calls.js";
import type { Foresight } from "./foresight.js";
import { TURN_LIMITS } from "./limits.js";
import { REMINDERS } from "./prompt/guide.js";
import type { Seat } from "./seat.js";

interface ReplyFact {
  type: "reply";
  content: readonly { type: string }[];
  stop?: "done" | "length" | "refusal";
  tokens?: Tokens;
  seconds?: number;
  recovered?: number;
  /** With either, only its tokens count, unless it ran on to a limit: that is a reply with no call. */
  discarded?: string;
  aside?: boolean;
}

/** What happens in a turn. The harness's transcript entries have these shapes. */
export type TurnFact =
  | ReplyFact
  /** With `seconds`, the call is a reply by itself. */
  | { type: "call"; name: string; arguments?: unknown; seconds?: number }
  | ({ type: "result" } & CallResult)
  | { type: "notice"; code: string; seconds?: number };

export interface RefereeOptions {
  /** 0 is the deployment turn. */
  number: number;
  /** How many units the side had as the turn began. */
  units: number;
  /** Whether limits end the turn. */
  limits: boolean;
}

/** Plays a call. The default knows the three tools. */
export type Play = (call: Call, context: CallContext) => Promise<CallResult>;

export class Referee {
  readonly number: number;
  /** Set once a call, a limit or the clock has ended the turn. */
  ending: TurnEnding | undefined;
  /** The player's time since the turn began, or since its first time limit. */
  seconds = 0;
  readonly #seat: Seat;
  readonly #options: RefereeOptions;
  #metrics: TurnMetrics;
  #plan: Foresight;
  /** The calls made since the state last changed. */
  #calls = new Set<string>();
  #counts = { repliesWithoutCall: 0, idleReplies: 0, timeLimits: 0 };
  /** The turn has stopped by the player's own doing, which must not get it out of the timing. */
  #isOwnFault = false;
  /** The reply in hand. */
  #reply = { isAlone: false, isSilent: false, stop: "done", isCutShort: false, isRepeat: false };

  constructor(seat: Seat, options: RefereeOptions) {
    this.#seat = seat;
    this.#options = options;
    this.number = options.number;
    this.#metrics = emptyTurnMetrics(options.number);
    this.#plan = { state: seat.state, events: [] };
  }

  /** Whether an order of this turn has been accepted. */
  get isUnderWay(): boolean {
    return this.#metrics.orders > 0;
  }

  add(fact: TurnFact): void {
    if (fact.type === "reply") this.#addReply(fact);
    else if (fact.type === "call") this.#addCall(fact);
    else if (fact.type === "result") this.#addResult(fact);
    else this.#addNotice(fact);
  }

  /** Plays the call that was last added. Its result is to be added in turn. */
  async answer(call: Call, play: Play = playCall): Promise<CallResult> {
    const { isAlone, isCutShort, isRepeat } = this.#reply;
    const result = await play(call, { seat: this.#seat, plan: this.#plan, held: isCutShort });
    if (isRepeat) result.repeat = true;
    if (isAlone && result.orders === 0 && this.#isIdle()) result.text += `\n${REMINDERS.idle}`;
    return result;
  }

  /** Applies the limits once a reply's calls are all played, and gives any reminder that is due. */
  endReply(): string | undefined {
    if (this.#options.limits) this.ending ??= this.#limit();
    if (this.ending) return undefined;
    const { isSilent, stop } = this.#reply;
    const silence = stop === "length" ? REMINDERS.length : REMINDERS.noCall;
    if (!isSilent) return this.#isIdle() ? REMINDERS.idle : undefined;
    return this.#isIdle() ? `${silence} ${REMINDERS.idle}` : silence;
  }

  /** A turn that nothing has ended was given up by its player. */
  metrics(): TurnMetrics {
    const seconds = Math.round(this.#metrics.seconds * 1000) / 1000;
    return { ...this.#metrics, seconds, ending: this.ending ?? "no_tool_calls" };
  }

  /** The same turn, for a copy of the seat. */
  copy(seat: Seat): Referee {
    const copy = new Referee(seat, this.#options);
    copy.ending = this.ending;
    copy.seconds = this.seconds;
    copy.#metrics = { ...this.#metrics, refused: { ...this.#metrics.refused } };
    copy.#calls = new Set(this.#calls);
    copy.#counts = { ...this.#counts };
    return copy;
  }

  #isIdle(): boolean {
    return (
      this.#options.limits && this.#counts.idleReplies === TURN_LIMITS.idleRepliesBeforeReminder
    );
  }

  #limit(): TurnEnding | undefined {
    const { repliesWithoutCall, idleReplies } = this.#counts;
    if (repliesWithoutCall >= TURN_LIMITS.repliesWithoutCall)
      return this.#reply.stop === "refusal" ? "refusal" : "no_tool_calls";
    if (idleReplies >= TURN_LIMITS.idleReplies) return "stalled";
    const most = TURN_LIMITS.replies + TURN_LIMITS.repliesPerUnit * this.#options.units;
    return this.#metrics.steps >= most ? "step_limit" : undefined;
  }

  #addReply({ content, stop = "done", tokens, seconds = 0, ...reply }: ReplyFact): void {
    if (tokens) this.#metrics.tokens = addTokens(this.#metrics.tokens, tokens);
    if (reply.aside || (reply.discarded && stop !== "length")) return;
    const isSilent = Boolean(reply.discarded) || !content.some((part) => part.type === "toolCall");
    this.#beginReply(seconds, { isAlone: false, isSilent, stop });
    this.#metrics.recovered += reply.recovered ?? 0;
    if (isSilent) this.#counts.repliesWithoutCall++;
    if (!reply.discarded) return;
    this.#isOwnFault = true;
    this.endReply();
  }

  #addCall({ name, arguments: args, seconds }: Extract<TurnFact, { type: "call" }>): void {
    if (seconds !== undefined)
      this.#beginReply(seconds, { isAlone: true, isSilent: false, stop: "done" });
    this.#metrics.calls++;
    const key = name + JSON.stringify(args);
    this.#reply.isRepeat = this.#calls.has(key);
    this.#calls.add(key);
  }

  #addResult({ orders, refusal, repeat, cut_short, ending }: CallResult): void {
    const metrics = this.#metrics;
    metrics.orders += orders;
    if (orders > 0) {
      this.#counts.idleReplies = 0;
      this.#calls.clear();
    }
    if (refusal) metrics.refused[refusal.code] = (metrics.refused[refusal.code] ?? 0) + 1;
    if (refusal?.unseen) metrics.refused_unseen++;
    if (repeat) metrics.repeats++;
    if (cut_short) this.#reply.isCutShort = true;
    this.ending ??= ending;
    if (this.#reply.isAlone) this.endReply();
  }

  #addNotice({ code, seconds = 0 }: Extract<TurnFact, { type: "notice" }>): void {
    this.#metrics.seconds += seconds;
    if (code === "resumed") {
      this.#metrics.interrupted ||= !this.#isOwnFault;
      this.#isOwnFault = false;
      return;
    }
    this.#metrics.retries = withRetries(this.#metrics.retries, { [code]: 1 });
    if (code === AGENT_FAILED) this.#isOwnFault = true;
    if (code !== "time_limit") return;
    this.seconds = 0;
    if (++this.#counts.timeLimits >= TURN_LIMITS.timeLimits) this.ending ??= "time_limit";
  }

  /** A reply's orders are all planned on the state as it is now. */
  #beginReply(seconds: number, kind: { isAlone: boolean; isSilent: boolean; stop: string }): void {
    this.#isOwnFault = false;
    this.#metrics.steps++;
    this.#metrics.seconds += seconds;
    this.seconds += seconds;
    this.#counts.idleReplies++;
    const { isAlone, isSilent, stop } = kind;
    this.#reply = { isAlone, isSilent, stop, isCutShort: false, isRepeat: false };
    this.#plan = { state: this.#seat.state, events: [] };
  }
}
