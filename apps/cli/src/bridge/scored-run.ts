/**
 * A run whose model is called by another program, such as Inspect. The runner offers each game that
 * is owed, and a game begins only once the program asks for it.
 */
import { EventEmitter, once } from "node:events";
import { CodedError } from "@lgeneral-bench/core";
import type { Agent, Turn } from "@lgeneral-bench/harness";
import { publishFolder } from "@lgeneral-bench/publish";
import {
  type GameStatus,
  type OwnAgent,
  type Run,
  type RunEvent,
  type RunOptions,
  startRun,
} from "@lgeneral-bench/runner";
import { agentLogPath } from "@lgeneral-bench/runner/internal/paths";
import { gamePaths } from "@lgeneral-bench/runner/paths";
import type { GameResult } from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";

/** How long a game that nothing seems about to offer is waited for. */
const PATIENCE_MS = 30_000;

export type Score = Pick<GameResult, "id" | "status" | "outcome" | "points">;

/** Where a protocol adapts, a game's id is known only later, and this name from the start. */
export function nameOf(game: Pick<GameResult, "track" | "scenario" | "side" | "seed">): string {
  return `${game.track ?? game.scenario} ${game.side} ${game.seed}`;
}

interface Slot {
  isWanted?: boolean;
  turn?: Turn;
  endTurn?(): void;
  score?: Score;
  failure?: CodedError;
}

export class ScoredRun {
  readonly #slots = new Map<string, Slot>();
  /** By the game's log, which is all that its new agent is told of it. */
  readonly #names = new Map<string, string>();
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #stop = new AbortController();
  readonly #run: Promise<Run>;
  readonly #done: Promise<void>;
  #ended: unknown;

  /** `optionsOf` gives the run's options, with one agent. */
  constructor(
    private readonly dir: string,
    private readonly model: string,
    optionsOf: (createAgent: OwnAgent["createAgent"]) => RunOptions,
  ) {
    const options = optionsOf(({ log }) => this.#createAgent(log));
    const { signal } = this.#stop;
    this.#run = startRun({ ...options, signal, onEvent: (event) => this.#follow(event) });
    this.#done = this.#run
      .then((run) => run.done)
      .then(
        ({ reason }) => unplayed(reason ?? "The run has stopped."),
        (error) => error,
      )
      .then((ended) => {
        this.#ended = ended;
        this.#changes.emit("change");
      });
  }

  /** The game's turn in hand, its next one, or its score. */
  async next(name: string): Promise<Turn | Score> {
    const slot = this.#slot(name);
    slot.isWanted = true;
    if (slot.turn?.over) slot.endTurn?.();
    this.#changes.emit("change");
    for (;;) {
      const found = slot.score ?? (slot.turn?.over ? undefined : slot.turn);
      if (found) return found;
      if (slot.failure ?? this.#ended) throw slot.failure ?? this.#ended;
      const signal = AbortSignal.timeout(PATIENCE_MS);
      await once(this.#changes, "change", { signal }).catch(() => this.#requireHope(name));
    }
  }

  turn(name: string): Turn {
    const { turn, failure } = this.#slot(name);
    if (turn) return turn;
    throw failure ?? unplayed("The game was stopped.");
  }

  leave(name: string): void {
    this.#slot(name).isWanted = false;
  }

  /** Games that are under way stay in the folder, and go on when they are next asked for. */
  async close(): Promise<void> {
    this.#stop.abort();
    this.#changes.emit("change");
    await this.#done;
    if ([...this.#slots.values()].some(({ score }) => score))
      await publishFolder(this.dir, { log: console.error });
  }

  #slot(name: string): Slot {
    const slot = this.#slots.get(name) ?? {};
    this.#slots.set(name, slot);
    return slot;
  }

  async #createAgent(log: string): Promise<Agent> {
    const slot = this.#slot(this.#names.get(log) ?? "");
    while (!slot.isWanted && !this.#stop.signal.aborted) await once(this.#changes, "change");
    const playTurn = async (turn: Turn): Promise<void> => {
      await new Promise<void>((endTurn) => {
        Object.assign(slot, { turn, endTurn });
        turn.signal.addEventListener("abort", () => endTurn());
        this.#changes.emit("change");
      });
      slot.turn = undefined;
    };
    return { clock: "replies", playTurn };
  }

  #follow(event: RunEvent): void {
    if (event.type === "notice" && event.level !== "info") console.error(event.message);
    if (event.type === "planned") for (const game of event.status.games) this.#noteScore(game);
    if (event.type === "game_start")
      this.#names.set(agentLogPath(gamePaths(this.dir, event.game.id).folder), nameOf(event.game));
    if (event.type !== "game_end" || event.game.model !== this.model) return;
    const [result] = event.results;
    if (result) this.#noteScore(result);
    this.#slot(nameOf(event.game)).failure = unplayed(result?.error?.message ?? "It was stopped.");
    this.#changes.emit("change");
  }

  #noteScore(game: GameResult | GameStatus): void {
    const { id, model, status, outcome, points } = game;
    if (model === this.model && status && isScored(status))
      this.#slot(nameOf(game)).score = { id, status, outcome, points };
  }

  async #requireHope(name: string): Promise<void> {
    const games = (await this.#run).status().games.filter(({ model }) => model === this.model);
    const { state } = games.find((game) => nameOf(game) === name) ?? {};
    if (state !== "queued" && state !== "running") throw unplayed(`It is ${state}.`);
    const wanted = games.filter((game) => this.#slot(nameOf(game)).isWanted);
    if (wanted.every(({ level }) => level === null))
      throw unplayed("Its level follows from earlier games, which must be played first.");
  }
}

function unplayed(why: string): CodedError {
  return new CodedError("not_played", `The game has no score. ${why}`);
}
