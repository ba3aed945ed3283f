/** One side's game in memory. The caller steps it, copies it and reads it as text or as JSON. */
import {
  type ActResult,
  type Guess,
  type Order,
  type Result,
  SPECTATOR,
  type State,
} from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import type { Match } from "@lgeneral-bench/launcher";
import { type Facts, type Grade, gradeGame, type TurnMetrics } from "@lgeneral-bench/scorer";
import type { Status } from "@lgeneral-bench/scorer/internal";
import { type Call, type CallContext, type CallResult, judgeOrders } from "./calls.js";
import { CALLER, callerSides, checkedSeed, controlsOf, type Opponents } from "./players.js";
import type { Play, Referee } from "./referee.js";
import {
  type Answer,
  answerOf,
  asReply,
  callsOf,
  carryOn,
  checkedCall,
  type Reply,
  type ReplyAnswer,
  replyAnswer,
  TURN_OVER,
} from "./replies.js";
import { Seat } from "./seat.js";
import type { Sitter, Sitting, Sittings } from "./sitting.js";
import { STOPPED } from "./text/news.js";
import type { ToolSpec } from "./tools.js";

export interface ImagineOptions {
  /** Of the imagined dice, which have nothing to do with the real ones. The default is 1. */
  seed?: number;
  /** Units to suppose where the side cannot see. */
  guesses?: Guess[];
  /** The default is `bot/cpu`. */
  opponent?: Opponents;
}

export interface RolloutOptions {
  games: number;
  seed?: number;
  /** A built-in player for all sides, or one by side. The default is `bot/cpu`. */
  players?: Opponents;
}

export interface RolloutReport {
  /** The side's mean; null if a result has none. */
  points: number | null;
  results: Result[];
}

export class Game {
  readonly side: string;
  readonly #sitting: Sitting;
  readonly #sitter: Sitter;

  /** Games come from `openGames`. */
  constructor(sitting: Sitting, side: string) {
    const sitter = sitting.sitters.find(({ seat }) => seat.side === side);
    if (!sitter) {
      const own = sitting.sitters.map(({ seat }) => seat.side).join(", ");
      const message = `${JSON.stringify(side)} is not one of your sides, which are: ${own}. Start with opponent "${CALLER}" to play them all.`;
      throw usageError("unknown_side", message);
    }
    this.#sitting = sitting;
    this.#sitter = sitter;
    this.side = side;
  }

  /** The sides that the caller plays. */
  get sides(): string[] {
    return this.#sitting.sitters.map(({ seat }) => seat.side);
  }

  /** The system prompt. It is the same in every turn. */
  get prompt(): string {
    return this.#sitter.seat.prompt;
  }

  get tools(): readonly ToolSpec[] {
    return this.#sitter.seat.tools;
  }

  /** The side's view as JSON. A call replaces it, and never changes it in place. */
  get state(): State {
    return this.#sitter.seat.state;
  }

  /** The game has its result, or a limit has stopped it. */
  get over(): boolean {
    return this.#sitting.over;
  }

  /** Null until it is over. Other than `finished`, it names the limit that stopped this side. */
  get status(): Status | null {
    return this.over ? (this.#sitter.dnf?.status ?? "finished") : null;
  }

  get outcome(): Grade["outcome"] {
    return this.#grade().outcome;
  }

  /** From 0 to 1. Null until it is over, and where the scenario has no points for its result. */
  get points(): number | null {
    return this.#grade().points;
  }

  /** What was counted in each of the side's turns that has ended. */
  get turns(): readonly TurnMetrics[] {
    return this.#sitter.turns;
  }

  /** The notes, the news and the state; or, at the end, the last news and the result. */
  opening(): string {
    const { seat, referee } = this.#sitter;
    if (this.over && !seat.state.result) return STOPPED;
    return seat.opening(referee?.isUnderWay);
  }

  /** Calls `get_state`, `act` or `end_turn`. A bad call is answered, not thrown. */
  call(name: string, args?: unknown): Promise<Answer> {
    return this.#sitting.inOrder(() => this.#playAlone(checkedCall({ name, arguments: args })));
  }

  /** Plays a model's whole reply. Calls that follow one that stopped short are held back. */
  reply(reply: string | Reply): Promise<ReplyAnswer> {
    return this.#sitting.inOrder(() => this.#playReply(asReply(reply)));
  }

  /** Plays a call or a reply. If the turn ends, the answer goes on with this side's next opening. */
  step(given: string | Reply | Call): Promise<Answer> {
    return this.#sitting.inOrder(async () => {
      const answer = await (isCall(given)
        ? this.#playAlone(checkedCall(given))
        : this.#playReply(asReply(given)));
      if (!answer.ending || answer.ending === "game_over") return answer;
      const isNext = this.over || this.state.to_move === this.side;
      return { ...answer, text: carryOn(answer, isNext ? this.opening() : "") };
    });
  }

