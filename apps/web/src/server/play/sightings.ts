/** What the human has seen of a game, order by order. It takes only that side's part of the record. */
import {
  advancePosition,
  type GameEvent,
  type Position,
  parseRecordHeader,
  parseRecordStep,
  startPosition,
} from "@lgeneral-bench/client";
import type { PlayView, SeenStep } from "../../contract.js";
import { tail } from "../tail.js";

const LOG_LENGTH = 200;

export class Sightings {
  readonly #log: GameEvent[] = [];
  #recentFrom = 0;
  #position: Position | undefined;
  #watch: PlayView["watch"] = null;
  #round = 0;
  #ordersGiven = 0;
  #next = 0;

  constructor(
    private readonly record: string,
    private readonly side: string,
  ) {}

  view(): Pick<PlayView, "log" | "recent" | "watch" | "orders_given"> {
    const recent = this.#log.length - this.#recentFrom;
    return {
      log: this.#log.slice(-Math.max(LOG_LENGTH, recent)),
      recent,
      watch: this.#watch,
      orders_given: this.#ordersGiven,
    };
  }

  /** Reads what the record has gained. Wait for one call to end before making the next. */
  async catchUp(): Promise<void> {
    const { lines, next } = await tail(this.record, this.#next);
    this.#next = next;
    for (const line of lines) {
      if (this.#position) this.#take(line, this.#position);
      else {
        this.#position = startPosition(parseRecordHeader(line), this.side);
        this.#log.push(...this.#position.events);
      }
    }
  }

  #take(line: string, before: Position): void {
    const { side, action, progress, views, result } = parseRecordStep(line);
    const seen = views[this.side];
    const step: SeenStep = { progress, result, views: seen ? { [this.side]: seen } : {} };
    // The count of steps would tell how many orders were given out of sight.
    this.#position = { ...advancePosition(before, step), step: 0 };
    if (side === this.side) {
      this.#recentFrom = this.#log.length;
      this.#ordersGiven = action.type === "end_turn" ? 0 : this.#ordersGiven + 1;
      this.#watch = null;
      this.#round++;
    } else if (seen) {
      this.#watch ??= { round: this.#round, start: before, steps: [] };
      this.#watch.steps.push(step);
    }
    this.#log.push(...(seen?.events ?? []));
  }
}
