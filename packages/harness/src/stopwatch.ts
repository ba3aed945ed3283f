/** An agent's own time. It stands still while the harness works for the agent, or is suspended. */
import { awakeNow } from "@lgeneral-bench/core";

export class Stopwatch {
  #started = false;
  #pauses = 0;
  #since = 0;
  #banked = 0;

  /** Since the last lap. */
  get milliseconds(): number {
    return this.#banked + (this.#started && this.#pauses === 0 ? awakeNow() - this.#since : 0);
  }

  start(): void {
    if (!this.#started) this.#since = awakeNow();
    this.#started = true;
  }

  /** The seconds since the last lap. */
  lap(): number {
    const seconds = Math.round(this.milliseconds) / 1000;
    this.#banked = 0;
    this.#since = awakeNow();
    return seconds;
  }

  async without<T>(work: () => Promise<T>): Promise<T> {
    this.#banked = this.milliseconds;
    this.#pauses++;
    try {
      return await work();
    } finally {
      if (--this.#pauses === 0) this.#since = awakeNow();
    }
  }
}
