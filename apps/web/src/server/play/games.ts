/** Holds the human's game, one at a time. Its files lie apart from the scored games'. */
import { randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { GAME_FILES } from "@lgeneral-bench/harness/transcript";
import type { GamePaths } from "@lgeneral-bench/runner/folder";
import type { Scenario } from "@lgeneral-bench/scenarios";
import type { GameInfo } from "../../contract.js";
import { WebError } from "../errors.js";
import { HumanGame, type HumanGameOptions } from "./game.js";

export class HumanGames {
  current: HumanGame | undefined;

  constructor(private readonly dir: string) {}

  require(): HumanGame {
    if (this.current) return this.current;
    throw new WebError("no_game", "No game is being played. Start one under Play.", 404);
  }

  async start(options: HumanGameOptions): Promise<HumanGame> {
    const id = `${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}`;
    const game = await HumanGame.start(options, resolve(this.dir, "play", id));
    if (this.#unfinished()) {
      await game.stop();
      throw new WebError(
        "in_play",
        "A game is already being played. Reload the page to see it.",
        409,
      );
    }
    const earlier = this.current;
    this.current = game;
    await earlier?.stop();
    return game;
  }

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
    const view = this.current?.view();
    if (!this.current || view?.id !== id || !view.state.result) return undefined;
    const { folder, scenario, model, side, seed } = this.current.setting;
    const unscored = {
      live: false,
      state: "scored",
      status: null,
      outcome: null,
      points: null,
    } as const;
    return {
      info: { name: model, opponent: "You", scenario: scenario.name, side, seed, ...unscored },
      paths: {
        folder,
        record: join(folder, GAME_FILES.record),
        transcript: join(folder, GAME_FILES.transcript),
      },
    };
  }

  #unfinished(): HumanGame | undefined {
    return this.current?.view().state.result ? undefined : this.current;
  }
}
