/** Plays one game to its end, from its start or from wherever its folder left it. */

import { type Client, type Progress, type Result, SPECTATOR } from "@lgeneral-bench/client";
import { CodedError, errorMessage, usageError } from "@lgeneral-bench/core";
import { LIMITS, legendOf, Seat, systemPrompt, turnNumber } from "@lgeneral-bench/env";
import { type Engine, launchEngine, playGame as playBuiltIns } from "@lgeneral-bench/launcher";
import { FaultError } from "@lgeneral-bench/models";
import { nearestNames } from "@lgeneral-bench/scenarios";
import type { Facts } from "@lgeneral-bench/scorer";
import { type Agent, ModelUnavailable } from "./agent.js";
import { Journal } from "./journal.js";
import { Ledger } from "./ledger.js";
import { TRANSCRIPT_FORMAT } from "./transcript.js";
import { GameTurn, type Table } from "./turn.js";
import type { GameReport, GatePoint, PlayOptions, SideReport } from "./types.js";

/** How often an engine is restarted when it dies again before the game has moved on. */
const MAX_RESTARTS = 3;
const POLL_SECONDS = 60;

type Verdict = Pick<SideReport, "status" | "error" | "fault" | "forfeit">;

/**
 * A fault of a model, an agent or the engine is a status in the report. This rejects only for
 * options that name no game, for `signal`, and for what `gate` throws.
 */
export async function playGame(options: PlayOptions): Promise<GameReport> {
  const game = new Game(options);
  try {
    await game.play();
    return game.report();
  } catch (error) {
    options.signal?.throwIfAborted();
    if (game.refusedByGate || (error instanceof Error && "usage" in error && error.usage))
      throw error;
    return game.report(verdictOf(error));
  } finally {
    await game.leave();
  }
}

function verdictOf(error: unknown): Verdict {
  const message = errorMessage(error);
  const code = String((error as { code?: unknown } | null)?.code ?? "harness_failed");
  if (error instanceof FaultError)
    return { status: "api_error", error: { code, message }, fault: error.fault };
  return {
    status: error instanceof ModelUnavailable ? "api_error" : "error",
    error: { code, message },
  };
}

