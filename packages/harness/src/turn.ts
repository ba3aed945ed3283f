/**
 * One turn of one agent. Everything that happens in it is stored before it takes effect, so a turn
 * can be built again from its entries and go on.
 */
import type { State } from "@lgeneral-bench/client";
import { isTooDeep, TOO_DEEP } from "@lgeneral-bench/core";
import type { Legend, Plan, Seat } from "@lgeneral-bench/env";
import {
  type Call,
  type CallContext,
  type CallResult,
  formatOpening,
  LIMITS,
  playCall,
  REMINDERS,
} from "@lgeneral-bench/env";
import type { TurnEnding, TurnMetrics } from "@lgeneral-bench/scorer";
import type { ToolReply, Turn } from "./agent.js";
import type { Journal, TurnDraft } from "./journal.js";
import type { Ledger } from "./ledger.js";
import { Tally } from "./tally.js";
import type { TranscriptEntry } from "./transcript.js";
import type { PlayEvent, PlayOptions } from "./types.js";

/** What a side keeps from turn to turn. */
export interface Table {
  seat: Seat;
  /** The engine, and the side's token. */
  connection: { url: string; token: string };
  ledger: Ledger;
  legend: Legend;
  journal: Journal;
  prompt(): string;
  turnSeconds: number | null;
  signal?: AbortSignal;
  gate?: PlayOptions["gate"];
}

/** The name in a transcript of an order list that a program sent as JSON. */
export const REST_CALL = "POST /action";

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const OVER: ToolReply = { text: "The turn is over.", refused: true };
/** Made once: a reason of its own for each turn would cost a stack trace. */
const ENDED = new DOMException(OVER.text, "AbortError");
const LOST = "The game was interrupted during this call. Call get_state to see what was played.";

export class GameTurn implements Turn {
  readonly side: string;
  readonly #table: Table;
  readonly #tally: Tally;
  readonly #stop = new AbortController();
  readonly #interrupt = (): void => this.#stop.abort(this.#table.signal?.reason);
  #plan: Plan;
  #limit: TurnEnding | undefined;
  #calls: Promise<unknown> = Promise.resolve();
  #failure: { error: unknown } | undefined;
  /** When the agent last had an answer; undefined for one that reports its model's own time. */
  #thinkingSince: number | undefined = performance.now();
  #timer: NodeJS.Timeout | undefined;

