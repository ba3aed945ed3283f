/** Holds the game that the human is playing, one at a time, and finds the earlier ones. */
import { randomInt } from "node:crypto";
import type { Player } from "@lgeneral-bench/harness";
import { openPlayer } from "@lgeneral-bench/runner";
import type { GamePaths } from "@lgeneral-bench/runner/folder";
import { parseScenario, type Scenario } from "@lgeneral-bench/scenarios";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import type { GameInfo } from "../../contract.js";
import { WebError } from "../errors.js";
import { HumanGame, type HumanGameOptions, type Setting } from "./game.js";
import { Shelf } from "./shelf.js";

function chooseSides({ scenario, side }: HumanGameOptions): Pick<Setting, "human" | "side"> {
  const ids = scenario.sides.map(({ id }) => id);
  const opponent = chooseName("side", side ?? ids[1] ?? "", ids);
  return { human: ids.find((id) => id !== opponent) as string, side: opponent };
}

/** A player by its name, on one of the user's servers if it needs one. */
export async function openOpponent(
  model: string,
  settings: HumanGameOptions["settings"],
): Promise<Pick<HumanGameOptions, "model" | "settings" | "player" | "reopen">> {
  const reopen = (): Promise<Player> => openPlayer(model, { settings });
  return { model, settings, player: await reopen(), reopen };
}

export class HumanGames {
  readonly shelf: Shelf;
  current: HumanGame | undefined;

  constructor(dir: string) {
    this.shelf = new Shelf(dir);
  }

  require(): HumanGame {
    if (this.current) return this.current;
    throw new WebError("no_game", "No game is being played. Start or continue one.", 404);
  }

  start(options: HumanGameOptions): Promise<HumanGame> {
    const { seed = randomInt(2 ** 32) } = options;
    return this.#open(this.shelf.newId(), { ...options, ...chooseSides(options), seed });
  }

  /** `named` is the opponent, for a game that does not say who it was. */
  async continue(id: string, named: string | undefined): Promise<HumanGame> {
    if (this.current?.id === id) return this.current;
    if (!this.shelf.find(id))
      throw new WebError("unknown_game", "This folder has no such game.", 404);
    const { record, players } = this.shelf.read(id);
    const model = players.model ?? named;
    if (model === undefined) {
      const message = "This game does not say which model you played. Name it under Opponent.";
      throw new WebError("unknown_opponent", message);
    }
    const opponent = await openOpponent(model, players.settings);
    const { seed, scenario } = record.header;
    return this.#open(id, { ...players, ...opponent, seed, scenario: parseScenario(scenario) });
  }

  /** The game stays on the shelf. */
  async leave(): Promise<void> {
    const game = this.current;
    this.current = undefined;
    await game?.stop();
  }

  isPlaying(scenario: Scenario): boolean {
    return this.#unfinished()?.scenario.name === scenario.name;
  }

  /** The game of this id, for replay. Its record sees through fog, so only once it is over. */
  finished(id: string): { info: GameInfo; paths: GamePaths } | undefined {
    const game = this.shelf.find(id);
    if (!game?.result) return undefined;
    const { record, players } = this.shelf.read(id);
    const info: GameInfo = {
      ...{ name: game.opponent ?? "The model", opponent: "You", scenario: game.scenario },
      ...{ side: players.side, seed: record.header.seed, live: false, state: "scored" },
      ...{ status: null, outcome: null, points: null, run: null, step: null, note: null },
    };
    return { info, paths: this.shelf.paths(id) };
  }

  async #open(id: string, setting: Setting): Promise<HumanGame> {
    const busy = new WebError("in_play", "Another game is being played. Leave it first.", 409);
    if (this.#unfinished()) throw busy;
    const game = await HumanGame.open(id, setting, this.shelf.paths(id));
    if (this.#unfinished()) {
      await game.stop();
      throw busy;
    }
    this.shelf.notePlayers(id, setting);
    const earlier = this.current;
    this.current = game;
    await earlier?.stop();
    return game;
  }

  #unfinished(): HumanGame | undefined {
    return this.current?.view().state.result ? undefined : this.current;
  }
}
