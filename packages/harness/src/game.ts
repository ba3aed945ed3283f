/** Plays one game to its end, from its start or from wherever its folder left it. */
import {
  type Client,
  type Health,
  type Progress,
  type Result,
  SPECTATOR,
} from "@lgeneral-bench/client";
import { CodedError, errorCode, errorMessage, usageError } from "@lgeneral-bench/core";
import { PROMPT_HASH } from "@lgeneral-bench/env";
import {
  CALLER,
  controlsOf,
  type Dnf,
  dnfOf,
  Seat,
  Sittings,
  STOPPED,
  TURN_LIMITS,
  turnNumber,
} from "@lgeneral-bench/env/internal";
import { type Match, sharedPool } from "@lgeneral-bench/launcher";
import { FaultError } from "@lgeneral-bench/models/internal";
import type { Facts } from "@lgeneral-bench/scorer";
import { type Agent, ModelUnavailable } from "./agent.js";
import { Journal, type TurnDraft } from "./journal.js";
import { Ledger } from "./ledger.js";
import type { TranscriptEntry } from "./transcript.js";
import { TRANSCRIPT_FORMAT } from "./transcript-schema.js";
import { GameTurn } from "./turn.js";
import { type AgentSide, TurnPlay } from "./turn-play.js";
import type { GameReport, GatePoint, PlayOptions, SideReport } from "./types.js";

const POLL_SECONDS = 60;
/** For the agents of one game, so that they cannot use up the pool that other games need. */
const MAX_IMAGINED = 256;

type Verdict = Pick<SideReport, "status" | "error" | "fault" | "forfeit">;

/**
 * A fault of a model, an agent or the engine is a status in the report. This rejects only for
 * options that name no game, for `signal`, and for what `gate` throws.
 */
export async function playGame(options: PlayOptions): Promise<GameReport> {
  const game = new StoredGame(options);
  let failure: Verdict | undefined;
  try {
    await game.play();
  } catch (error) {
    options.signal?.throwIfAborted();
    const isUsage = error instanceof CodedError && error.usage && !game.hasBegun;
    if (game.refusedByGate || isUsage) throw error;
    failure = verdictOf(error);
  } finally {
    await game.leave();
  }
  // Only now, since an agent may report the tokens of its last call as it leaves.
  return game.report(failure);
}

function verdictOf(cause: unknown): Verdict {
  const error = { code: errorCode(cause) ?? "harness_failed", message: errorMessage(cause) };
  if (cause instanceof FaultError) return { status: "api_error", error, fault: cause.fault };
  return { status: cause instanceof ModelUnavailable ? "api_error" : "error", error };
}

/** A game that is kept in a folder. */
class StoredGame {
  refusedByGate = false;
  /** From here on, a mistake in what was asked for is an agent's, and not the caller's. */
  hasBegun = false;
  readonly #options: PlayOptions;
  readonly #controls: Record<string, string>;
  readonly #agents = new Map<string, Agent>();
  readonly #ledgers = new Map<string, Ledger>();
  readonly #sides = new Map<string, AgentSide>();
  readonly #imagined = new Sittings(MAX_IMAGINED);
  #journal: Journal | undefined;
  /** Unless the caller launched the engine. */
  #ownMatch: Match | undefined;
  #start: Facts | null = null;
  #result: Result | null = null;
  #mover: string | undefined;
  /** As the last turn ended. The spectator's version is the number of steps. */
  #health: Health | undefined;

  constructor(options: PlayOptions) {
    this.#options = options;
    const named = Object.entries(options.players).map(([side, player]) => {
      if (typeof player === "string") return [side, player === "human" ? CALLER : player];
      this.#agents.set(side, player);
      this.#ledgers.set(side, new Ledger(options.variants?.[side]?.history));
      return [side, CALLER];
    });
    this.#controls = controlsOf(options.scenario, Object.fromEntries(named));
  }

