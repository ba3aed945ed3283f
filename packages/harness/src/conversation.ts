/** A turn as a conversation with a model: its stored replies, their calls, and reminders. */
import { randomUUID } from "node:crypto";
import type { Answer, Call } from "@lgeneral-bench/env";
import { answerOf, checkedCall, TURN_OVER } from "@lgeneral-bench/env/internal";
import type { Conversation, StoredReply } from "./agent.js";
import { lastConversation } from "./ledger.js";
import type { TranscriptEntry } from "./transcript.js";
import type { TurnPlay } from "./turn-play.js";

export class TurnConversation implements Conversation {
  readonly #play: TurnPlay;

  constructor(play: TurnPlay) {
    this.#play = play;
  }

  get wasFull(): boolean {
    const last = this.#play.side.ledger.open.findLast((entry) =>
      entry.type === "result" ? entry.orders > 0 : isContextFull(entry),
    );
    return last?.type === "notice";
  }

  hasMet(code: string): boolean {
    const turns = [...this.#play.side.ledger.turns, this.#play.referee.metrics()];
    return turns.some(({ retries = {} }) => Object.hasOwn(retries, code));
  }

  history(): readonly (readonly TranscriptEntry[])[] {
    return this.#play.side.ledger.history;
  }

  entries(): TranscriptEntry[] {
    const { ledger, journal } = this.#play.side;
    const last = ledger.open.findLast((entry) => entry.type !== "notice" || isContextFull(entry));
    const hasMovedOn = last?.step !== journal.steps;
    return last?.type === "notice" || hasMovedOn ? [] : lastConversation(ledger.open);
  }

  secondsLeft(): number {
    return this.#play.secondsLeft();
  }

  async ask<T>(work: () => Promise<T>): Promise<T> {
    const { side, number: turn, stopwatch, signal } = this.#play;
    const where = { side: side.seat.side, turn };
    await stopwatch.without(() => side.gate({ before: "model_call", ...where }));
    signal.throwIfAborted();
    side.journal.emit({ type: "model_start", ...where });
    try {
      return await work();
    } finally {
      side.journal.emit({ type: "model_end", ...where });
    }
  }

  store(reply: StoredReply): void {
    const play = this.#play;
    const isTimed = play.clock !== "replies" && !reply.discarded && !reply.aside;
    const seconds = isTimed ? play.stopwatch.lap() : reply.seconds;
    play.store({ type: "reply", id: randomUUID(), ...reply, seconds });
  }

  answer(call: Call): Promise<Answer> {
    const play = this.#play;
    return play.inOrder(async () => {
      const result = await play.play(checkedCall(call), false);
      return result ? answerOf(result, play.referee.ending) : TURN_OVER;
    });
  }

  endReply(): string | undefined {
    const text = this.#play.referee.endReply();
    if (!text || this.#play.over) return undefined;
    this.#play.store({ type: "message", kind: "reminder", text });
    return text;
  }

  notice(code: string, message: string, seconds?: number): void {
    this.#play.store({ type: "notice", code, message, seconds });
  }
}

function isContextFull(entry: TranscriptEntry): boolean {
  return entry.type === "notice" && entry.code === "context_full";
}
