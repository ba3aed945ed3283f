/** One side's place at the engine: its view, kept current, and what it has seen happen. */

import {
  type Action,
  type ActResult,
  applyUpdate,
  type Client,
  type GameEvent,
  type Progress,
  type State,
  type Update,
} from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";

/** Refusals that tell of a fault in the engine or the harness, not in the order. */
const FAULTS = new Set<string>([
  "busy",
  "record_failed",
  "stale_state",
  "not_your_turn",
  "spectator",
]);

/** The deployment turn is 0. */
export function turnNumber({ phase, turn }: Progress): number {
  return phase === "deployment" ? 0 : turn;
}

export class Seat {
  private constructor(
    readonly side: string,
    readonly client: Client,
    public state: State,
    /** Since the side last ended a turn. */
    public news: GameEvent[],
  ) {}

  /** `since` is the side's `state_version` as it last ended a turn. */
  static async take(side: string, client: Client, since: number): Promise<Seat> {
    const state = await client.state();
    const news = state.state_version > since ? (await client.update(since)).events : [];
    return new Seat(side, client, state, news);
  }

  isToMove(turn: number): boolean {
    return this.state.to_move === this.side && turnNumber(this.state) === turn;
  }

  /** Takes in what other remote sides have done. */
  async catchUp(): Promise<void> {
    this.#apply(await this.client.update(this.state.state_version));
  }

  async act(orders: readonly Action[]): Promise<ActResult> {
    const result = await this.client.act(orders, { stateVersion: this.state.state_version });
    const refusal = result.error ?? result.data.stopped?.error;
    if (refusal && FAULTS.has(refusal.code)) throw new CodedError(refusal.code, refusal.message);
    if (!result.data) return result;
    if (orders[result.data.done - 1]?.type === "end_turn") this.news = [];
    this.#apply(result.data);
    return result;
  }

  async endTurn(): Promise<void> {
    const { error } = await this.act([{ type: "end_turn" }]);
    if (error) throw new CodedError(error.code, error.message);
  }

  #apply(update: Update): void {
    this.state = applyUpdate(this.state, update);
    this.news = this.news.concat(update.events);
  }
}