  /** Gives orders as the REST API takes them, and gets its JSON. No text is made. */
  act(orders: Order | readonly Order[]): Promise<ActResult> {
    return this.#sitting.inOrder(async () => {
      let result: ActResult | undefined;
      const list = [orders].flat();
      // Whatever follows an end_turn belongs to a turn that has not been seen.
      list.splice(list.findIndex((order) => order?.type === "end_turn") + 1 || list.length);
      const play = async (_: Call, { seat, plan }: CallContext): Promise<CallResult> => {
        result = await seat.act(list);
        return { text: "", ...judgeOrders(list, result, plan, seat) };
      };
      await this.#playAlone({ name: "act", arguments: list }, play);
      return result as ActResult;
    });
  }

  /** Each side's units, losses and objectives, hidden ones included. No scored agent sees them. */
  facts(): Promise<Facts> {
    const { match } = this.#sitting;
    return this.#sitting.inOrder(async () => (await match.client(SPECTATOR).health()).sides ?? {});
  }

  /** The same game, from another side that is the caller's. */
  as(side: string): Game {
    return new Game(this.#sitting, side);
  }

  /** An exact copy, hidden units and dice included. A `seed` gives it other dice from here on. */
  clone(options: { seed?: number } = {}): Promise<Game> {
    const sitting = this.#sitting;
    return sitting.inOrder(async () => {
      const copySitters = (match: Match): Sitter[] =>
        sitting.sitters.map((sitter) => {
          const seat = sitter.seat.copy(match);
          return { ...sitter, seat, referee: sitter.referee?.copy(seat) };
        });
      const start = (): Promise<Match> =>
        sitting.match.clone({ seed: options.seed && checkedSeed(options.seed) });
      return new Game(await sitting.sittings.add(start, copySitters, sitting.limits), this.side);
    });
  }

  /** A game that is built from this side's view alone. No limit ends its turns. */
  imagine(options?: ImagineOptions): Promise<Game> {
    return this.#sitting.inOrder(async () => {
      const { seat } = this.#sitter;
      if (seat.state.to_move !== seat.side) await seat.catchUp();
      return imagine(seat, this.#sitting.sittings, options);
    });
  }

  /** Has built-in players finish copies of this game, inside the engine. */
  rollout({ games, seed, players = "bot/cpu" }: RolloutOptions): Promise<RolloutReport> {
    return this.#sitting.inOrder(async () => {
      const controls = controlsOf(this.#sitter.seat.legend.scenario, players);
      const results = await this.#sitting.match.rollout({ games, seed, players: controls });
      const points = results.map((result) => result.points[this.side] ?? Number.NaN);
      const mean = points.reduce((sum, each) => sum + each, 0) / points.length;
      return { points: Number.isNaN(mean) ? null : mean, results };
    });
  }

  /** Frees the game, for all its sides. What has been read of it can still be read. */
  close(): Promise<void> {
    return this.#sitting.close();
  }

  async #playAlone(call: Call, play?: Play): Promise<Answer> {
    const referee = this.#sitting.refereeOf(this.#sitter);
    const result = await this.#play(referee, call, 0, play);
    if (referee.ending) await this.#sitting.finishTurn(this.#sitter, referee);
    return answerOf(result, referee.ending);
  }

  async #playReply(reply: Reply): Promise<ReplyAnswer> {
    const calls = callsOf(reply);
    const referee = this.#sitting.refereeOf(this.#sitter);
    referee.add({ type: "reply", content: calls.map(() => TOOL_CALL), stop: reply.stop });
    const answers: Answer[] = [];
    for (const call of calls) {
      if (referee.ending) answers.push(TURN_OVER);
      else answers.push(answerOf(await this.#play(referee, call), referee.ending));
    }
    const reminder = referee.endReply();
    if (referee.ending) await this.#sitting.finishTurn(this.#sitter, referee);
    return replyAnswer(answers, reminder, referee.ending);
  }

  async #play(referee: Referee, call: Call, seconds?: number, play?: Play): Promise<CallResult> {
    referee.add({ type: "call", name: call.name, arguments: call.arguments, seconds });
    const result = await referee.answer(call, play);
    referee.add({ type: "result", ...result });
    return result;
  }

  #grade(): Grade {
    const { side, status } = this;
    if (!status) return { outcome: null, points: null };
    const { result } = this.state;
    const table = this.#sitter.seat.legend.scenario.points ?? null;
    return gradeGame({ table, side, status, result, forfeit: !result });
  }
}

const TOOL_CALL = { type: "toolCall" };

function isCall(given: unknown): given is Call {
  return typeof given === "object" && given !== null && "name" in given;
}

/** The game that a seat imagines. */
export async function imagine(
  source: Seat,
  sittings: Sittings,
  { seed = 1, guesses, opponent = "bot/cpu" }: ImagineOptions = {},
): Promise<Game> {
  const { side, legend } = source;
  const controls = controlsOf(legend.scenario, opponent, { [side]: CALLER });
  const seatOne = async (match: Match, id: string): Promise<Sitter> => {
    if (id === side) return { seat: source.copy(match), turns: [] };
    // Another side's prompt would tell which types its real units are of.
    const scenario = { ...legend.scenario, units: [] };
    return {
      seat: await Seat.take({ match, scenario, side: id, variant: legend.variant }),
      turns: [],
    };
  };
  const sitting = await sittings.add(
    () => source.match.imagine(side, { seed: checkedSeed(seed), guesses, controls }),
    (match) => Promise.all(callerSides(controls).map((id) => seatOne(match, id))),
    false,
  );
  return new Game(sitting, side);
}
