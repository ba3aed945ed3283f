/** One game between a human and a model or a built-in player. */

import { mkdir } from "node:fs/promises";
import type { Action, Client, PublicScenario, State } from "@lgeneral-bench/client";
import { type PlayEvent, type Player, playGame } from "@lgeneral-bench/harness";
import { type Engine, launchEngine } from "@lgeneral-bench/launcher";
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
  #looking: Promise<void> = Promise.resolve();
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
    const engine = await launchEngine({ scenario, controls, seed, record: paths.record });
    const client = engine.client(human);
    const [known, state] = [await client.scenario(), await client.state()];
    const game = new HumanGame(id, setting, paths, engine, client, known, state);
    await game.#look();
    game.#playOpponent();
    game.#follow().catch((error: Error) => game.#stopOn(error.message));
    return game;
  }

  private constructor(
    readonly id: string,
    private readonly setting: Setting,
    private readonly paths: GamePaths,
    private readonly engine: Engine,
    private readonly client: Client,
    readonly scenario: PublicScenario,
    private state: State,
  ) {
    this.#sightings = new Sightings(paths.record, setting.human);
  }

  view(): PlayView {
    const since = this.#thinkingSince;
    return {
      id: this.id,
      opponent: this.setting.model,
      opponent_side: this.setting.side,
      state: this.state,
      ...this.#sightings.view(),
      thinking_seconds: since === null ? null : Math.floor((Date.now() - since) / 1000),
      fault: this.#fault,
    };
  }

  /** `stateVersion` is the one on the page, so that an order is never given on an old position. */
  async order(action: Action, stateVersion: number): Promise<void> {
    const { error } = await this.client.act(action, { stateVersion });
    if (error) throw new WebError(error.code, error.message, 409);
    await this.#look();
  }

  /** Asks the model again after a fault stopped it. Its turn goes on where it was. */
  retry(): void {
    if (!this.#fault?.stopped) return;
    this.#fault = null;
    this.#playOpponent();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#opponentDone;
    await this.engine.stop();
  }

  /** Brings the view up to date. Looks take turns, so that an older one never comes last. */
  #look(): Promise<void> {
    const look = async (): Promise<void> => {
      const state = await this.client.state();
      await this.#sightings.catchUp();
      const waiting = state.to_move !== null && state.to_move !== state.side;
      const since = state.turn === this.state.turn ? this.#thinkingSince : null;
      this.#thinkingSince = waiting ? (since ?? Date.now()) : null;
      this.state = state;
    };
    this.#looking = this.#looking.then(look, look);
    return this.#looking;
  }

  async #follow(): Promise<void> {
    const { signal } = this.#stopping;
    while (!this.state.result) {
      await this.client.update(this.state.state_version, { wait: POLL_SECONDS, signal });
      await this.#look();
    }
  }

  #playOpponent(): void {
    const { scenario, player, human, side, seed, onEvent } = this.setting;
    const { folder } = this.paths;
    if (typeof player === "string") return;
    this.#opponentDone = playGame({
      ...{ scenario, seed, folder, engine: this.engine, signal: this.#stopping.signal },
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
