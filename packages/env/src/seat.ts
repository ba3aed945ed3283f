/** One side's place at a match: its view, kept current, what it has seen happen, and its notes. */
import {
  type ActResult,
  applyUpdate,
  type Client,
  type GameEvent,
  type Order,
  type Progress,
  type State,
  type Update,
} from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import type { Match } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { promptOf } from "./prompt/index.js";
import { type Legend, legendOf } from "./text/legend.js";
import { formatOpening } from "./text/state.js";
import { type ToolSpec, toolsOf } from "./tools.js";
import type { Variant } from "./variant.js";

/** Refusals that tell of a fault in the engine or its caller, not in the order. */
const FAULTS = new Set<string>([
  "busy",
  "record_failed",
  "stale_state",
  "not_your_turn",
  "spectator",
]);

const END_TURN: readonly Order[] = [{ type: "end_turn" }];

/** The deployment turn is 0. */
export function turnNumber({ phase, turn }: Pick<Progress, "phase" | "turn">): number {
  return phase === "deployment" ? 0 : turn;
}

export interface SeatOptions {
  match: Match;
  scenario: Scenario;
  side: string;
  variant?: Variant;
  /** The side's `state_version` as it last ended a turn, from which its news is told. */
  since?: number;
}

export class Seat {
  readonly side: string;
  /** What the player left for itself at its last `end_turn`. */
  notes = "";
  /** The turn that the player asked to wait for; 0 if it did not. */
  until = 0;
  readonly #client: Client;

  private constructor(
    readonly match: Match,
    readonly legend: Legend,
    public state: State,
    /** Since the player last ended a turn. */
    public news: readonly GameEvent[],
  ) {
    this.side = legend.side;
    this.#client = match.client(this.side);
  }

  static async take({ match, scenario, side, variant, since = 0 }: SeatOptions): Promise<Seat> {
    const client = match.client(side);
    const state = await client.state();
    const news = state.state_version > since ? (await client.update(since)).events : [];
    return new Seat(match, legendOf(scenario, side, variant), state, news);
  }

  get prompt(): string {
    return promptOf(this.legend);
  }

  get tools(): readonly ToolSpec[] {
    return toolsOf(this.legend);
  }

  /** Whether the turn in hand is one that the player asked to pass, and nothing has woken it. */
  get isWaiting(): boolean {
    const { turn, reserve, news = [] } = this.state;
    if (turn >= this.until || this.state.to_move !== this.side) return false;
    // In an operation the enemy moves by a timetable that the player has been given.
    const isTimetabled = this.legend.scenario.operation !== undefined;
    const isRoutine = ({ type }: GameEvent): boolean =>
      type === "turn" || type === "supply" || (type === "move" && isTimetabled);
    return (
      this.news.every(isRoutine) &&
      !news.some((item) => item.turn === turn) &&
      !reserve.some(({ due }) => due === turn)
    );
  }

  isToMove(turn: number): boolean {
    return this.state.to_move === this.side && turnNumber(this.state) === turn;
  }

  /** The message that opens a turn, or that closes the game. `underWay`: orders of this turn stand. */
  opening(underWay = false): string {
    const { state, news, notes } = this;
    return formatOpening(this.legend, { state, news, notes, underWay });
  }

  /** This seat at a copy of its match, in which the side sees just what it sees here. */
  copy(match: Match): Seat {
    const copy = new Seat(match, this.legend, this.state, this.news);
    copy.notes = this.notes;
    copy.until = this.until;
    return copy;
  }

  /** Takes in what has been done by others. */
  async catchUp(): Promise<void> {
    this.#apply(await this.#client.update(this.state.state_version));
  }

  async act(orders: readonly Order[]): Promise<ActResult> {
    const result = await this.#client.act(orders, { stateVersion: this.state.state_version });
    const refusal = result.error ?? result.data.stopped?.error;
    if (refusal && FAULTS.has(refusal.code)) throw new CodedError(refusal.code, refusal.message);
    if (!result.data) return result;
    if (orders[result.data.done - 1]?.type === "end_turn") this.news = [];
    this.#apply(result.data);
    return result;
  }

  async endTurn(): Promise<void> {
    const { error } = await this.act(END_TURN);
    if (error) throw new CodedError(error.code, error.message);
  }

  /** Ends a turn that the player is not shown, and so keeps the news. */
  async pass(): Promise<void> {
    const { news } = this;
    await this.endTurn();
    this.news = news.concat(this.news);
  }

  #apply(update: Update): void {
    this.state = applyUpdate(this.state, update);
    this.news = this.news.concat(update.events);
  }
}
