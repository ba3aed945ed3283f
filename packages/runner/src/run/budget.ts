/** Holds a run to its budget: no request goes out until the most that it can cost is set aside. */
import { randomBytes } from "node:crypto";
import { appendLines } from "@lgeneral-bench/core/line-files";
import type { Bound } from "@lgeneral-bench/models/internal";
import type { ChargeLine } from "../folder/charges.js";
import { controlLine } from "../folder/control.js";
import { flushToDisk } from "../folder/crash.js";
import { budgetShare } from "../folder/holds.js";
import { runPaths } from "../folder/paths.js";
import { RUN_FORMAT } from "../folder/run-files.js";
import type { PlannedPlayer } from "../plan/player.js";
import { allowance, coversUnchecked } from "./allowance.js";
import { Interrupted, type Pulse, type Session } from "./session.js";
import type { Spending } from "./spending.js";

export type Reservation = Extract<ChargeLine, { state: "held" }>;

export function requestLine(
  { model }: PlannedPlayer,
  game: string | null,
): Pick<ChargeLine, "format" | "id" | "model" | "game"> {
  return { format: RUN_FORMAT, id: randomBytes(8).toString("hex"), model, game };
}

export class Budget {
  constructor(
    private readonly session: Session,
    private readonly spending: Spending,
    /** Beaten when money may have come free. */
    private readonly pulse: Pulse,
  ) {}

  /**
   * Gives what was set aside, or nothing if the request needs no bound. It waits for the requests in
   * flight, asking `stillWanted`. If there is no room without them, it pauses the run and throws.
   */
  async hold(
    player: PlannedPlayer,
    game: string | null,
    bound: Bound,
    stillWanted: () => void,
  ): Promise<Reservation | undefined> {
    const { session } = this;
    const { price } = player;
    if (price && Object.values(price).every((rate) => rate === 0)) return undefined;
    for (;;) {
      session.holds.refresh();
      const budget = budgetShare(session.holds, session.settings);
      if (budget === null) return undefined;
      const hold = await session.presence.exclusively(() =>
        this.tryToHold(player, game, bound, budget),
      );
      if (hold) {
        await flushToDisk([this.spending.charges.path]);
        return hold;
      }
      await this.pulse.next();
      stillWanted();
    }
  }

  /** The caller is the folder's only writer. */
  private async tryToHold(
    player: PlannedPlayer,
    game: string | null,
    bound: Bound,
    budget: number,
  ): Promise<Reservation | undefined> {
    const { presence } = this.session;
    const { model, price } = player;
    if (!price) return this.pause(`The price of ${model} is unknown, so no budget can hold it.`);
    const { charges } = this.spending;
    const used = this.spending.used();
    const flying: Reservation[] = [];
    for (const hold of charges.held.values())
      if (hold.by === presence.id || (await presence.peers.isAlive(hold.by))) flying.push(hold);
    const habits = charges.habitsOf(model);
    const purse = { budget, left: budget - used, price, habits };
    const allowed = allowance(bound, purse);
    const hasRoom = allowed?.ample && coversUnchecked(flying.length + 1, purse);
    // The first request of a model goes alone, to show whether its server keeps to a bound.
    const isSecond = !habits.tried && flying.some((other) => other.model === model);
    if (flying.length > 0 && (isSecond || !hasRoom)) {
      for (const { by } of flying) presence.waitsFor(by);
      return undefined;
    }
    if (!allowed) {
      const limit = budget.toFixed(4).replace(/0{1,2}$/, "");
      const spent = `$${used.toFixed(2)} of its budget of $${limit} is spent`;
      return this.pause(`${spent}, and the next call could pass it.`);
    }
    const hold: Reservation = {
      ...requestLine(player, game),
      ...{ state: "held", by: presence.id, dollars: allowed.dollars },
      most: { input: bound.input, output: allowed.output },
    };
    appendLines(charges.path, [hold]);
    return hold;
  }

  private pause(reason: string): never {
    const { dir, run, holds, notice } = this.session;
    holds.refresh();
    if (holds.reason === null && holds.run !== "cancelled") {
      appendLines(runPaths(dir, run).control, [controlLine("pause", { reason })]);
      holds.refresh();
      notice("warning", `The run has paused: ${reason}`);
    }
    throw new Interrupted();
  }
}
