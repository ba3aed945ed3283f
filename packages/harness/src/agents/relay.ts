/** An agent that is driven from outside: it holds each turn open for whoever calls in. */
import { EventEmitter, once } from "node:events";
import type { State } from "@lgeneral-bench/client";
import { formatResult } from "@lgeneral-bench/env";
import type { Agent, ToolReply } from "../agent.js";
import type { GameTurn } from "../turn.js";

export class Relay implements Agent {
  /** The latest turn, which may be over. */
  turn: GameTurn | undefined;
  /** Set once the harness has left the game. */
  left: { state: State | undefined } | undefined;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  /** The last turn whose opening the caller was given. */
  #opened: GameTurn | undefined;

  async playTurn(turn: GameTurn): Promise<void> {
    this.turn = turn;
    turn.signal.addEventListener("abort", () => this.notify());
    this.notify();
    while (!turn.over) await once(this.#changes, "change");
  }

  leave(state: State | undefined): void {
    this.left = { state };
    this.notify();
  }

  /** To be called after anything that may have ended the turn. */
  notify(): void {
    this.#changes.emit("change");
  }

  /** The turn in hand, as soon as there is one; undefined once the game is over. */
  async next(): Promise<GameTurn | undefined> {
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
    if (this.#opened) return this.#opened.opening();
    const { result, side } = this.left?.state ?? {};
    return result && side
      ? formatResult({ side }, result)
      : "Game over: it was stopped unfinished.";
  }

  /** The answer to a call that ends the turn goes on to open the next. */
  async call(name: string, args: unknown): Promise<ToolReply> {
    const turn = await this.next();
    if (!turn) return { text: await this.open(), refused: false };
    // If the engine fails, the harness restarts it and plays this call itself.
    const failed = { text: "The game was interrupted; it now stands as follows.", refused: true };
    const reply = await turn.call(name, args).catch(() => failed);
    this.notify();
    if (!turn.over || turn.ending === "game_over") return reply;
    const forced =
      turn.ending && turn.ending !== "end_turn"
        ? `\nYour turn was ended for you (${turn.ending}).`
        : "";
    return { ...reply, text: `${reply.text}${forced}\n\n${await this.open()}` };
  }
}
