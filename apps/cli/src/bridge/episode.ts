/** A game as reinforcement learning has it: observations, rewards and an end. */
import type { State } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import {
  type Answer,
  type Game,
  type Games,
  type ReplyAnswer,
  type StartOptions,
  trainingSeed,
} from "@lgeneral-bench/env";
import { callingGuide } from "@lgeneral-bench/env/internal/reply";
import type { Facts } from "@lgeneral-bench/scorer";
import { facingSides } from "@lgeneral-bench/scorer/internal";
import { readAction } from "./actions.js";

export interface EpisodeOptions extends Omit<StartOptions, "seed"> {
  observation: "text" | "json";
  reward: "final" | "dense";
  seeds: "training" | "exact";
  tool_mode: "native" | "text";
}

type Info = Record<string, unknown>;
type BySide = Record<string, number>;

export type EpisodeStep = [
  observation: string | State,
  reward: number,
  terminated: boolean,
  truncated: boolean,
  info: Info,
];

/** For a scenario that has no points for its result. */
const OUTCOME_POINTS = { win: 1, draw: 0.5, loss: 0, dnf: 0 } as const;

export class Episode {
  /** Each side's lead when it was last paid, and what it has been paid in all. */
  #lead: BySide = {};
  #paid: BySide = {};

  private constructor(
    /** As the side whose observation was given last. */
    public game: Game,
    private readonly sides: readonly string[],
    private readonly options: EpisodeOptions,
    private readonly seed: number,
  ) {}

  static async start(games: Games, options: EpisodeOptions, number: number): Promise<Episode> {
    const seed = options.seeds === "training" ? trainingSeed(number) : number;
    const opponent = options.opponent === "self" ? "caller" : options.opponent;
    const game = await games.start({ ...options, opponent, seed });
    const episode = new Episode(game, game.sides, options, seed);
    episode.#follow();
    if (options.reward === "dense") episode.#lead = await episode.#leads();
    return episode;
  }

  /** How the side to move begins a conversation. */
  first(): EpisodeStep {
    const { game, seed } = this;
    return this.#observe(game.opening(), 0, { ...this.#briefing(), seed });
  }

  async step(action: unknown): Promise<EpisodeStep> {
    const mover = this.game;
    const before = mover.state;
    const given = readAction(action);
    const isSelfPlay = this.sides.length > 1;
    const answer: Answer & Partial<ReplyAnswer> = await (!isSelfPlay
      ? mover.step(given)
      : "name" in given
        ? mover.call(given.name, given.arguments)
        : mover.reply(given));
    const { text, answers, ...rest } = answer;
    const info: Info = rest;
    if (answers) info.answers = answers.map((each) => each.text);
    const hasChanged = mover.state !== before || mover.over;
    const rewards = hasChanged ? await this.#pay() : {};
    const reward = rewards[mover.side] ?? 0;
    if (mover.over) Object.assign(info, gradeOf(mover));
    if (!isSelfPlay) return this.#observe(text, reward, info);
    info.rewards = this.#bySide((side) => rewards[side] ?? 0);
    if (!answer.ending) return this.#observe(text, reward, info);
    // The next side must not read what the last one was told.
    this.#follow();
    return this.#observe(this.game.opening(), reward, {
      ...info,
      ...this.#briefing(),
      answer: text,
    });
  }

  async clone(seed?: number): Promise<Episode> {
    const copy = new Episode(await this.game.clone({ seed }), this.sides, this.options, this.seed);
    copy.#lead = this.#lead;
    copy.#paid = this.#paid;
    return copy;
  }

  #follow(): void {
    const { to_move } = this.game.state;
    if (to_move && !this.game.over) this.game = this.game.as(to_move);
  }

  #briefing(): Info {
    const { prompt, tools } = this.game;
    const isWritten = this.options.tool_mode === "text";
    return { prompt: isWritten ? `${prompt}\n\n${callingGuide(tools, "text")}` : prompt, tools };
  }

  #observe(text: string, reward: number, info: Info): EpisodeStep {
    const { state, side, over, status } = this.game;
    info.side = side;
    info.turn = state.turn;
    const isJson = this.options.observation === "json";
    if (isJson) info.text = text;
    // A limit's end is final too, so a trainer must not add a value for what would have followed.
    return [isJson ? state : text, reward, over, over && status !== "finished", info];
  }

  /** The dense reward is the change in lead. The last one makes the sum up to the points. */
  async #pay(): Promise<BySide> {
    const paid = this.#paid;
    if (this.game.over)
      return this.#bySide((side) => gradeOf(this.game.as(side)).points - (paid[side] ?? 0));
    if (this.options.reward !== "dense") return {};
    const [before, now] = [this.#lead, await this.#leads()];
    const rewards = this.#bySide((side) => (now[side] ?? 0) - (before[side] ?? 0));
    this.#lead = now;
    this.#paid = this.#bySide((side) => (paid[side] ?? 0) + (rewards[side] ?? 0));
    return rewards;
  }

  async #leads(): Promise<BySide> {
    const facts = await this.game.facts();
    return this.#bySide((side) => leadOf(facts, side));
  }

  #bySide(amount: (side: string) => number): BySide {
    return Object.fromEntries(this.sides.map((side) => [side, amount(side)]));
  }
}

function gradeOf({ status, outcome, points }: Game): Info & { points: number } {
  if (!outcome) throw new CodedError("internal", "A game that is over has no outcome.");
  return { status, outcome, points: points ?? OUTCOME_POINTS[outcome] };
}

/** The mean of a side's shares of all strength and of all objectives held. Every fight moves it. */
function leadOf(facts: Facts, side: string): number {
  const [own, enemy] = facingSides(facts, side) ?? [];
  if (!own || !enemy) return 0.5;
  // With one added to each side, the first objective is not all of them.
  const share = (fact: "strength" | "objectives"): number =>
    (own[fact] + 1) / (own[fact] + enemy[fact] + 2);
  return (share("strength") + share("objectives")) / 2;
}
