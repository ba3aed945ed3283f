/** The meter of one model in one game or check: it has each request bounded, and then charges it. */
import type { Bound, Charge, Meter } from "@lgeneral-bench/models/internal";
import { noTokens, totalTokens } from "@lgeneral-bench/scorer/internal";
import type { ChargeLine, RequestSize } from "../folder/charges.js";
import type { PlannedPlayer } from "../plan/player.js";
import { type Budget, type Reservation, requestLine } from "./budget.js";
import { Interrupted, type Session } from "./session.js";
import type { Spending } from "./spending.js";

export interface AccountHolder {
  player: PlannedPlayer;
  /** The id of its result, and the turn in hand; null for a check. */
  game: string | null;
  turn(): number | null;
  /** Throws if a request that waits is to be given up. */
  stillWanted(): void;
  /** Must abort the signal of the call. */
  interrupt(): void;
}

export class Account implements Meter {
  /** The id of its latest request under a budget. */
  request: string | undefined;
  private hold: Reservation | undefined;
  private closed = false;
  /** Settles once all so far is on file. It never rejects. */
  private work: Promise<unknown> = Promise.resolve();
  private failure: unknown;

  constructor(
    private readonly holder: AccountHolder,
    private readonly context: { session: Session; spending: Spending; budget: Budget },
  ) {}

  allow(bound: Bound): Promise<number | null> {
    const { player, game, stillWanted } = this.holder;
    return this.inTurn(async () => {
      if (this.failure || this.closed) throw new Interrupted();
      this.hold = await this.context.budget.hold(player, game, bound, stillWanted);
      this.request = this.hold?.id;
      const output = this.hold?.most.output ?? null;
      if (!this.closed) return output;
      await this.settle({ tokens: noTokens(), ending: "failed" });
      throw new Interrupted();
    });
  }

  charge(charge: Charge): void {
    void this.inTurn(() => this.settle(charge)).catch(() => {});
  }

  /** A request that was never heard of again, as from a lost worker, is charged all that it holds. */
  async close(): Promise<void> {
    this.closed = true;
    await this.work;
    if (this.hold)
      await this.settle({ tokens: noTokens(), counted: { input: 0, output: 0 }, ending: "failed" });
    if (this.failure) throw this.failure;
  }

  private inTurn<T>(step: () => Promise<T>): Promise<T> {
    const done = this.work.then(step);
    this.work = done.catch((error) => {
      if (!(error instanceof Interrupted)) this.failure ??= error;
      this.holder.interrupt();
    });
    return done;
  }

  private async settle({ tokens, counted, ending }: Charge): Promise<void> {
    const { session, spending } = this.context;
    const { player, game, turn } = this.holder;
    const { hold } = this;
    this.hold = undefined;
    if (!hold && !counted) return;
    const head = { ...requestLine(player, game), ...(hold && { id: hold.id }) };
    const cutAt = ending === "cut" ? (hold?.most.output ?? 0) : 0;
    const outcome = {
      written: Math.max(cutAt, counted?.output ?? tokens.output),
      whole: ending === "whole",
    };
    const reportedInput = totalTokens(tokens) - tokens.output;
    const most: RequestSize | undefined = counted && {
      input: reportedInput || (hold?.most.input ?? counted.input),
      output: Math.max(hold?.most.output ?? 0, counted.output),
    };
    const line: ChargeLine = most
      ? { ...head, state: "unreported", most, ...outcome }
      : { ...head, state: "reported", tokens, ...outcome };
    await session.append(spending.charges.path, [line]);
    if (most) {
      const beyond = { input: most.input - reportedInput, output: most.output - tokens.output };
      await spending.logEstimate(player, { game, turn: turn(), request: head.id }, beyond);
    }
    if (cutAt > 0) {
      const message = `A reply of ${player.model} outgrew the ${cutAt} tokens that the budget had set aside for it. It is paid for, and not played.`;
      session.notice("info", message);
    }
  }
}
