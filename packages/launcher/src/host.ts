/** One of a pool's places for an engine. The engine starts when it is needed, and again if it dies. */
import { CodedError } from "@lgeneral-bench/core";
import { engineStopped, Pipe } from "./pipe.js";

/** How often a call is made before its game is given up as what kills the engine. */
const TRIES = 3;
/** A poll is there whenever the engine dies, whoever is to blame. */
const POLL_TRIES = 10;

export interface HostOptions {
  /** Counts a game in, or throws. It is counted out again with -1. */
  count(change: 1 | -1): void;
  restarts: boolean;
  /** Is told when a game's record cannot be written. */
  onBroken?: (error: CodedError) => void;
}

export class PooledEngine {
  games = 0;
  closed = false;
  #pipe: Pipe | undefined;
  #retries: Promise<unknown> = Promise.resolve();

  constructor(readonly options: HostOptions) {}

  get pipe(): Pipe {
    if (this.closed) throw engineStopped();
    if (!this.#pipe || (this.#pipe.ended && this.options.restarts)) this.#pipe = new Pipe();
    return this.#pipe;
  }

  count(change: 1 | -1): void {
    this.options.count(change);
    this.games += change;
  }

  /**
   * Makes a call again after `error`, if that is the engine's death. Calls take turns at this, so
   * that one which kills the engine every time takes no other game down with it.
   */
  async retry<T>(error: unknown, call: () => Promise<T>, isPoll: boolean): Promise<T> {
    for (let tries = 1; ; tries++) {
      const died = error instanceof CodedError && error.code === "engine_died";
      if (!died || !this.options.restarts || tries === (isPoll ? POLL_TRIES : TRIES)) throw error;
      const attempt = isPoll ? call() : this.#retries.then(call);
      if (!isPoll) this.#retries = attempt.catch(() => {});
      try {
        return await attempt;
      } catch (next) {
        error = next;
      }
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.#pipe?.process.stop();
  }
}
