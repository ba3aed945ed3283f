/** An agent that is driven from outside: it holds each turn open for whoever calls in. */
import { EventEmitter, once } from "node:events";
import type { State } from "@lgeneral-bench/client";
import type { Answer } from "@lgeneral-bench/env";
import { carryOn } from "@lgeneral-bench/env/internal";
import type { Agent, Turn } from "../agent.js";

export class Relay implements Agent {
  /** The latest turn, which may be over. */
  turn: Turn | undefined;
  /** Set once the harness has left the game. */
  left: { state: State | undefined; closing: string } | undefined;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  /** The last turn whose opening the caller was given. */
  #opened: Turn | undefined;

  constructor(readonly clock?: Agent["clock"]) {}

  async playTurn(turn: Turn): Promise<void> {
    this.turn = turn;
    turn.signal.addEventListener("abort", () => this.notify());
    this.notify();
    while (!turn.over) await once(this.#changes, "change");
  }

  leave(state: State | undefined, closing: string): void {
    this.left = { state, closing };
    this.notify();
  }

  /** To be called after anything that may have ended the turn. */
  notify(): void {
    this.#changes.emit("change");
  }

  /** The turn in hand, as soon as there is one; undefined once the game is over. */
  async next(): Promise<Turn | undefined> {
    while (!this.left && (this.turn?.over ?? true)) await once(this.#changes, "change");
    return this.left ? undefined : this.turn;
  }

  /** Whether the caller has been given the opening of the turn in hand. */
  get isOpened(): boolean {
    return this.#opened === this.turn;
  }

  /** Opens the next turn, or says how the game ended. */
  async open(): Promise<string> {
    this.#opened = await this.next();
    return this.#opened?.opening() ?? this.left?.closing ?? "";
  }

  /** The answer to a call that ends the turn goes on to open the next. */
  async call(name: string, args: unknown): Promise<Answer> {
    const turn = await this.next();
    if (!turn) return { text: await this.open(), refused: false };
    const failed = { text: "The game was interrupted.", refused: true };
    const answer = await turn.call(name, args).catch(() => failed);
    this.notify();
    if (!turn.over || turn.ending === "game_over") return answer;
    return { ...answer, text: carryOn({ ...answer, ending: turn.ending }, await this.open()) };
  }
}
