/** A match in memory and the caller's sides at it: whose turn it is, and whether play has stopped. */
import { CodedError } from "@lgeneral-bench/core";
import type { Match } from "@lgeneral-bench/launcher";
import type { TurnMetrics } from "@lgeneral-bench/scorer";
import { type Dnf, dnfOf, TURN_LIMITS } from "./limits.js";
import { Referee } from "./referee.js";
import { type Seat, turnNumber } from "./seat.js";

/** One of the caller's sides. */
export interface Sitter {
  seat: Seat;
  /** Of the turn in hand, once something has been done in it. */
  referee?: Referee;
  turns: readonly TurnMetrics[];
  dnf?: Dnf;
}

/** Games that are closed together. */
export class Sittings {
  closed = false;
  readonly #open = new Set<Sitting>();
  #starting = 0;

  constructor(private readonly most = Number.POSITIVE_INFINITY) {}

  /** Opens a sitting at the match that `start` gives, or closes the match if that fails. */
  async add(
    start: () => Promise<Match>,
    seat: (match: Match) => Sitter[] | Promise<Sitter[]>,
    limits: boolean,
  ): Promise<Sitting> {
    if (this.closed) throw closedError();
    if (this.#open.size + this.#starting >= this.most) {
      const message = `At most ${this.most} games can be open at once. Close those that you are done with.`;
      throw new CodedError("too_many_games", message);
    }
    this.#starting++;
    let match: Match | undefined;
    try {
      match = await start();
      const sitting = new Sitting(match, await seat(match), limits, this);
      if (this.closed) throw closedError();
      this.#open.add(sitting);
      return sitting;
    } catch (error) {
      await match?.close();
      throw error;
    } finally {
      this.#starting--;
    }
  }

  /** Whether the sitting was open. */
  remove(sitting: Sitting): boolean {
    return this.#open.delete(sitting);
  }

  has(sitting: Sitting): boolean {
    return this.#open.has(sitting);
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

export class Sitting {
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly match: Match,
    readonly sitters: readonly Sitter[],
    readonly limits: boolean,
    readonly sittings: Sittings,
  ) {}

  get over(): boolean {
    return this.sitters.some(({ seat, dnf }) => dnf !== undefined || seat.state.result !== null);
  }

  /** Runs `work` after all that was asked before it, so that calls never overlap. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.#queue.then(() => {
      if (!this.sittings.has(this)) throw closedError();
      return work();
    });
    this.#queue = done.then(ignore, ignore);
    return done;
  }

  /** The referee of a side that may play now. */
  refereeOf(sitter: Sitter): Referee {
    const { seat } = sitter;
    const { to_move, units } = seat.state;
    if (this.over) throw new CodedError("game_over", "The game is over. Start another.");
    if (to_move !== seat.side) {
      const message = `It is the turn of ${to_move}, not of ${seat.side}. Play it on game.as("${to_move}").`;
      throw new CodedError("not_your_turn", message);
    }
    const { limits } = this;
    sitter.referee ??= new Referee(seat, {
      number: turnNumber(seat.state),
      units: units.length,
      limits,
    });
    return sitter.referee;
  }

  /** Closes a turn that has an ending, and plays on until one of the caller's sides is needed. */
  async finishTurn(sitter: Sitter, referee: Referee): Promise<void> {
    sitter.referee = undefined;
    sitter.turns = [...sitter.turns, referee.metrics()];
    sitter.dnf = dnfOf(sitter.turns, this.limits ? TURN_LIMITS.idleTurns : null);
    if (!sitter.dnf && sitter.seat.isToMove(referee.number)) await sitter.seat.endTurn();
    for (let mover: Sitter | undefined = sitter; mover; ) {
      for (const other of this.sitters) if (other !== mover) await other.seat.catchUp();
      mover = this.over ? undefined : this.sitters.find(({ seat }) => seat.isWaiting);
      await mover?.seat.pass();
    }
    for (const { seat } of this.sitters) if (seat.state.to_move === seat.side) seat.until = 0;
  }

  /** Calls that were made before are played first. */
  close(): Promise<void> {
    const closed = this.#queue.then(() =>
      this.sittings.remove(this) ? this.match.close() : undefined,
    );
    this.#queue = closed.then(ignore, ignore);
    return closed;
  }
}
