/** Lets a call to a model go out only when its server has room for it. */
import type { Lane } from "./lane.js";
import { Pulse } from "./session.js";

export class CallGate {
  /** Beaten when a call ends, and on each of the scheduler's rounds. */
  readonly pulse = new Pulse();

  /** Returns what to call once it has ended. `stillWanted` is asked while waiting, and throws to give up. */
  async admit(lane: Lane, stillWanted: () => void): Promise<() => void> {
    for (stillWanted(); !lane.takesCall; stillWanted()) await this.pulse.next();
    lane.calls++;
    return () => {
      lane.calls--;
      this.pulse.beat();
    };
  }
}
