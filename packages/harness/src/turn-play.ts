/**
 * The course of one turn: its calls in order, its clock and its end. Everything is stored before it
 * takes effect, so a turn can be built again from its entries and go on.
 */
import { type AwakeTimer, setAwakeTimeout } from "@lgeneral-bench/core";
import type { Call } from "@lgeneral-bench/env";
import {
  type CallResult,
  type Play,
  Referee,
  type Seat,
  TURN_OVER,
} from "@lgeneral-bench/env/internal";
import type { TurnMetrics } from "@lgeneral-bench/scorer";
import type { Agent } from "./agent.js";
import type { Journal, TurnDraft } from "./journal.js";
import type { Ledger } from "./ledger.js";
import { Stopwatch } from "./stopwatch.js";
import type { TranscriptEntry } from "./transcript.js";
import type { GatePoint } from "./types.js";

/** A side that an agent plays, and what is kept for it from turn to turn. */
export interface AgentSide {
  agent: Agent;
  seat: Seat;
  ledger: Ledger;
  journal: Journal;
  turnSeconds: number | null;
  signal?: AbortSignal;
  gate(at: GatePoint): Promise<void>;
}

/** The name in a transcript of an order list that a program sent as JSON. */
export const REST_CALL = "POST /action";

/** Made once: a reason of its own for each turn would cost a stack trace. */
const ENDED = new DOMException(TURN_OVER.text, "AbortError");
const LOST = "The game was interrupted during this call. Call get_state to see what was played.";

export class TurnPlay {
  readonly referee: Referee;
  readonly stopwatch = new Stopwatch();
  readonly #stop = new AbortController();
  readonly #interrupt = (): void => this.#stop.abort(this.side.signal?.reason);
  #calls: Promise<unknown> = Promise.resolve();
  #failure: { error: unknown } | undefined;
  #alarm: AwakeTimer | undefined;

  /** The turn's `turn_start`, and whatever followed it, must be in the ledger. */
  constructor(
    readonly side: AgentSide,
    readonly number: number,
  ) {
    const [start] = side.ledger.open;
    const units = start?.type === "turn_start" ? start.units : 0;
    this.referee = new Referee(side.seat, { number, units, limits: true });
    for (const entry of side.ledger.open) this.#count(entry);
    side.signal?.addEventListener("abort", this.#interrupt);
    if (side.signal?.aborted) this.#interrupt();
  }

  get over(): boolean {
    return this.referee.ending !== undefined || this.#failure !== undefined || this.signal.aborted;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get clock(): NonNullable<Agent["clock"]> {
    return this.side.agent.clock ?? "wall";
  }

  secondsLeft(): number {
    const used = this.referee.seconds + this.stopwatch.milliseconds / 1000;
    return (this.side.turnSeconds ?? Number.POSITIVE_INFINITY) - used;
  }

  store(draft: TurnDraft): void {
    const { journal, ledger, seat } = this.side;
    const entry = journal.append({ ...draft, side: seat.side, turn: this.number });
    ledger.add(entry);
    this.#count(entry);
  }

  /** Runs `work` after all that was asked before it. If it fails, so does the turn. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.#calls.then(() => {
      if (this.#failure) throw this.#failure.error;
      return work();
    });
    this.#calls = done.catch((error: unknown) => {
      this.#failure ??= { error };
    });
    return done;
  }

  /**
   * Stores a call, plays it, and stores the result; undefined if the turn is over. It must run
   * `inOrder`. `alone`: the call belongs to no stored reply, and so counts as one.
   */
  async play(call: Call, alone: boolean, play?: Play): Promise<CallResult | undefined> {
    this.#enforceTime();
    if (this.over) return undefined;
    const seconds = alone ? this.stopwatch.lap() : undefined;
    return this.stopwatch.without(async () => {
      this.store({ type: "call", ...call, arguments: call.arguments ?? null, seconds });
      const result = await this.referee.answer(call, play);
      this.store({ type: "result", ...result });
      return result;
    });
  }

  /** Takes up a turn that was cut, and answers the call that it was cut in. */
  async resume(): Promise<void> {
    const { ledger, journal, seat } = this.side;
    const { referee } = this;
    const last = ledger.open.at(-1);
    if (last?.type === "call") {
      const wasPlayed = journal.steps > last.step;
      const lost: Play = async () => ({ text: LOST, orders: Number(wasPlayed), cut_short: true });
      const isLost = wasPlayed || last.name === REST_CALL;
      this.store({ type: "result", ...(await referee.answer(last, isLost ? lost : undefined)) });
    }
    if (!seat.isToMove(this.number))
      referee.ending ??= seat.state.result ? "game_over" : "end_turn";
    if (this.over) return;
    this.store({ type: "notice", code: "resumed", message: "The turn was taken up again." });
  }

  /** Lets `work` play until it returns or must stop, and gives the metrics of the ended turn. */
  async run(work: () => Promise<void>): Promise<TurnMetrics> {
    try {
      if (!this.over) {
        if (this.clock === "wall") this.#startClock();
        await (this.clock === "replies" ? work() : Promise.race([work(), this.#stopped()]));
      }
    } finally {
      this.#alarm?.clear();
      this.side.signal?.removeEventListener("abort", this.#interrupt);
      this.#stop.abort(ENDED);
      await this.#calls;
    }
    if (this.#failure) throw this.#failure.error;
    const metrics = this.referee.metrics();
    if (this.referee.ending) return metrics;
    this.side.signal?.throwIfAborted();
    return { ...metrics, seconds: metrics.seconds + this.stopwatch.lap() };
  }

  #count(entry: TranscriptEntry): void {
    const { type } = entry;
    if (type === "reply" || type === "call" || type === "result" || type === "notice")
      this.referee.add(entry);
  }

  /** The first time, the turn goes on with a fresh clock. The second time, it is over. */
  #enforceTime(): void {
    if (this.over || this.clock === "replies" || this.secondsLeft() > 0) return;
    const message = `The limit of ${this.side.turnSeconds} seconds was reached.`;
    this.store({ type: "notice", code: "time_limit", message, seconds: this.stopwatch.lap() });
  }

  /** Time spent on calls is not the agent's, so the alarm may ring early. It is then set again. */
  #startClock(): void {
    this.stopwatch.start();
    if (this.side.turnSeconds === null) return;
    const check = (): void => {
      this.#enforceTime();
      if (!this.over) this.#startClock();
      else if (this.referee.ending === "time_limit") this.#stop.abort();
    };
    const ring = (): void => void this.inOrder(check).catch(() => this.#stop.abort());
    this.#alarm = setAwakeTimeout(ring, this.secondsLeft() * 1000);
  }

  /** Only an agent that keeps its own time is waited for once told to stop: it has a bill to store. */
  #stopped(): Promise<void> {
    return new Promise((resolve) => this.signal.addEventListener("abort", () => resolve()));
  }
}
