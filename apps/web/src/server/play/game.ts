/** One game between a human and a model or a built-in player. */

import { mkdir } from "node:fs/promises";
import type { Order, PublicScenario, State } from "@lgeneral-bench/client";
import { Seat } from "@lgeneral-bench/env/internal";
import { type PlayEvent, type Player, playGame } from "@lgeneral-bench/harness";
import { sharedPool } from "@lgeneral-bench/launcher";
import type { GamePaths } from "@lgeneral-bench/runner/folder";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { PlayView } from "../../contract.js";
import { WebError } from "../errors.js";
import type { Players } from "./shelf.js";
import { Sightings } from "./sightings.js";

export interface HumanGameOptions {
  scenario: Scenario;
  /** The opponent's name. */
  model: string;
  player: Player;
  /** Opens the player anew after a fault, so that a corrected server takes effect. */
  reopen?: (() => Promise<Player>) | undefined;
  /** What `player` was opened with. They are kept with the game, to continue it. */
  settings?: Players["settings"];
  /** The opponent's side, by default the second. The human takes the first other one. */
  side?: string | undefined;
  /** The default is a random one. */
  seed?: number | undefined;
  /** What the opponent thinks and does. It sees through fog, so it is not for the page. */
  onEvent?: ((event: PlayEvent) => void) | undefined;
}

export interface Setting extends HumanGameOptions {
  human: string;
  side: string;
  seed: number;
}

const POLL_SECONDS = 30;

export class HumanGame {
  readonly #stopping = new AbortController();
  readonly #sightings: Sightings;
  /** The seat's, as of the last reading of the record. */
  #state: State;
  #working: Promise<void> = Promise.resolve();
  #thinkingSince: number | null = null;
  #fault: PlayView["fault"] = null;
  #opponentDone: Promise<void> = Promise.resolve();

  /** Begins the game, or goes on from where its record ends. */
  static async open(id: string, setting: Setting, paths: GamePaths): Promise<HumanGame> {
    const { scenario, player, seed, human, side } = setting;
    const controls = Object.fromEntries(
      scenario.sides.map((each) => [each.id, each.id === human ? "remote" : "cpu"]),
    );
    controls[side] = typeof player === "string" ? player.replace("bot/", "") : "remote";
    await mkdir(paths.folder, { recursive: true });
    const match = await sharedPool().start({ scenario, controls, seed, record: paths.record });
    try {
      const seat = await Seat.take({ match, scenario, side: human });
      const game = new HumanGame(id, setting, paths, seat, await match.client(human).scenario());
      await game.#inTurn(() => seat.catchUp());
      game.#playOpponent(player);
      game.#follow().catch((error: Error) => game.#stopOn(error.message));
      return game;
    } catch (error) {
      await match.close();
      throw error;
    }
  }

  private constructor(
    readonly id: string,
    private readonly setting: Setting,
    private readonly paths: GamePaths,
    private readonly seat: Seat,
    readonly scenario: PublicScenario,
  ) {
    this.#state = seat.state;
    this.#sightings = new Sightings(paths.record, setting.human);
  }

  view(): PlayView {
    const since = this.#thinkingSince;
    return {
      id: this.id,
      opponent: this.setting.model,
      opponent_side: this.setting.side,
      state: this.#state,
      ...this.#sightings.view(),
      thinking_seconds: since === null ? null : Math.floor((Date.now() - since) / 1000),
      fault: this.#fault,
    };
  }

  /** `stateVersion` is the one on the page, so that an order is never given on an old position. */
  order(order: Order, stateVersion: number): Promise<void> {
    return this.#inTurn(async () => {
      if (stateVersion !== this.seat.state.state_version)
        throw new WebError(
          "stale_state",
          "The game has moved on, so that order was not given.",
          409,
        );
      const { error } = await this.seat.act([order]);
      if (error) throw new WebError(error.code, error.message, 409);
    });
  }

  /** Asks the model again after a fault stopped it. Its turn goes on where it was. */
  async retry(): Promise<void> {
    const stopped = this.#fault;
    if (!stopped?.stopped) return;
    const player = (await this.setting.reopen?.()) ?? this.setting.player;
    if (this.#fault !== stopped) return;
    this.#fault = null;
    this.#thinkingSince &&= Date.now();
    this.#playOpponent(player);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#opponentDone;
    await this.seat.match.close();
  }

  /** Does one thing at a time at the seat, and then brings the view up to date. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    const next = async (): Promise<void> => {
      await work();
      await this.#sightings.catchUp();
      const { state } = this.seat;
      const waiting = state.to_move !== null && state.to_move !== state.side;
      const since = state.turn === this.#state.turn ? this.#thinkingSince : null;
      this.#thinkingSince = waiting ? (since ?? Date.now()) : null;
      this.#state = state;
    };
    this.#working = this.#working.then(next, next);
    return this.#working;
  }

  async #follow(): Promise<void> {
    const { seat } = this;
    const waiting = { wait: POLL_SECONDS, signal: this.#stopping.signal };
    while (!seat.state.result) {
      await seat.match.client(seat.side).update(seat.state.state_version, waiting);
      await this.#inTurn(() => seat.catchUp());
    }
  }

  #playOpponent(player: Player): void {
    const { scenario, human, side, seed, onEvent } = this.setting;
    if (typeof player === "string") return;
    this.#opponentDone = playGame({
      ...{ scenario, seed, folder: this.paths.folder, signal: this.#stopping.signal },
      engine: { match: this.seat.match },
      players: { [side]: player, [human]: "human" },
      limits: { turnSeconds: null, idleTurns: null },
      onEvent: (event) => {
        if (event.type === "retry") this.#fault = { message: event.fault.message, stopped: false };
        if (event.type === "reply") this.#fault = null;
        onEvent?.(event);
      },
    }).then(
      ({ sides }) => this.#stopOn(sides[side]?.error?.message),
      (error: Error) => this.#stopOn(error.message),
    );
  }

  #stopOn(message: string | undefined): void {
    if (message !== undefined) this.#fault = { message, stopped: true };
  }
}