  /** The turn's `turn_start`, and whatever followed it, must be in the ledger. */
  constructor(
    table: Table,
    readonly number: number,
  ) {
    this.#table = table;
    this.side = table.seat.side;
    this.#plan = { state: table.seat.state, events: [] };
    this.#tally = new Tally(number);
    for (const entry of table.ledger.open) this.#tally.add(entry);
    table.signal?.addEventListener("abort", this.#interrupt);
    if (table.signal?.aborted) this.#interrupt();
  }

  get prompt(): string {
    const text = this.#table.prompt();
    if (!this.#table.ledger.hasSystemPrompt && !this.over) this.store({ type: "system", text });
    return text;
  }

  get state(): State {
    return this.#table.seat.state;
  }

  get over(): boolean {
    return this.ending !== undefined || this.#failure !== undefined || this.signal.aborted;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get connection(): Table["connection"] {
    return this.#table.connection;
  }

  get ending(): TurnEnding | undefined {
    return this.#tally.ending ?? this.#limit;
  }

  /** Whether the context has been full since the last accepted order. */
  get contextWasFull(): boolean {
    return this.#tally.contextWasFull;
  }

  opening(): string {
    const { legend, seat, ledger } = this.#table;
    const underWay = ledger.open.some((entry) => entry.type === "result" && entry.orders > 0);
    const text = formatOpening(legend, {
      state: seat.state,
      news: seat.news,
      notes: ledger.notes,
      underWay,
    });
    if (!this.over) this.store({ type: "message", kind: "opening", text });
    return text;
  }

  async call(name: string, args: unknown = {}): Promise<ToolReply> {
    const result = await this.play(
      isTooDeep(args)
        ? { name, arguments: null, unplayable: { code: "bad_arguments", text: TOO_DEEP } }
        : { name, arguments: args },
    );
    return result ? { text: result.text, refused: result.refusal !== undefined } : OVER;
  }

  /** Stores a call, has `answer` play it, and stores the result. Calls never overlap. */
  play(call: Call, answer = playCall): Promise<CallResult | undefined> {
    const played = this.#calls.then(async () => {
      if (this.#failure) throw this.#failure.error;
      this.#enforceTime();
      if (this.over) return undefined;
      const seconds = this.#lap();
      if (seconds !== undefined) this.#plan = { state: this.state, events: [] };
      this.store({ type: "call", ...call, arguments: call.arguments ?? null, seconds });
      return this.#storeResult(await answer(call, this.#context()));
    });
    this.#calls = played.catch((error: unknown) => {
      this.#failure ??= { error };
    });
    return played;
  }

  store(draft: TurnDraft): void {
    const entry = this.#table.journal.append({ ...draft, side: this.side, turn: this.number });
    this.#table.ledger.add(entry);
    this.#tally.add(entry);
    if (entry.type === "reply") this.#plan = { state: this.state, events: [] };
  }

  emit(event: PlayEvent): void {
    this.#table.journal.emit(event);
  }

  /** For an agent that stores its model's replies, and with them the time that each took. */
  stopWallClock(): void {
    clearTimeout(this.#timer);
    this.#thinkingSince = undefined;
  }

  /** By itself this sets no alarm: only a call that comes too late finds the time run out. */
  startWallClock(): void {
    this.#thinkingSince = performance.now();
  }

  /** Ends the turn for the agent. */
  end(ending: TurnEnding): void {
    this.#limit ??= ending;
  }

  secondsLeft(): number {
    return (this.#table.turnSeconds ?? Number.POSITIVE_INFINITY) - this.#tally.clock;
  }

  /** The first time, the turn goes on with a fresh clock. The second time, it is over. */
  runOutOfTime(seconds: number): void {
    const message = `The limit of ${this.#table.turnSeconds} seconds was reached.`;
    this.store({ type: "notice", code: "time_limit", message, seconds });
  }

  async beforeModelCall(): Promise<void> {
    await this.#table.gate?.({ before: "model_call", side: this.side, turn: this.number });
    this.signal.throwIfAborted();
  }

  /** Applies the limits once a reply's calls are played, and says whether a reminder is due. */
  endReply(): string | undefined {
    this.#limit ??= this.#tally.limit();
    const isDue = !this.over && this.#tally.idleReplies === LIMITS.idleRepliesBeforeReminder;
    return isDue ? REMINDERS.idle : undefined;
  }

  /** The stored conversation, from its opening; empty if there is none, or the game has moved on. */
  conversation(): TranscriptEntry[] {
    const { ledger, journal } = this.#table;
    const told = ledger.open.filter(
      (entry) => entry.type !== "notice" || entry.code === "context_full",
    );
    const last = told.at(-1);
    const from = told.findLastIndex(
      (entry) => entry.type === "message" && entry.kind === "opening",
    );
    return from < 0 || last?.type === "notice" || last?.step !== journal.steps
      ? []
      : told.slice(from);
  }

  /** Takes up a turn that was cut, and answers the call that it was cut in. */
  async resume(): Promise<void> {
    const { ledger, journal, seat } = this.#table;
    const last = ledger.open.at(-1);
    if (last?.type === "call") {
      const wasPlayed = journal.steps > last.step;
      const lost = { text: LOST, orders: Number(wasPlayed), cut_short: true };
      const isLost = wasPlayed || last.name === REST_CALL;
      this.#storeResult(
        isLost ? lost : await playCall(last, this.#context()),
        last.seconds !== undefined,
      );
    }
    if (!seat.isToMove(this.number)) this.#limit ??= seat.state.result ? "game_over" : "end_turn";
    if (this.over) return;
    this.store({ type: "notice", code: "resumed", message: "The turn was taken up again." });
  }

  /** Lets `work` play until it returns or must stop, and gives the metrics of the ended turn. */
  async run(work: () => Promise<void>): Promise<TurnMetrics> {
    try {
      if (!this.over) {
        this.startWallClock();
        this.#setTimer();
        await Promise.race([work(), this.#abandoned()]);
      }
    } finally {
      clearTimeout(this.#timer);
      this.#table.signal?.removeEventListener("abort", this.#interrupt);
      this.#stop.abort(ENDED);
      await this.#calls;
    }
    if (this.#failure) throw this.#failure.error;
    if (!this.ending) this.#table.signal?.throwIfAborted();
    const metrics = this.#tally.metrics(this.ending ?? "no_tool_calls");
    if (!this.#tally.ending) metrics.seconds += this.#lap() ?? 0;
    return metrics;
  }

  #context(): CallContext {
    const { seat, legend } = this.#table;
    return { seat, legend, plan: this.#plan, held: this.#tally.cutShort };
  }

  /** `alone`: the call is a reply by itself. */
  #storeResult(played: CallResult, alone = this.#thinkingSince !== undefined): CallResult {
    const isDue =
      alone && played.orders === 0 && this.#tally.idleReplies === LIMITS.idleRepliesBeforeReminder;
    const text = isDue ? `${played.text}\n${REMINDERS.idle}` : played.text;
    const result = { ...played, text, repeat: this.#tally.repeated || undefined };
    this.store({ type: "result", ...result });
    if (alone) this.endReply();
    if (this.#thinkingSince !== undefined) this.#thinkingSince = performance.now();
    return result;
  }

  /** The seconds on the wall clock since the last lap, if that clock runs. */
  #lap(): number | undefined {
    if (this.#thinkingSince === undefined) return undefined;
    const since = this.#thinkingSince;
    this.#thinkingSince = performance.now();
    return Math.round(this.#thinkingSince - since) / 1000;
  }

  /** On the wall clock; infinite if that does not run. */
  #millisecondsLeft(): number {
    if (this.#thinkingSince === undefined) return Number.POSITIVE_INFINITY;
    return this.secondsLeft() * 1000 - (performance.now() - this.#thinkingSince);
  }

  #enforceTime(): void {
    if (!this.over && this.#millisecondsLeft() <= 0) this.runOutOfTime(this.#lap() ?? 0);
  }

  #setTimer(): void {
    const left = this.#millisecondsLeft();
    if (left === Number.POSITIVE_INFINITY) return;
    const delay = Math.min(Math.max(0, left), LONGEST_TIMER_MS);
    this.#timer = setTimeout(() => this.#checkClock(), delay);
  }

  /** Time spent on calls is not the agent's, so a timer may fire early. It is then set again. */
  #checkClock(): void {
    this.#calls = this.#calls
      .then(() => {
        this.#enforceTime();
        if (!this.over) this.#setTimer();
        else if (this.ending === "time_limit") this.#stop.abort();
      })
      .catch((error: unknown) => {
        this.#failure ??= { error };
        this.#stop.abort();
      });
  }

  /** An agent on the wall clock is not waited for once it has been told to stop. */
  #abandoned(): Promise<void> {
    return new Promise((resolve) => {
      this.signal.addEventListener("abort", () => this.#thinkingSince === undefined || resolve());
    });
  }
}
