/** One game between a human and a model or a built-in player. */

import { randomInt } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import {
  type Action,
  applyUpdate,
  type Client,
  type GameEvent,
  type PublicScenario,
  type State,
  type Update,
} from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import { type PlayEvent, type Player, playGame } from "@lgeneral-bench/harness";
import { GAME_FILES } from "@lgeneral-bench/harness/transcript";
import { type Engine, launchEngine } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { PlayView } from "../../contract.js";
import { WebError } from "../errors.js";

export interface HumanGameOptions {
  scenario: Scenario;
  /** The opponent's name. */
  model: string;
  player: Player;
  /** The opponent's side, by default the second. The human takes the first other one. */
  side?: string | undefined;
  /** The default is a random one. */
  seed?: number | undefined;
  /** What the opponent thinks and does. It sees through fog, so it is not for the page. */
  onEvent?: ((event: PlayEvent) => void) | undefined;
}

const LOG_LENGTH = 200;
const POLL_SECONDS = 30;

function chooseSides({ scenario, side }: HumanGameOptions): { human: string; opponent: string } {
  const ids = scenario.sides.map(({ id }) => id);
  const opponent =
    side === undefined ? ids[1] : ids.find((id) => id.toLowerCase() === side.toLowerCase());
  const human = ids.find((id) => id !== opponent);
  if (opponent && human) return { human, opponent };
  const message = `${scenario.name} has no side ${JSON.stringify(side)}. Its sides are ${ids.join(", ")}.`;
  throw usageError("unknown_side", message);
}

interface Setting extends HumanGameOptions {
  side: string;
  seed: number;
  folder: string;
}

export class HumanGame {
  readonly #stopping = new AbortController();
  readonly #log: GameEvent[] = [];
  #recentFrom = 0;
  #thinkingSince: number | null = null;
  #fault: PlayView["fault"] = null;
  #opponentDone: Promise<void> = Promise.resolve();

  static async start(options: HumanGameOptions, folder: string): Promise<HumanGame> {
    const { scenario, player, seed = randomInt(2 ** 32) } = options;
    const { human, opponent } = chooseSides(options);
    const controls = Object.fromEntries(
      scenario.sides.map(({ id }) => [id, id === human ? "remote" : "cpu"]),
    );
    controls[opponent] = typeof player === "string" ? player.replace("bot/", "") : "remote";
    await mkdir(folder, { recursive: true });
    const engine = await launchEngine({
      scenario,
      controls,
      seed,
      record: join(folder, GAME_FILES.record),
    });
    const client = engine.client(human);
    const setting = { ...options, side: opponent, seed, folder };
    const { events } = await client.update(0);
    return new HumanGame(
      setting,
      engine,
      client,
      await client.scenario(),
      await client.state(),
      events,
    );
  }

  private constructor(
    readonly setting: Setting,
    private readonly engine: Engine,
    private readonly client: Client,
    readonly scenario: PublicScenario,
    private state: State,
    /** What a built-in player that moves first has already done. */
    opening: GameEvent[],
  ) {
    this.#log.push(...opening);
    this.#timeOpponent();
    this.#playOpponent();
    this.#follow().catch((error: Error) => this.#stopOn(error.message));
  }

  view(): PlayView {
    const recent = this.#log.length - this.#recentFrom;
    const since = this.#thinkingSince;
    return {
      id: basename(this.setting.folder),
      opponent: this.setting.model,
      opponent_side: this.setting.side,
      state: this.state,
      log: this.#log.slice(-Math.max(LOG_LENGTH, recent)),
      recent,
      thinking_seconds: since === null ? null : Math.floor((Date.now() - since) / 1000),
      fault: this.#fault,
    };
  }

  /** `stateVersion` is the one on the page, so that a double click gives one order. */
  async order(action: Action, stateVersion: number): Promise<void> {
    const before = this.#log.length;
    const { data, error } = await this.client.act(action, { stateVersion });
    if (error) throw new WebError(error.code, error.message, 409);
    this.#recentFrom = before;
    this.#apply(data, stateVersion);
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

  /** An order's reply and the long poll tell the same news; whichever comes second is dropped. */
  #apply(update: Update, since: number): void {
    if (since !== this.state.state_version) return;
    if (update.turn !== this.state.turn) this.#thinkingSince = null;
    this.state = applyUpdate(this.state, update);
    this.#log.push(...update.events);
    this.#timeOpponent();
  }

  #timeOpponent(): void {
    const { to_move, side } = this.state;
    this.#thinkingSince =
      to_move === null || to_move === side ? null : (this.#thinkingSince ?? Date.now());
  }

  async #follow(): Promise<void> {
    const { signal } = this.#stopping;
    while (!this.state.result) {
      const since = this.state.state_version;
      this.#apply(await this.client.update(since, { wait: POLL_SECONDS, signal }), since);
    }
  }

  #playOpponent(): void {
    const { scenario, player, side, seed, folder, onEvent } = this.setting;
    if (typeof player === "string") return;
    this.#opponentDone = playGame({
      ...{ scenario, seed, folder, engine: this.engine, signal: this.#stopping.signal },
      players: { [side]: player, [this.state.side as string]: "human" },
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