  async play(): Promise<void> {
    const { folder, onEvent, signal, engine, players, serve } = this.#options;
    signal?.throwIfAborted();
    const journal = new Journal(folder, (event) => onEvent?.(event));
    this.#journal = journal;
    const { match, entries } = await journal.open((steps) => this.#startMatch(journal, steps));
    this.#readEntries(journal, entries);
    for (const [side, agent] of this.#agents) await this.#seat(side, agent, match, journal);
    if (serve || (!engine && Object.values(players).includes("human")))
      journal.emit({ type: "engine", ...(await match.serve()) });
    this.hasBegun = true;
    await this.#playTurns(match.client(SPECTATOR));
  }

  report(failure?: Verdict): GameReport {
    const forfeit = this.#someoneDidNotFinish() ? { forfeit: true as const } : {};
    const sides = Object.keys(this.#controls).map((side): [string, SideReport] => {
      const ledger = this.#ledgers.get(side) ?? new Ledger();
      const verdict = this.#shareOf(failure, side) ??
        this.#dnf(ledger) ?? { status: "finished", ...forfeit };
      return [side, { ...verdict, ...ledger.report() }];
    });
    return {
      result: failure ? null : this.#result,
      start: this.#start,
      sides: Object.fromEntries(sides),
    };
  }

  async leave(): Promise<void> {
    try {
      for (const [side, agent] of this.#agents) {
        const seat = this.#sides.get(side)?.seat;
        await agent.leave?.(seat?.state, seat?.state.result ? seat.opening() : STOPPED);
      }
    } finally {
      this.#journal?.close();
      await Promise.all([this.#imagined.close(), this.#ownMatch?.close()]);
    }
  }

  /** A model's fault stops the game for every side, but is named only for its own. */
  #shareOf(failure: Verdict | undefined, side: string): Verdict | undefined {
    if (failure?.status !== "api_error" || side === this.#mover) return failure;
    const message = `The model that plays ${this.#mover} could not answer.`;
    return { status: "api_error", error: { code: "opponent_unavailable", message } };
  }

  #dnf({ turns }: Ledger): Dnf | undefined {
    const { idleTurns = TURN_LIMITS.idleTurns } = this.#options.limits ?? {};
    return dnfOf(turns, idleTurns);
  }

  #someoneDidNotFinish(): boolean {
    return [...this.#ledgers.values()].some((ledger) => this.#dnf(ledger));
  }

  async #startMatch({ recordPath: record }: Journal, takeBackTo?: number): Promise<Match> {
    const { engine, pool = sharedPool(), scenario, seed, signal } = this.#options;
    if (engine) return engine.match;
    await this.#ownMatch?.close();
    const controls = this.#controls;
    this.#ownMatch = await pool.start({ scenario, seed, controls, record, takeBackTo, signal });
    return this.#ownMatch;
  }

  #readEntries(journal: Journal, entries: readonly TranscriptEntry[]): void {
    for (const entry of entries) {
      if (entry.type === "start") this.#start = entry.facts;
      else this.#ledgers.get(entry.side)?.add(entry);
    }
    if (this.#start) return;
    this.#start = journal.startFacts();
    const versions = { format: TRANSCRIPT_FORMAT, prompt: PROMPT_HASH } as const;
    journal.append({ type: "start", side: SPECTATOR, turn: 0, ...versions, facts: this.#start });
  }

  async #seat(side: string, agent: Agent, match: Match, journal: Journal): Promise<void> {
    const { scenario, variants, folder, signal, limits = {} } = this.#options;
    const ledger = this.#ledgers.get(side) ?? new Ledger();
    const variant = variants?.[side];
    const seat = await Seat.take({ match, scenario, side, variant, since: ledger.version });
    seat.notes = ledger.notes;
    seat.until = ledger.until;
    const isUnfinished = !seat.state.result && !this.#someoneDidNotFinish();
    // A game against a person has no score, so it may go on under a later prompt.
    const isScored = !Object.values(this.#options.players).includes("human");
    if (isUnfinished && isScored && ledger.prompt !== undefined && ledger.prompt !== seat.prompt) {
      const message = `The game in ${folder} was begun with another prompt or variant, and a game keeps one. Finish it as it was begun, or play it afresh in an empty folder.`;
      throw usageError("prompt_changed", message);
    }
    const { turnSeconds = TURN_LIMITS.turnSeconds } = limits;
    const gate = (at: GatePoint): Promise<void> => this.#pass(at);
    this.#sides.set(side, { agent, seat, ledger, journal, turnSeconds, signal, gate });
  }

  async #pass(at: GatePoint): Promise<void> {
    try {
      await this.#options.gate?.(at);
    } catch (error) {
      this.refusedByGate = true;
      throw error;
    }
    this.#options.signal?.throwIfAborted();
  }

  async #playTurns(spectator: Client): Promise<void> {
    const sides = [...this.#sides.values()];
    // A turn that was cut may be one that the game has since left, even by ending.
    for (const side of sides) {
      if (side.ledger.open.length > 0) await this.#playTurn(side, spectator);
    }
    let latest: Progress =
      sides.length === 1 && sides[0] ? sides[0].seat.state : await spectator.state();
    while (!latest.result && !this.#someoneDidNotFinish()) {
      const side = this.#sides.get(latest.to_move ?? "");
      if (!side) {
        latest = await this.#waitForOutsider(spectator, latest);
        continue;
      }
      const { seat } = side;
      if (seat.state !== latest) await seat.catchUp();
      await (seat.isWaiting ? seat.pass() : this.#playTurn(side, spectator));
      latest = seat.state;
    }
    this.#result = latest.result;
    for (const { seat } of sides) if (seat.state !== latest) await seat.catchUp();
  }

  async #waitForOutsider(spectator: Client, latest: Progress): Promise<Progress> {
    const { signal } = this.#options;
    if (latest.side !== null) return spectator.state({ signal });
    return spectator.update(latest.state_version, { wait: POLL_SECONDS, signal });
  }

  /** The turn's end is stored before the engine is told, so it is never played on after that. */
  async #playTurn(side: AgentSide, spectator: Client): Promise<void> {
    const { agent, seat, ledger, journal } = side;
    this.#mover = seat.side;
    const cut = ledger.open[0];
    const turn = cut?.turn ?? turnNumber(seat.state);
    const store = (draft: TurnDraft): void =>
      ledger.add(journal.append({ ...draft, side: seat.side, turn }));
    if (ledger.turns.at(-1)?.turn !== turn) {
      await this.#pass({ before: "turn", side: seat.side, turn });
      if (!cut) {
        const isKnown = this.#health?.state_version === journal.steps;
        const { sides: facts = {} } = (isKnown && this.#health) || (await spectator.health());
        store({ type: "turn_start", units: seat.state.units.length, facts });
        seat.until = 0;
      }
      const play = new TurnPlay(side, turn);
      if (cut) await play.resume();
      const metrics = await play.run(async () =>
        agent.playTurn(new GameTurn(play, this.#imagined)),
      );
      store({ type: "turn_end", metrics, version: seat.state.state_version });
    }
    if (!seat.isToMove(turn) || this.#dnf(ledger)) return;
    // The next turn begins with these facts, and asking now saves a trip to the engine.
    [, this.#health] = await Promise.all([seat.endTurn(), spectator.health()]);
  }
}
