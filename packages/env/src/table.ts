/** A match in memory and the caller's sides at it: whose turn it is, and whether play has stopped. */
import { CodedError } from "@lgeneral-bench/core";
import type { Match } from "@lgeneral-bench/launcher";
import type { TurnMetrics } from "@lgeneral-bench/scorer";
import { type Dnf, dnfOf, LIMITS } from "./limits.js";
import { Referee } from "./referee.js";
import { type Seat, turnNumber } from "./seat.js";

/** One of the caller's sides. */
export interface Place {
  seat: Seat;
  /** Of the turn in hand, once something has been done in it. */
  referee?: Referee;
  turns: readonly TurnMetrics[];
  dnf?: Dnf;
}

/** Games that are closed together. */
export class Tables {
  closed = false;
  readonly #open = new Set<Table>();
  #starting = 0;

  constructor(private readonly most = Number.POSITIVE_INFINITY) {}

  /** Lays a table for the match that `start` gives, or closes the match if that fails. */
  async add(
    start: () => Promise<Match>,
    seat: (match: Match) => Place[] | Promise<Place[]>,
    limits: boolean,
  ): Promise<Table> {
    if (this.closed) throw closedError();
    if (this.#open.size + this.#starting >= this.most) {
      const message = `At most ${this.most} games can be open at once. Close those that you are done with.`;
      throw new CodedError("too_many_games", message);
    }
    this.#starting++;
    let match: Match | undefined;
    try {
      match = await start();
      const table = new Table(match, await seat(match), limits, this);
      if (this.closed) throw closedError();
      this.#open.add(table);
      return table;
    } catch (error) {
      await match?.close();
      throw error;
    } finally {
      this.#starting--;
    }
  }

  /** Whether the table was open. */
  remove(table: Table): boolean {
    return this.#open.delete(table);
  }

  has(table: Table): boolean {
    return this.#open.has(table);
  }

  /** Calls that are under way fail, as do all later ones. */
  async close(): Promise<void> {
    this.closed = true;
    const open = [...this.#open];
    this.#open.clear();
    await Promise.all(open.map(({ match }) => match.close()));
  }
}

function closedError(): CodedError {
  return new CodedError("game_closed", "This game has been closed. Start another.");
}

function ignore(): void {}

export class Table {
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly match: Match,
    readonly places: readonly Place[],
    readonly limits: boolean,
    readonly tables: Tables,
  ) {}

  get over(): boolean {
    return this.places.some(({ seat, dnf }) => dnf !== undefined || seat.state.result !== null);
  }

  /** Runs `work` after all that was asked before it, so that calls never overlap. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.#queue.then(() => {
      if (!this.tables.has(this)) throw closedError();
      return work();
    });
    this.#queue = done.then(ignore, ignore);
    return done;
  }

  /** The referee of a side that may play now. */
  refereeOf(place: Place): Referee {
    const { seat } = place;
    const { to_move, units } = seat.state;
    if (this.over) throw new CodedError("game_over", "The game is over. Start another.");
    if (to_move !== seat.side) {
      const message = `It is the turn of ${to_move}, not of ${seat.side}. Play it on game.as("${to_move}").`;
      throw new CodedError("not_your_turn", message);
    }
    const { limits } = this;
    place.referee ??= new Referee(seat, {
      number: turnNumber(seat.state),
      units: units.length,
      limits,
    });
    return place.referee;
  }

  /** Closes a turn that has an ending, and plays on until one of the caller's sides is needed. */
  async finishTurn(place: Place, referee: Referee): Promise<void> {
    place.referee = undefined;
    place.turns = [...place.turns, referee.metrics()];
    place.dnf = dnfOf(place.turns, this.limits ? LIMITS.idleTurns : null);
    if (!place.dnf && place.seat.isToMove(referee.number)) await place.seat.endTurn();
    for (let mover: Place | undefined = place; mover; ) {
      for (const other of this.places) if (other !== mover) await other.seat.catchUp();
      mover = this.over ? undefined : this.places.find(({ seat }) => seat.isWaiting);
      await mover?.seat.pass();
    }
    for (const { seat } of this.places) if (seat.state.to_move === seat.side) seat.until = 0;
  }

  /** Calls that were made before are played first. */
  close(): Promise<void> {
    const closed = this.#queue.then(() =>
      this.tables.remove(this) ? this.match.close() : undefined,
    );
    this.#queue = closed.then(ignore, ignore);
    return closed;
  }
}
