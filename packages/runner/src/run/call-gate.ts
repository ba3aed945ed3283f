/** Lets a call to a model go out only when its server and the budget have room for it. */
import { controlLine } from "../folder/control.js";
import { runPaths } from "../folder/paths.js";
import type { Contender } from "./contender.js";
import { Interrupted, Pulse, type Session } from "./session.js";
import type { Spending } from "./spending.js";

export class CallGate {
  /** Beaten when a call ends, and on each of the scheduler's rounds. */
  readonly pulse = new Pulse();
  private pausing: Promise<void> | undefined;

  constructor(
    private readonly session: Session,
    private readonly spending: Spending,
  ) {}

  /**
   * Returns what to call once the reply's usage is on file. `stillWanted` is asked while waiting,
   * and throws to give up.
   */
  async admit({ contestant, lane }: Contender, stillWanted: () => void): Promise<() => void> {
    for (;;) {
      stillWanted();
      const reservation = lane.takesCall ? this.spending.reserve(contestant) : "wait";
      if (reservation === "spent") {
        this.pausing ??= this.pauseRun().finally(() => {
          this.pausing = undefined;
        });
        await this.pausing;
        throw new Interrupted();
      }
      if (reservation !== "wait") {
        lane.calls++;
        return () => {
          lane.calls--;
          reservation.release();
          this.pulse.beat();
        };
      }
      await this.pulse.next();
    }
  }

  private async pauseRun(): Promise<void> {
    const { dir, run, holds } = this.session;
    const spent = `$${this.spending.spent.toFixed(2)} of its budget of $${holds.budget} is spent`;
    const reason = `${spent}, and the next call could pass it.`;
    await this.session.append(runPaths(dir, run).control, [controlLine("pause", { reason })]);
    holds.refresh();
    this.session.notice("warning", `The run has paused: ${reason}`);
  }
}