/** What the engine is told of each side. */
function controlsOf({ scenario, players }: PlayOptions): Record<string, string> {
  const sides = scenario.sides.map(({ id }) => id);
  const unknown = Object.keys(players).find((side) => !sides.includes(side));
  if (unknown !== undefined) {
    const known = nearestNames(unknown, sides).join(", ");
    throw usageError(
      "unknown_side",
      `${scenario.name} has no side "${unknown}". Its sides: ${known}.`,
    );
  }
  const controls = sides.map((side) => {
    const player = Object.hasOwn(players, side) ? players[side] : "bot/cpu";
    return [
      side,
      typeof player === "string" && player !== "human" ? player.replace(/^bot\//, "") : "remote",
    ];
  });
  return Object.fromEntries(controls);
}

class Game {
  refusedByGate = false;
  readonly #options: PlayOptions;
  readonly #controls: Record<string, string>;
  readonly #agents = new Map<string, Agent>();
  readonly #ledgers = new Map<string, Ledger>();
  readonly #tables = new Map<string, Table>();
  #start: Facts | null = null;
  #result: Result | null = null;
  #engine: Engine | undefined;
  #mover: string | undefined;

  constructor(options: PlayOptions) {
    this.#options = options;
    this.#controls = controlsOf(options);
    for (const [side, player] of Object.entries(options.players)) {
      if (typeof player !== "string") this.#agents.set(side, player);
    }
  }

  async play(): Promise<void> {
    const { folder, onEvent, signal, engine } = this.#options;
    let [restarts, reached] = [0, -1];
    for (;;) {
      signal?.throwIfAborted();
      const journal = new Journal(folder, (event) => onEvent?.(event));
      try {
        return await this.#attempt(journal);
      } catch (error) {
        const died =
          error instanceof CodedError && ["engine_unreachable", "engine_died"].includes(error.code);
        restarts = journal.steps > reached ? 1 : restarts + 1;
        reached = journal.steps;
        if (!died || engine || restarts > MAX_RESTARTS) throw error;
      } finally {
        if (!engine) await this.#engine?.stop();
        journal.close();
      }
    }
  }

  report(failure?: Verdict): GameReport {
    const forfeit = this.#someoneDidNotFinish() ? { forfeit: true as const } : {};
    const sides = Object.keys(this.#controls).map((side): [string, SideReport] => {
      const ledger = this.#ledgers.get(side) ?? new Ledger();
      const verdict = this.#shareOf(failure, side) ??
        ledger.dnf(this.#idleTurns) ?? { status: "finished", ...forfeit };
      return [side, { ...verdict, ...ledger.report() }];
    });
    return {
      result: failure ? null : this.#result,
      start: this.#start,
      sides: Object.fromEntries(sides),
    };
  }

  async leave(): Promise<void> {
    for (const [side, agent] of this.#agents) {
      const state = this.#tables.get(side)?.seat.state;
      await agent.leave?.(state && { ...state, result: this.#result });
    }
  }

  /** A model's fault stops the game for every side, but is named only for its own. */
  #shareOf(failure: Verdict | undefined, side: string): Verdict | undefined {
    if (failure?.status !== "api_error" || side === this.#mover) return failure;
    const message = `The model that plays ${this.#mover} could not answer.`;
    return { status: "api_error", error: { code: "opponent_unavailable", message } };
  }

  get #idleTurns(): number | null {
    const { idleTurns = LIMITS.idleTurns } = this.#options.limits ?? {};
    return idleTurns;
  }

  #someoneDidNotFinish(): boolean {
    return [...this.#ledgers.values()].some((ledger) => ledger.dnf(this.#idleTurns));
  }

  async #attempt(journal: Journal): Promise<void> {
    const { scenario, seed, signal } = this.#options;
    for (const side of this.#agents.keys()) this.#ledgers.set(side, new Ledger());
    for (const entry of journal.recover(this.#options.engine !== undefined)) {
      if (entry.type === "start") this.#start = entry.facts;
      else this.#ledgers.get(entry.side)?.add(entry);
    }
    const game = { scenario, seed, controls: this.#controls, record: journal.recordPath };
    if (!Object.values(this.#controls).includes("remote")) {
      this.#result = (await playBuiltIns({ ...game, signal })).result;
      return this.#noteStart(journal);
    }
    const { url, tokens } = this.#engine ?? {};
    const port = url === undefined ? undefined : Number(new URL(url).port);
    // Only an outside client needs the address to stay, and another process may have taken it.
    const keepsAddress = Object.values(this.#options.players).includes("human");
    const engine =
      this.#options.engine ??
      (await launchEngine({ ...game, ...(keepsAddress && { port, tokens }) }));
    this.#engine = engine;
    journal.emit({ type: "engine", url: engine.url, tokens: engine.tokens, pid: engine.pid });
    this.#noteStart(journal);
    for (const [side, ledger] of this.#ledgers) {
      const seat = await Seat.take(side, engine.client(side), ledger.version);
      const connection = { url: engine.url, token: engine.tokens[side] ?? "" };
      this.#tables.set(side, this.#layTable({ seat, ledger, journal, connection }));
    }
    await this.#playTurns(engine.client(SPECTATOR));
  }

  #noteStart(journal: Journal): void {
    if (this.#start) return;
    this.#start = journal.startFacts();
    journal.append({
      type: "start",
      side: SPECTATOR,
      turn: 0,
      format: TRANSCRIPT_FORMAT,
      facts: this.#start,
    });
  }

  #layTable(parts: Pick<Table, "seat" | "ledger" | "journal" | "connection">): Table {
    const { side } = parts.seat;
    const { scenario, limits: { turnSeconds = LIMITS.turnSeconds } = {}, signal } = this.#options;
    const legend = legendOf(scenario, side);
    let prompt: string | undefined;
    const gate = (at: GatePoint): Promise<void> => this.#pass(at);
    return {
      ...parts,
      legend,
      turnSeconds,
      signal,
      gate,
      prompt: () => (prompt ??= systemPrompt(scenario, side)),
    };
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
    const tables = [...this.#tables.values()];
    // A turn that was cut may be one that the game has since left, even by ending.
    for (const table of tables) {
      if (table.ledger.open.length > 0) await this.#playTurn(table, spectator);
    }
    let latest: Progress =
      tables.length === 1 && tables[0] ? tables[0].seat.state : await spectator.state();
    while (!latest.result && !this.#someoneDidNotFinish()) {
      const table = this.#tables.get(latest.to_move ?? "");
      if (!table) {
        latest = await this.#waitForOutsider(spectator, latest);
        continue;
      }
      if (table.seat.state !== latest) await table.seat.catchUp();
      await this.#playTurn(table, spectator);
      latest = table.seat.state;
    }
    this.#result = latest.result;
  }

  async #waitForOutsider(spectator: Client, latest: Progress): Promise<Progress> {
    const { signal } = this.#options;
    if (latest.side !== null) return spectator.state({ signal });
    return spectator.update(latest.state_version, { wait: POLL_SECONDS, signal });
  }

  /** The turn's end is stored before the engine is told, so it is never played on after that. */
  async #playTurn(table: Table, spectator: Client): Promise<void> {
    const { seat, ledger, journal } = table;
    const { side } = seat;
    this.#mover = side;
    const cut = ledger.open[0];
    const number = cut?.turn ?? turnNumber(seat.state);
    if (ledger.turns.at(-1)?.turn !== number) {
      await this.#pass({ before: "turn", side, turn: number });
      if (!cut) {
        const { sides: facts = {} } = await spectator.health();
        ledger.add(
          journal.append({
            type: "turn_start",
            side,
            turn: number,
            units: seat.state.units.length,
            facts,
          }),
        );
      }
      const turn = new GameTurn(table, number);
      if (cut) await turn.resume();
      const metrics = await turn.run(async () => this.#agents.get(side)?.playTurn(turn));
      ledger.add(
        journal.append({
          type: "turn_end",
          side,
          turn: number,
          metrics,
          version: seat.state.state_version,
        }),
      );
    }
    if (seat.isToMove(number) && !ledger.dnf(this.#idleTurns)) await seat.endTurn();
  }
}
